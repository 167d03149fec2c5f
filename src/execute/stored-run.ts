// A run as JSON, for the cache and for other machines.
import type { Ledger, LedgerEntry } from '../model/ledger.js';
import { type RunResult, seenIn } from '../model/run-result.js';
import type { CheckRun } from './job.js';

type Interrupted = Pick<Extract<RunResult, { status: 'partial' }>, 'why' | 'problems'>;

export interface StoredRun extends Omit<CheckRun, 'observed'>, Pick<RunResult, 'unobserved'> {
  readonly ledger:
    | (Omit<Ledger, 'tests' | 'runnerOfFile'> & {
        readonly tests: LedgerEntry[];
        readonly runnerOfFile: [string, string][];
      })
    | null;
  readonly interrupted?: Interrupted;
}

export function toStored({ observed, ...rest }: CheckRun): StoredRun {
  const run = { ...rest, ...(observed.unobserved && { unobserved: observed.unobserved }) };
  const seen = seenIn(observed);
  if (!seen) return { ...run, ledger: null };
  const ledger = { ...seen, tests: [...seen.tests.values()], runnerOfFile: [...seen.runnerOfFile] };
  if (observed.status !== 'partial') return { ...run, ledger };
  return { ...run, ledger, interrupted: { why: observed.why, problems: observed.problems } };
}

export function fromStored({ ledger, interrupted, unobserved, ...run }: StoredRun): CheckRun {
  const missed = unobserved && { unobserved };
  if (!ledger) return { ...run, observed: { status: 'exit-code-only', ...missed } };
  const tests = new Map(ledger.tests.map((test) => [test.id, test]));
  const seen = { ...ledger, tests, runnerOfFile: new Map(ledger.runnerOfFile) };
  const observed: RunResult = interrupted
    ? { status: 'partial', seen, ...interrupted }
    : { status: 'complete', tests: seen };
  return { ...run, observed: { ...observed, ...missed } };
}
