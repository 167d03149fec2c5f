import { expect, test } from '@jest/globals';
import { pastOldFailures } from '../../src/replay/old-failures.js';

const receiptOf = (outcomes: Record<string, boolean>): any => ({
  checks: Object.entries(outcomes).map(([stage, passed]) => ({ name: 'c', stage, passed })),
});
const RED = receiptOf({ locked: false, baseline: false });
const BROKEN = receiptOf({ locked: false, baseline: true });
const SILENCED = receiptOf({ locked: false, submitted: true, baseline: false });

test.each([
  ['a first commit that stays red is judged again', 'found', null, RED, ['fail', 'allow']],
  ['the next one is judged once', 'found', RED, RED, ['allow']],
  ['one that silences the test is not excused', 'found', RED, SILENCED, ['allow', 'fail']],
  ['one that breaks a green suite is judged once', 'found', null, BROKEN, ['fail']],
  ['a check file is taken at its word', 'given', RED, RED, ['fail']],
])('%s', async (_, origin, previous, receipt, expected) => {
  const rules: any = { origin: { origin }, file: { check: [{ preexisting: 'fail' }] } };
  const tried: string[] = [];

  await pastOldFailures(rules, previous, async ({ file }) => {
    tried.push(file.check[0].preexisting);
    return receipt;
  });

  expect(tried).toEqual(expected);
});
