// Runs new failures once more, to tell a flaky test from a broken one. They run alone first, which is
// cheap. A test that passes alone may still be broken by those before it, so then the whole check runs.
import { combine, findFlaky, retryJob, withTests } from '../../execute/attempts.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Compared,
  type SuiteRuns,
} from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  flakyIn,
  hitLimit,
  type JobResult,
  loadErrorsOf,
  reportedBy,
  type Run,
  selectTests,
} from '../../execute/job.js';
import { allEnded } from '../../lib/collections.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../../model/test-report.js';
import type { RecordedTest } from '../../model/test-results.js';
import { followUp } from './follow-up.js';

/** More failures than this at once are not put down to chance. */
const MOST_RETRIED = 10;
/** A runner that cannot be narrowed is run again only if that is quick. */
const QUICK_CHECK_MS = 30_000;

/** The run as another attempt shows it, if that passes a test which the first one failed. */
async function retry(
  { plan }: Change,
  evidence: CheckEvidence,
  side: 'locked' | 'submitted',
  run: Run,
): Promise<CheckRun | undefined> {
  const { check, baseline, [side]: first } = evidence;
  const results = seenIn(first?.observed);
  if (!first || !results || first.result.passed || hitLimit(first)) return undefined;
  // With `retries`, the check has had its other attempts already.
  if (first.failedByChance || check.retries > 0) return undefined;
  const old = new Set(idsOf(failuresOf(baseline?.run)));
  const failed = reportedBy(first, (test) => hasFailed(test) && !old.has(test.id));
  const hasNewError = loadErrorsOf(first).some(({ id }) => !old.has(id));
  if (failed.length === 0 || failed.length > MOST_RETRIED || hasNewError) return undefined;
  const select = selectTests(results, failed);
  if (!select && first.result.duration_ms > QUICK_CHECK_MS) return undefined;

  const job = retryJob(plan, check, side, first);
  const flakyBy = ({ runs }: JobResult): RecordedTest[] => findFlaky(failed, runs.get(check.name));
  if (select && flakyBy(await run({ ...job, select })).length === 0) return undefined;
  const whole = await run(job);
  const marked = withTests(first, flakyBy(whole));
  const flaky = flakyIn(marked);
  if (flaky.length === flakyIn(first).length) return undefined;
  const isExcused = ({ id }: TestResult): boolean =>
    flaky.includes(id) || (check.preexisting === 'allow' && old.has(id));
  if (!failuresOf(first).every(isExcused)) return marked;

  // The flaky tests may have kept later tests or steps from running, and another may do so again.
  const { runs } = await followUp(whole, run, ({ name }) => name === check.name);
  const later = runs.get(check.name);
  const byChance: CheckRun = { ...marked, failedByChance: true };
  if (!later || later.result.passed) return byChance;
  const passed = reportedBy(first, hasPassed);
  const further = withTests(combine(first, later), [...passed, ...findFlaky(passed, later)]);
  const hasStepFailed = failuresOf(later).length === 0 || later.failsPastTests === true;
  return hasStepFailed || !failuresOf(further).every(isExcused) ? further : byChance;
}

/** The suite with what other attempts have shown. Undefined if they showed nothing new. */
export async function retryFailures(
  change: Change,
  compared: Pick<Compared, 'suite' | 'baselines'>,
  run: Run,
): Promise<SuiteRuns[] | undefined> {
  const retried = await allEnded(
    byCheck(compared).map((each) =>
      allEnded([
        each.isOneRun ? undefined : retry(change, each, 'locked', run),
        retry(change, each, 'submitted', run),
      ]),
    ),
  );
  if (!retried.flat().some(Boolean)) return undefined;
  return compared.suite.map((runs, at) => {
    const [locked = runs.locked, submitted = runs.submitted] = retried[at] ?? [];
    return { ...runs, submitted, locked: runs.isOneRun ? submitted : locked };
  });
}
