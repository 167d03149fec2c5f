// Runs the checks on the change: with the base's tests put back (`locked`), and as it is (`submitted`).
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Evidence, SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, type Job, type Run, withPrerequisites } from '../../execute/job.js';
import { skipped } from '../../execute/journal.js';
import { allEnded } from '../../lib/collections.js';
import type { StageRecord } from '../../model/receipt.js';
import { followUp } from './follow-up.js';

export function suiteJob(
  { plan }: Change,
  stage: 'locked' | 'submitted',
  checks = plan.checks,
): Job {
  return { stage, tree: plan[stage], checks, dependencies: 'change' };
}

/** The jobs that put the base's tests and settings back. */
function lockedJobs(change: Change): Job[] {
  const { plan } = change;
  const job = (checks: readonly Check[]): Job => suiteJob(change, 'locked', checks);
  if (plan.locked === plan.submitted) return [job(plan.checks)];
  const both = plan.checks.filter((check) => check.tree === 'both');
  // Linters and type checks meet the base's config, but not its tests, which new code would trip.
  const checkers = new Set(plan.checked === plan.submitted ? [] : plan.checkerChecks);
  const all = new Set([...both.map(({ name }) => name), ...checkers]);
  const jobs =
    plan.checked === plan.locked
      ? [job(withPrerequisites(plan.checks, all))]
      : [job(both), { ...job(withPrerequisites(plan.checks, checkers)), tree: plan.checked }];
  return jobs.filter(({ checks }) => checks.length > 0);
}

/** Says in `journal` why a stage does not run. */
export async function runSuite(
  change: Change,
  { setup, hasOwnRules }: Pick<Evidence, 'setup' | 'hasOwnRules'>,
  run: Run,
  journal: StageRecord[],
): Promise<SuiteRuns[]> {
  const { plan } = change;
  if (setup.failed || plan.checks.length === 0) {
    journal.push(
      skipped('locked', setup.failed ? 'the set-up failed' : 'there is no command to run'),
    );
    return [];
  }
  const jobs = hasOwnRules ? [] : lockedJobs(change);
  if (jobs.length === 0) {
    const why = hasOwnRules
      ? "the change's check file was accepted"
      : 'every check runs only as submitted';
    journal.push(skipped('locked', why));
  }
  if (jobs.length === 0 || plan.locked !== plan.submitted) jobs.push(suiteJob(change, 'submitted'));
  else {
    const reason = 'the change edits no protected file, so one run serves for both';
    journal.push({ name: 'submitted', status: 'reused', reason });
  }
  // An old failure is excused only once all that comes after it has run.
  const done = await allEnded(
    jobs.map(async (job) =>
      followUp(await run(job), run, (check) => check.preexisting === 'allow'),
    ),
  );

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
}
