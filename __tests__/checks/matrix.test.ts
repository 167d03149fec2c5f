import { expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const LIST = '.countercheck/tenants.txt';
const FROM_LIST = `matrix_file = { tenant = "${LIST}" }`;
const outcomes = (receipt) =>
  receipt.checks
    .filter(({ stage }) => stage === 'locked')
    .map(({ name, passed }) => [name, passed]);

test('a matrix runs every combination, with its values in the command and the environment', async () => {
  const run = 'test {a}{b} = "$COUNTERCHECK_MATRIX_A$COUNTERCHECK_MATRIX_B" && test {a}{b} != y1';
  const repo = createRepository(oneCheck(run, 'matrix = { a = ["x", "y"], b = [1, 2] }'));
  expect(outcomes((await verify(repo)).receipt)).toEqual([
    ['c [a=x, b=1]', true],
    ['c [a=x, b=2]', true],
    ['c [a=y, b=1]', false],
    ['c [a=y, b=2]', true],
  ]);
});

test('a list saved on Windows is read from the base, so a change cannot shrink it', async () => {
  const repo = createRepository({
    ...oneCheck('test -f {tenant}.done', FROM_LIST),
    [LIST]: Buffer.from('\ufeff# tenants\r\nacme\r\n\r\n"globex";\r\n', 'utf16le'),
  }).write({ [LIST]: 'acme\n', 'acme.done': '' });
  const { receipt, status } = await verify(repo);
  expect(outcomes(receipt)).toContainEqual(['c [tenant=globex]', false]);
  expect(status).toBe(2);
});

test.each([
  ['acme\nrm -rf x\n', '"rm -rf x" on line 2'],
  ['# none\n', 'holds no value'],
  [Array.from({ length: 1001 }, (_, n) => `t${n}`).join('\n'), 'the limit is 1000'],
])('a bad list is refused by name (%#)', async (list, message) => {
  const repo = createRepository({ ...oneCheck('true', FROM_LIST), [LIST]: list });
  expect(await cli(repo, ['verify'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
