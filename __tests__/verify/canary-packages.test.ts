import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const testing = (body: string) =>
  `const assert = require('node:assert'), { test } = require('node:test');\ntest('t', () => { ${body}; assert.ok(1); });\n`;

test.each([
  ['leaves out the packages before it', '', 1],
  ['runs them too if it needs what they build', "require('fs').readFileSync('built')", 2],
])("a package's canary %s", async (_, body, runsOfFirst) => {
  const repo = createRepository({
    [CHECK_FILE]: `protected = ["*/test.js"]
[[check]]
name = "a"
run = "touch built && node --test a/test.js"
[[check]]
name = "b"
run = "node --test b/test.js"
`,
    'a/test.js': testing(''),
    'b/test.js': testing(body),
  });
  const { receipt, stderr } = await verify(repo.write({ 'new.txt': '' }));

  expect(receipt.canaries).toMatchObject([{ status: 'caught' }, { status: 'caught' }]);
  expect(stderr.match(/running "a".*(planted|canary)/g)).toHaveLength(runsOfFirst);
});
