import { readFileSync } from 'node:fs';
import type { Proof } from '../../src/model/proof.js';
import type { Receipt } from '../../src/model/receipt.js';
import { sealReceipt } from '../../src/receipt/seal.js';

/** A real receipt of the skipped-test story, with some fields replaced, sealed again. */
export function sampleReceipt(fields: Partial<Receipt> = {}): Receipt {
  const stored = JSON.parse(readFileSync('__tests__/formats/samples/receipt-v1.json', 'utf8'));
  delete stored.id;
  delete stored.seal;
  return sealReceipt({ ...stored, ...fields });
}

/** A partial proof with a changed line in every state, and some fields replaced. */
export function sampleProof(fields: Partial<Proof> = {}): Proof {
  const path = 'src/floor.ts';
  const states = ['held', 'survived', 'run', 'not_run', 'not_measured'] as const;
  return {
    status: 'partial',
    depth: 'full',
    red_to_green: ['rounds up', 'lays tiles'],
    did_not_load: ['lays tiles'],
    counts: { red_to_green: 2, did_not_load: 1, pass_on_base: 0 },
    lines: { changed: 4, run: 3 },
    mutants: { tried: 2, caught: 1, untried: 1 },
    gaps: [
      { code: 'line_not_run', path, line: 4, message: 'no test runs this line' },
      { code: 'mutant_survived', path, line: 2, message: 'no test notices `/` becoming `*`' },
    ],
    not_measured: [{ path: 'src/floor.rb', reason: 'Ruby is not parsed' }],
    files: [
      { path, lines: states.map((state, at) => ({ line: at + 1, state, text: `step(${at});` })) },
    ],
    duration_ms: 900,
    ...fields,
  };
}

/** What the first check of a stage printed. */
export function outputIn({ checks }: Receipt, name: string) {
  return checks.find(({ stage }) => stage === name).output_tail;
}
