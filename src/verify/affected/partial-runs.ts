// Runs of some of a check's test files, and how to cut and join them.
import type { Check } from '../../config/schema.js';
import { allRewrites, type CheckRun, failuresOf } from '../../execute/job.js';
import { seenIn } from '../../model/run-result.js';
import type { TestResult } from '../../model/test-report.js';
import type { TestResults } from '../../model/test-results.js';

/** Some test files of a check, or with no `files` all of it. */
export interface Part {
  readonly check: Check;
  readonly files: readonly string[] | undefined;
  /** The ids of tests in those files that are left out. */
  readonly spared?: ReadonlySet<string> | undefined;
  /** The other test files are loaded too, although none of their tests runs. */
  readonly loadsAll?: boolean | undefined;
}

export type Test = Pick<TestResult, 'id' | 'file'>;

export const isIn = ({ files, spared }: Omit<Part, 'check'>, { id, file = '' }: Test): boolean =>
  !files || (files.includes(file) && !spared?.has(id));

function withResults(run: CheckRun, edit: (results: TestResults) => TestResults): CheckRun {
  const { observed } = run;
  if (observed.status === 'exit-code-only') return run;
  return { ...run, observed: { ...observed, tests: edit(observed.tests) } };
}

/** A run as if it had been of only some of its tests. */
export function only(run: CheckRun, isKept: (test: Test) => boolean): CheckRun {
  const cut = withResults(run, (results) => ({
    ...results,
    tests: new Map([...results.tests].filter(([, test]) => isKept(test))),
    errors: results.errors.filter((error) => !error.file || isKept(error)),
    deselected: results.deselected.filter(isKept),
    runnerOfFile: new Map([...results.runnerOfFile].filter(([file]) => isKept({ id: file, file }))),
  }));
  const losesFailures = failuresOf(run).length > 0 && failuresOf(cut).length === 0;
  return losesFailures ? { ...cut, result: { ...cut.result, passed: true, exit_code: 0 } } : cut;
}

/** Two runs of different tests as one, which ends as the worse of them does. */
export function join(first: CheckRun, later: CheckRun): CheckRun {
  const isLaterWorse = !later.result.passed || (first.result.passed && seenIn(later.observed));
  const [main, other] = isLaterWorse ? [later, first] : [first, later];
  const more = seenIn(other.observed);
  const joined = withResults(main, (results) => ({
    ...results,
    runners: [...new Set([...results.runners, ...(more?.runners ?? [])])].sort(),
    tests: new Map([...(more?.tests ?? []), ...results.tests]),
    errors: [...(more?.errors ?? []), ...results.errors],
    deselected: [
      ...new Map(
        [...(more?.deselected ?? []), ...results.deselected].map((it) => [it.id, it]),
      ).values(),
    ],
    runnerOfFile: new Map([...(more?.runnerOfFile ?? []), ...results.runnerOfFile]),
  }));
  const result = {
    ...main.result,
    runners: [...(seenIn(joined.observed)?.runners ?? [])],
    duration_ms: first.result.duration_ms + later.result.duration_ms,
  };
  const created = [...new Set([...(first.created ?? []), ...(later.created ?? [])])];
  return { ...joined, result, created, rewritten: allRewrites([first, later]) };
}
