import type { Proof } from '../../src/model/proof.js';
import type { Receipt, TestSummary } from '../../src/model/receipt.js';
import { sampleReceipt } from '../support/receipts.js';

const SKIPPED = sampleReceipt();
const [FAILED_RUN, PASSED_RUN] = SKIPPED.checks;

export const FLOOR = SKIPPED.tests.failures[0].id;

/** A summary of 214 passing tests, with these lists and their counts. */
export function testsWith(lists: Partial<TestSummary> = {}): TestSummary {
  const empty = { fixed: [], broken: [], still_failing: [], not_run: [], added: [] };
  const all = {
    runners: ['jest'],
    total: 214,
    passed: 214,
    failed: 0,
    skipped: 0,
    failures: [],
    ...empty,
    ...lists,
  };
  const counts = Object.fromEntries(Object.keys(empty).map((key) => [key, all[key].length]));
  return { ...all, counts: counts as TestSummary['counts'] };
}

/** A verified receipt with nothing to remark on, but for `fields`. */
export function green(fields: Partial<Receipt> = {}): Receipt {
  return sampleReceipt({
    verdict: 'verified',
    reasons: [],
    claim: { text: 'All tests pass.', status: 'supported' },
    agent: { name: null, model: null },
    cost: null,
    protected_changes: [],
    checks: [PASSED_RUN],
    tests: testsWith(),
    review: null,
    ...fields,
  });
}

/** A receipt whose one check fails in these tests. */
export function red(ids: string[], lists: Partial<TestSummary> = {}): Receipt {
  const failures = ids.map((id) => ({ id, file: null, line: null, message: 'wrong answer' }));
  return green({
    verdict: 'failed',
    reasons: [{ code: 'check_failed', message: 'check "unit tests" failed (exit 1)' }],
    claim: { text: 'All tests pass.', status: 'contradicted' },
    checks: [FAILED_RUN],
    tests: testsWith({ failed: ids.length, failures, ...lists }),
  });
}

export function proofWith(fields: Partial<Proof> = {}): Proof {
  return {
    status: 'partial',
    depth: 'full',
    red_to_green: ['a', 'b'],
    did_not_load: [],
    counts: { red_to_green: 2, did_not_load: 0, pass_on_base: 0 },
    lines: { changed: 10, run: 9 },
    mutants: { tried: 5, caught: 4, untried: 0 },
    gaps: [
      { code: 'line_not_run', path: 'src/floor.ts', line: 7, message: 'no test runs this line' },
    ],
    not_measured: [],
    files: [],
    duration_ms: 1,
    ...fields,
  };
}

/** The stored receipt of a skipped red test, with the kind that a run gives its review today. */
export function skippedReceipt(): Receipt {
  const { review } = sampleReceipt();
  const { path } = review.edits[0];
  const hidden_by = {
    how: 'skips',
    path,
    line: 9,
    text: '+ @unittest.skip("later")',
    count: 1,
  } as const;
  return sampleReceipt({
    review: { ...review, kind: 'hidden', tests: [FLOOR], test_count: 1, hidden_by },
  });
}
