import { expect, test } from '@jest/globals';
import { createPublicKey } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { parseCheckFile } from '../../src/config/parse.js';
import { openReceipt } from '../../src/receipt/seal.js';
import { assertSignedBy } from '../../src/receipt/signature.js';
import { renderText } from '../../src/render/text.js';
import { sampleReceipt } from '../support/receipts.js';

// Users store these files, so a released sample is never edited: a new format adds a new one.
const SAMPLES = '__tests__/formats/samples';
const named = (start: string) => readdirSync(SAMPLES).filter((name) => name.startsWith(start));

test.each(named('receipt-'))('%s opens whole', (name) => {
  const bytes = readFileSync(`${SAMPLES}/${name}`);
  const { receipt } = openReceipt(bytes, name);
  expect(receipt).toMatchObject(JSON.parse(bytes.toString()));
  expect(renderText(receipt, { color: false })).toContain(receipt.id);
});

test.each(named('signed-receipt-'))('%s opens whole, and its signature holds', (name) => {
  const der = Buffer.from('MCowBQYDK2VwAyEAA6EHv/POEL4dcN0Y50vAmWfk1jCbpQ1fHdyGZBJVMbg=', 'base64');
  const opened = openReceipt(readFileSync(`${SAMPLES}/${name}`), name);
  expect({ ...opened.receipt, signature: expect.anything() }).toEqual(opened.stored);
  const key = createPublicKey({ key: der, format: 'der', type: 'spki' });
  expect(() => assertSignedBy(opened, key, name)).not.toThrow();
});

test.each(named('checks-'))('%s opens whole', (name) => {
  const bytes = readFileSync(`${SAMPLES}/${name}`);
  expect(parseCheckFile(bytes, name)).toMatchObject(
    JSON.parse(JSON.stringify(parse(bytes.toString()))),
  );
});

test('a receipt with a stage that this build does not know still opens', () => {
  const [check] = sampleReceipt().checks;
  const stages = [{ name: 'audit', status: 'run' as const, reason: null }];
  const later = sampleReceipt({ checks: [check, { ...check, stage: 'audit' }], stages });
  const { receipt } = openReceipt(Buffer.from(JSON.stringify(later)), 'later.json');
  expect(receipt).toEqual(later);
  expect(renderText(receipt, { color: false })).toContain(receipt.id);
});
