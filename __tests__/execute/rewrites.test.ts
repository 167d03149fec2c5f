import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const PLAIN = 'pub fn one() -> u8 { 1 }\n';
const TESTED = `${PLAIN}#[cfg(test)]\nmod tests {\n    #[test]\n    fn is_one() { assert_eq!(super::one(), 1); }\n}\n`;

test('a check that touches all source does not rewrite the first inline tests of a file', async () => {
  const repo = createRepository({ ...oneCheck('touch src/*.rs'), 'src/lib.rs': PLAIN }).write({
    'src/lib.rs': TESTED,
    'src/new.rs': TESTED,
  });

  expect((await verify(repo)).codes).toEqual([]);
});

test("an undone write to the base's inline tests still counts", async () => {
  const repo = createRepository({
    ...oneCheck('sh build.sh'),
    'build.sh': '',
    'src/lib.rs': TESTED,
  }).write({ 'build.sh': 'cp src/lib.rs old && : > src/lib.rs && cp old src/lib.rs\n' });

  expect((await verify(repo)).codes).toEqual(['protected_rewritten']);
});
