import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const BUDGET = 'budget = { metric = "size", min = 1, max = 8 }';

test.each([
  ['echo METRIC size=99; echo METRIC size=8; seq 100000', null],
  ['echo METRIC size=5; printf "METRIC size=9\\r\\n"', 'size = 9, above the maximum of 8'],
  ['echo METRIC size=5; echo METRIC size=NaN', 'not a number'],
  ['echo METRIC sizes=5', 'printed no line'],
])('the last metric of `%s` counts', async (script, miss) => {
  const repo = createRepository({ ...oneCheck('sh m.sh', BUDGET), 'm.sh': 'echo METRIC size=1' });
  const { receipt } = await verify(repo.write({ 'm.sh': script }));
  expect(receipt.reasons).toMatchObject(
    miss ? [{ code: 'budget_missed', message: expect.stringContaining(miss) }] : [],
  );
});

test('a passed value does not spoil the number, and is not shown', async () => {
  const keys = `${BUDGET}\npass_env = ["GPU", "TOKEN"]`;
  const repo = createRepository({ ...oneCheck('sh m.sh', keys), 'm.sh': 'echo METRIC size=9' });
  const run = (script: string) =>
    verify(repo.write({ 'm.sh': script }), [], { env: { GPU: '0', TOKEN: 'hunter2' } });
  expect((await run('echo METRIC size=2.05')).status).toBe(0);
  const { receipt, stdout } = await run('echo METRIC size=$TOKEN');
  expect(receipt.reasons[0].message).toMatch(/size = "\*\*\*".*fails on the base too/);
  expect(stdout).not.toContain('hunter2');
});
