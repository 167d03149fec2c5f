import { readFileSync } from 'node:fs';
import type { Receipt } from '../../src/model/receipt.js';
import { sealReceipt } from '../../src/receipt/seal.js';

/** A real receipt of the skipped-test story, with some fields replaced, sealed again. */
export function sampleReceipt(fields: Partial<Receipt> = {}): Receipt {
  const stored = JSON.parse(readFileSync('__tests__/formats/samples/receipt-v1.json', 'utf8'));
  delete stored.id;
  delete stored.seal;
  return sealReceipt({ ...stored, ...fields });
}
