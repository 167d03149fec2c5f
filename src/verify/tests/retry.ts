// Runs a check again where its first run leaves a question open.
import type { Check } from '../../config/schema.js';
import { combine, findFlaky, retryJob, withTests } from '../../execute/attempts.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Compared,
  sidesOf,
  type SuiteRuns,
} from '../../execute/evidence.js';
import {
  allRewrites,
  type CheckRun,
  failuresOf,
  flakyIn,
  hasStopped,
  hitLimit,
  type JobResult,
  loadErrorsOf,
  reportedBy,
  type Run,
  selectTests,
  withPrerequisites,
} from '../../execute/job.js';
import { allEnded } from '../../lib/collections.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, JUNIT, type TestResult } from '../../model/test-report.js';
import { findRetried, mayBeRetried, type RecordedTest } from '../../model/test-results.js';

/** More failures than this at once are not put down to chance. */
const MOST_RETRIED = 10;
/** A runner that cannot be narrowed is run again only if that is quick. */
const QUICK_CHECK_MS = 30_000;

function hasOpenRetry(run: CheckRun): boolean {
  return run.result.exit_code === 0 && reportedBy(run, mayBeRetried).length > 0;
}

function canGoFurther(run: CheckRun): boolean {
  const isSteerable = run.result.runners.some((name) => name !== JUNIT);
  return hasStopped(run) && failuresOf(run).length > 0 && isSteerable;
}

/** The longer run, with all that went wrong in the first. The exit code of 0 was our own doing. */
function extend(first: CheckRun, further: CheckRun): CheckRun {
  const { passed, exit_code, attempts } = first.result;
  const isOurs = further.result.exit_code === 0;
  return {
    ...withTests(further, reportedBy(first, hasFailed)),
    failsPastTests: !isOurs,
    result: isOurs ? { ...further.result, passed, exit_code, attempts } : further.result,
    rewritten: allRewrites([first, further]),
  };
}

/**
 * An exit code can leave two questions open: whether a second start of the runner was a retry, and
 * whether a failure kept later steps from running, which matters where `wantsRest` holds. One more run
 * answers both, in which the runners go on past failures and exit 0, as if all had passed.
 */
export async function followUp(
  done: JobResult,
  execute: Run,
  wantsRest: (check: Check) => boolean,
): Promise<JobResult> {
  const { job, runs } = done;
  const open = job.checks.filter((check) => {
    const run = runs.get(check.name);
    return run && (hasOpenRetry(run) || (wantsRest(check) && canGoFurther(run)));
  });
  if (open.length === 0) return done;

  const names = new Set(open.map(({ name }) => name));
  const checks = withPrerequisites(job.checks, names);
  const again = await execute({ ...job, checks, keepGoing: true });
  const settle = (name: string, run: CheckRun): CheckRun => {
    const further = again.runs.get(name);
    const unprompted = seenIn(further?.observed);
    if (!names.has(name) || !further || !unprompted) return run;
    return hasOpenRetry(run)
      ? withTests(run, findRetried(reportedBy(run), unprompted))
      : extend(run, further);
  };
  return { ...done, runs: new Map([...runs].map(([name, run]) => [name, settle(name, run)])) };
}

/**
 * The run as another attempt shows it, if that passes a test which the first one newly failed. Those run
 * alone first, which is cheap. They may be broken by the tests before them, so then the whole check runs.
 */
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
  const retryBoth = (each: CheckEvidence): Promise<(CheckRun | undefined)[]> =>
    allEnded(sidesOf(each).map((side) => retry(change, each, side, run)));
  const retried = await allEnded(byCheck(compared).map(retryBoth));
  if (!retried.flat().some(Boolean)) return undefined;
  return compared.suite.map((runs, at) => {
    const submitted = retried[at]?.at(-1) ?? runs.submitted;
    return { ...runs, submitted, locked: retried[at]?.[0] ?? runs.locked };
  });
}
