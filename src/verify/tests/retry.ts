// Runs new failures once more, to tell a flaky test from a broken one. They run alone first, which is
// cheap. A test that passes alone may still be broken by those before it, so then the whole check runs.
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Evidence,
  type Retry,
  type SuiteRuns,
} from '../../execute/evidence.js';
import {
  type CheckRun,
  type Execute,
  failuresOf,
  hitLimit,
  type Job,
  type JobResult,
  loadErrorsOf,
  reportedBy,
  withPrerequisites,
} from '../../execute/job.js';
import { selectTests } from '../../execute/selection.js';
import { type Finding, finding } from '../../findings/finding.js';
import { allEnded } from '../../lib/collections.js';
import { seenIn, withLedger } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf } from '../../model/test-report.js';
import { skip, type Stage, type StagePlan } from '../stage.js';
import { followUp } from './follow-up.js';

type Needs = Pick<Evidence, 'suite' | 'baselines'>;

interface RetryJob extends Job {
  readonly evidence: CheckEvidence;
  readonly side: Retry['side'];
  readonly failed: readonly string[];
}

/** More failures than this at once are not put down to chance. */
const MOST_RETRIED = 10;
/** A runner that cannot be narrowed is run again only if that is quick. */
const QUICK_CHECK_MS = 30_000;

function planRetry({ plan }: Change, evidence: CheckEvidence, side: Retry['side']): RetryJob[] {
  const { check, baseline } = evidence;
  const run = evidence[side];
  const ledger = seenIn(run?.observed);
  // With `retries`, the check has been run again already.
  if (!run || !ledger || run.result.passed || hitLimit(run) || check.retries > 0) return [];
  const old = new Set(idsOf(failuresOf(baseline?.run)));
  const failed = reportedBy(run, (test) => hasFailed(test) && !old.has(test.id));
  const hasNewError = loadErrorsOf(run).some(({ id }) => !old.has(id));
  if (failed.length === 0 || failed.length > MOST_RETRIED || hasNewError) return [];
  const select = selectTests(ledger, failed) ?? undefined;
  if (!select && run.result.duration_ms > QUICK_CHECK_MS) return [];
  const checks = withPrerequisites(plan.checks, new Set([check.name]));
  return [
    {
      stage: 'retry',
      tree: plan[side],
      checks,
      dependencies: 'change',
      select,
      evidence,
      side,
      failed: idsOf(failed),
    },
  ];
}

function planRetries(change: Change, earlier: Needs): StagePlan<RetryJob> {
  const jobs = byCheck(earlier).flatMap((each) => [
    ...(each.isOneRun ? [] : planRetry(change, each, 'locked')),
    ...planRetry(change, each, 'submitted'),
  ]);
  return jobs.length > 0 ? { jobs } : skip('retry', 'there is no new failure to try again');
}

const runIn = ({ job, runs }: JobResult<RetryJob>): CheckRun | undefined =>
  runs.get(job.evidence.check.name);

function passesNow(done: JobResult<RetryJob>): string[] {
  const passed = new Set(idsOf(reportedBy(runIn(done), hasPassed)));
  return done.job.failed.filter((id) => passed.has(id));
}

/** The later run as the check's own. A test that passed in either run is flaky at worst. */
function continued(first: CheckRun, later: CheckRun, flaky: readonly string[]): CheckRun {
  const passed = reportedBy(first, hasPassed).map((test) => [test.id, test] as const);
  const { stage, attempts } = first.result;
  return {
    ...later,
    result: { ...later.result, stage, attempts: attempts + 1 },
    observed: withLedger(later.observed, (ledger) => ({
      ...ledger,
      tests: new Map([...ledger.tests, ...passed]),
    })),
    rewritten: [...first.rewritten, ...later.rewritten],
    flaky: [...first.flaky, ...flaky],
  };
}

async function retry(alone: JobResult<RetryJob>, execute: Execute): Promise<Retry> {
  const { evidence, side, select } = alone.job;
  const { check, baseline } = evidence;
  const needsWhole = select !== undefined && passesNow(alone).length > 0;
  const whole = needsWhole ? await execute({ ...alone.job, select: undefined }) : alone;
  const flaky = passesNow(whole);
  const old = new Set(check.preexisting === 'allow' ? idsOf(failuresOf(baseline?.run)) : []);
  const isExcused = ({ id }: { id: string }): boolean => old.has(id) || flaky.includes(id);
  const first = evidence[side];
  const found = { check: check.name, side, flaky, explainsFailure: false };
  if (!first || flaky.length === 0 || !failuresOf(first).every(isExcused)) return found;

  // The flaky tests may have kept later tests or steps from running, and another may do so again.
  const later = (await followUp(whole, execute, ({ name }) => name === check.name)).runs.get(
    check.name,
  );
  if (!later || later.result.passed) return { ...found, explainsFailure: true };
  const further = continued(first, later, flaky);
  const hasStepFailed = failuresOf(later).length === 0 || later.failsPastTests === true;
  return hasStepFailed || !failuresOf(further).every(isExcused)
    ? { ...found, further }
    : { ...found, explainsFailure: true };
}

/** The suite with the runs that got past its flaky tests, if any met another failure. */
export function pastFlakyTests(
  suite: readonly SuiteRuns[],
  retries: readonly Retry[],
): SuiteRuns[] | undefined {
  if (!retries.some(({ further }) => further)) return undefined;
  return suite.map((runs) => {
    const runOn = (wanted: Retry['side']): CheckRun | undefined =>
      retries.find(({ check, side }) => check === runs.check.name && side === wanted)?.further;
    const submitted = runOn('submitted') ?? runs.submitted;
    return {
      ...runs,
      submitted,
      locked: runs.isOneRun ? submitted : (runOn('locked') ?? runs.locked),
    };
  });
}

export const retryStage: Stage<Needs, Retry[], RetryJob> = {
  plan: planRetries,
  gather: (_, __, done, { execute }) => allEnded(done.map((alone) => retry(alone, execute))),
  judge: (_, { retries }): Finding[] =>
    retries
      .filter(({ explainsFailure, further }) => explainsFailure || further)
      .map(({ check, flaky }) => finding('flaky_failure', { check, tests: flaky })),
};
