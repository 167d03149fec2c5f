// Runs the checks on the change: with the base's tests put back (`locked`), and as it is (`submitted`).
import type { Change } from '../../execute/change.js';
import type { Evidence, SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, type Job, type JobResult, withPrerequisites } from '../../execute/job.js';
import { allEnded } from '../../lib/collections.js';
import type { StageRecord } from '../../model/receipt.js';
import { skip, type Stage, type StagePlan } from '../stage.js';
import { followUp } from './follow-up.js';
import { judgeSuite } from './judge-suite.js';

export interface SuiteNeeds extends Pick<Evidence, 'setup'> {
  /** A person has accepted the change's own check file, so the base's tests have no more say. */
  readonly hasOwnRules: boolean;
}

export function suiteJob(
  { plan }: Change,
  stage: 'locked' | 'submitted',
  checks = plan.checks,
): Job {
  return { stage, tree: plan[stage], checks, dependencies: 'change' };
}

function planSuite(change: Change, { setup, hasOwnRules }: SuiteNeeds): StagePlan<Job> {
  const { plan } = change;
  if (setup.failed) return skip('locked', 'the set-up failed');
  const { checks } = plan;
  if (checks.length === 0) return skip('locked', 'there is no command to run');
  const job = (stage: 'locked' | 'submitted', wanted = checks): Job =>
    suiteJob(change, stage, wanted);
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
  return { jobs: [...jobs, job('submitted')] };
}

export const suiteStage: Stage<SuiteNeeds, SuiteRuns[]> = {
  plan: planSuite,
  async gather(change, _, first, { execute }) {
    const { plan } = change;
    // An old failure is excused only once all that comes after it has run.
    const settle = (each: JobResult): Promise<JobResult> =>
      followUp(each, execute, (check) => check.preexisting === 'allow');
    const done = await allEnded(first.map(settle));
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
