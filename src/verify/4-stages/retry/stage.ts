// Runs new failures once more, to tell a flaky test from a broken one. They run alone first, which is
// cheap. A test that passes alone may still be broken by those before it, so then the whole check runs.
import { allEnded } from '../../../lib/collections.js';
import { listSome } from '../../../lib/text.js';
import { seenIn } from '../../../model/run-result.js';
import { hasFailed, hasPassed, idsOf } from '../../../model/test-report.js';
import { doubt, type Finding } from '../../../model/verdict.js';
import type { Change } from '../../3-plan/change.js';
import { byCheck, type CheckEvidence, type Evidence, type Retry } from '../evidence.js';
import {
  type CheckRun,
  failuresOf,
  hitLimit,
  type Job,
  type JobResult,
  loadErrorsOf,
  reportedBy,
  withPrerequisites,
} from '../job.js';
import { selectTests } from '../selection.js';
import { skip, type Stage, type StagePlan } from '../stage.js';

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

export const retryStage: Stage<Needs, Retry[], RetryJob> = {
  plan: planRetries,
  gather: (_, __, done, { execute }) =>
    allEnded(
      done.map(async (alone): Promise<Retry> => {
        const { evidence, side, select } = alone.job;
        const needsWhole = select !== undefined && passesNow(alone).length > 0;
        const whole = needsWhole ? await execute({ ...alone.job, select: undefined }) : alone;
        const flaky = passesNow(whole);
        const isAllowed = evidence.check.preexisting === 'allow';
        const old = new Set(isAllowed ? idsOf(failuresOf(evidence.baseline?.run)) : []);
        const isExcused = ({ id }: { id: string }): boolean => old.has(id) || flaky.includes(id);
        const explainsFailure = flaky.length > 0 && failuresOf(evidence[side]).every(isExcused);
        return { check: evidence.check.name, side, flaky, explainsFailure };
      }),
    ),
  judge: (_, { retries }): Finding[] =>
    retries
      .filter(({ explainsFailure }) => explainsFailure)
      .map(({ check, flaky }) => {
        const message = `${listSome(flaky)} failed in check "${check}", and passed when run again on the same code: mend the flaky test, or allow it another attempt with retries = 1 in the check`;
        return { ...doubt('flaky_failure', message), check };
      }),
};
