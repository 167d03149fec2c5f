// A check gets another attempt where its `retries` allow one, and where a new failure may be chance.
// Either way the attempt starts from a clean copy, so what an earlier one left cannot make it pass,
// and one rule says what is flaky: a test that passes in one attempt and fails in another.
import { matrixOf } from '../config/matrix.js';
import type { Check } from '../config/schema.js';
import { seenIn } from '../model/run-result.js';
import { hasPassed, hasRun } from '../model/test-report.js';
import type { RecordedTest } from '../model/test-results.js';
import type { Plan } from './change.js';
import { allRewrites, type CheckRun, type Job, reportedBy, withPrerequisites } from './job.js';

/** Those of these tests that are flaky, given another attempt. They are marked as such. */
export function findFlaky(
  tests: readonly RecordedTest[],
  other: CheckRun | undefined,
): RecordedTest[] {
  const results = seenIn(other?.observed);
  return tests.flatMap((test) => {
    const again = results?.tests.get(test.id);
    const differs = again && hasRun(again) && again.outcome !== test.outcome;
    return differs || again?.flaky ? { ...test, flaky: test.flaky ?? 'across_attempts' } : [];
  });
}

/** A run with these results in place of its own for the same tests. */
export function withTests(run: CheckRun, tests: readonly RecordedTest[]): CheckRun {
  const { observed } = run;
  if (observed.status === 'exit-code-only') return run;
  const byId = new Map([...observed.tests.tests, ...tests.map((test) => [test.id, test] as const)]);
  return { ...run, observed: { ...observed, tests: { ...observed.tests, tests: byId } } };
}

/** Two attempts at a check as one run, which ends as the later one does. */
export function combine(first: CheckRun, later: CheckRun): CheckRun {
  const { stage, attempts, duration_ms } = first.result;
  return {
    ...withTests(later, findFlaky(reportedBy(later, hasPassed), first)),
    result: {
      ...later.result,
      stage,
      attempts: attempts + 1,
      duration_ms: duration_ms + later.result.duration_ms,
    },
    rewritten: allRewrites([first, later]),
  };
}

type RunOne = (check: Check) => Promise<CheckRun>;

/**
 * Runs checks in order. At a failure with `retries` left, it starts again in a clean copy, where the
 * checks before it run only to build what it needs. The runs of a matrix are retried together.
 */
export async function runWithRetries(
  checks: readonly Check[],
  inCleanCopy: (work: (runOne: RunOne) => Promise<void>) => Promise<void>,
): Promise<Map<string, CheckRun>> {
  const runs = new Map<string, CheckRun>();
  const open = new Set(checks);
  async function attempt(runOne: RunOne): Promise<void> {
    let failed: string | undefined;
    for (const check of checks) {
      const group = matrixOf(check) ?? check.name;
      if (open.size === 0 || (failed !== undefined && failed !== group)) return;
      const [earlier, now] = [runs.get(check.name), await runOne(check)];
      const run = earlier ? combine(earlier, now) : now;
      const isSettled = earlier && !open.has(check);
      runs.set(check.name, isSettled ? { ...earlier, rewritten: run.rewritten } : run);
      if (isSettled || run.result.passed || run.result.attempts > check.retries) open.delete(check);
      else failed = group;
    }
  }
  while (open.size > 0) await inCleanCopy(attempt);
  return runs;
}

/** The job that runs a check of the change once more. */
export function retryJob(
  plan: Plan,
  { name }: Check,
  side: 'locked' | 'submitted',
  last: CheckRun,
): Job {
  const checks = withPrerequisites(plan.checks, new Set([name]));
  const attempt = last.result.attempts + 1;
  return { stage: 'retry', tree: plan[side], checks, dependencies: 'change', attempt };
}
