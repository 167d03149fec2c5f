// Runs the checks on the change: with the base's tests put back (`locked`), and as it is (`submitted`).
import { allEnded } from '../../../lib/collections.js';
import type { StageRecord } from '../../../model/receipt.js';
import type { Change } from '../../3-plan/change.js';
import type { Evidence, SuiteRuns } from '../evidence.js';
import { followUp } from '../follow-up.js';
import { type CheckRun, type Job, type JobResult, withPrerequisites } from '../job.js';
import { skip, type Stage, type StagePlan } from '../stage.js';
import { judgeSuite } from './judge.js';
import { whyNotNarrowable } from './narrow-edits.js';
import { runNarrowed } from './narrow.js';

export interface SuiteNeeds extends Pick<Evidence, 'setup'> {
  /** A person has accepted the change's own check file, so the base's tests have no more say. */
  readonly hasOwnRules: boolean;
}

function jobFor({ plan }: Change, stage: 'locked' | 'submitted', checks = plan.checks): Job {
  return { stage, tree: plan[stage], checks, dependencies: 'change' };
}

function inFull(job: Job, why: string | undefined): Job {
  return { ...job, reason: why && `not narrowed, since ${why}` };
}

async function planSuite(
  change: Change,
  { setup, hasOwnRules }: SuiteNeeds,
): Promise<StagePlan<Job>> {
  const { plan } = change;
  if (setup.failed) return skip('locked', 'the set-up failed');
  const { checks } = plan;
  if (checks.length === 0) return skip('locked', 'there is no command to run');
  const job = (stage: 'locked' | 'submitted', wanted = checks): Job =>
    jobFor(change, stage, wanted);
  if (hasOwnRules) {
    return { ...skip('locked', "the change's check file was accepted"), jobs: [job('submitted')] };
  }
  if (plan.locked === plan.submitted) {
    const reason = 'the change edits no protected file, so one run serves for both';
    const reused: StageRecord = { name: 'submitted', status: 'reused', reason };
    return { jobs: [job('locked')], withoutJobs: [reused] };
  }
  const both = checks.filter((check) => check.tree === 'both');
  // Linters and type checks meet the base's config, but not its tests, which new code would trip.
  const checkers = new Set(plan.checked === plan.submitted ? [] : plan.checkerChecks);
  const all = new Set([...both.map(({ name }) => name), ...checkers]);
  const locked =
    plan.checked === plan.locked
      ? [job('locked', withPrerequisites(checks, all))]
      : [
          job('locked', both),
          { ...job('locked', withPrerequisites(checks, checkers)), tree: plan.checked },
        ];
  const jobs = locked.filter((each) => each.checks.length > 0);
  if (jobs.length === 0) {
    return { ...skip('locked', 'every check runs only as submitted'), jobs: [job('submitted')] };
  }
  const { narrow } = change.rules.file;
  const why = narrow ? await whyNotNarrowable(change) : undefined;
  // How much of `submitted` is needed then depends on what `locked` shows.
  if (narrow && !why && jobs.length === 1) return { jobs };
  return { jobs: [...jobs, inFull(job('submitted'), why)] };
}

export const suiteStage: Stage<SuiteNeeds, SuiteRuns[]> = {
  plan: planSuite,
  async gather(change, _, first, { execute }) {
    const { plan } = change;
    // An old failure is excused only once all that comes after it has run.
    const settle = (each: JobResult): Promise<JobResult> =>
      followUp(each, execute, (check) => check.preexisting === 'allow');
    const done = await allEnded(first.map(settle));
    const [only] = done.length === 1 ? done : [];
    if (only && only.job.tree !== plan.submitted) {
      const job = jobFor(change, 'submitted');
      const narrowed = await runNarrowed(change, job, only.runs, execute);
      const isDone = typeof narrowed !== 'string';
      done.push(isDone ? narrowed : await settle(await execute(inFull(job, narrowed))));
    }
    const lockedOn = (tree: string): ReadonlyMap<string, CheckRun> | undefined =>
      done.find(({ job }) => job.stage === 'locked' && job.tree === tree)?.runs;
    const inLocked = lockedOn(plan.locked);
    const inChecked = plan.checked === plan.submitted ? undefined : lockedOn(plan.checked);
    const inSubmitted = done.find(({ job }) => job.stage === 'submitted')?.runs;
    return plan.checks.flatMap((check) => {
      const submitted = (inSubmitted ?? inLocked)?.get(check.name);
      const locked = (check.tree === 'both' ? inLocked : inChecked)?.get(check.name);
      const isOneRun = locked !== undefined && !inSubmitted;
      return submitted ? [{ check, locked, submitted, isOneRun }] : [];
    });
  },
  judge: judgeSuite,
};
