import { expect, test } from '@jest/globals';
import { RECEIPT_ROWS } from '../../schemas/reference/json.js';
import { REFERENCE } from '../../schemas/reference/pages.js';
import { MEANINGS } from '../../schemas/reference/receipt-fields.js';
import { read } from './pages.js';

test.each(Object.keys(REFERENCE))('%s is as `npm run schemas` writes it', (name) => {
  expect(read(`docs/reference/${name}`)).toBe(REFERENCE[name]);
});

test.each(['action.md', 'check-file.md', 'cli.md'])('every row of %s has a meaning', (name) => {
  expect(REFERENCE[name].split('\n').filter((line) => line.endsWith('|  |'))).toEqual([]);
});

test("each of a receipt's top fields has a meaning, and each meaning has its field", () => {
  const fields = RECEIPT_ROWS.map(([field]) => field.replaceAll('`', ''));
  expect(fields.filter((field) => !field.includes('.') && !MEANINGS[field])).toEqual([]);
  expect(Object.keys(MEANINGS).filter((field) => !fields.includes(field))).toEqual([]);
});
