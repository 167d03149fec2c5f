// Runs the checks on the change, with the base's tests put back (`locked`) and as it is (`submitted`),
// and compares that with the base.
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Compared, Evidence, Sides, SuiteRuns } from '../../execute/evidence.js';
import type { SetupFacts } from '../../execute/install.js';
import { type CheckRun, type Job, type Run, withPrerequisites } from '../../execute/job.js';
import { journaled, skipped } from '../../execute/journal.js';
import { allEnded } from '../../lib/collections.js';
import type { StageRecord } from '../../model/receipt.js';
import { likelyBaselineJob, planBaseline, runBaselines } from './baseline.js';
import { findShutOut } from './shut-out.js';
import { followUp, retryFailures } from './retry.js';
import { findUnmarked, spareSuite } from './spare.js';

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
  const firstRuns = await allEnded(jobs.map(run));
  const own = firstRuns.find(({ job }) => job.stage === 'submitted')?.runs;
  // An old failure is excused, and an edit of tests is judged, only once all that comes after has run.
  const wantsRest = ({ name, preexisting }: Check): boolean =>
    preexisting === 'allow' || own?.get(name)?.result.passed === true;
  const done = await allEnded(firstRuns.map((each) => followUp(each, run, wantsRest)));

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

/** A flaky test can hide another, which can hide a real failure. */
const MOST_RETRIES = 3;

/** With `hasOwnRules`, a person has accepted the change's check file, so the base's tests have no say. */
export async function compareTests(
  change: Change,
  { setup, hasOwnRules }: Pick<Evidence, 'setup' | 'hasOwnRules'>,
  runJob: Run,
  startsBaseEarly = false,
): Promise<Compared> {
  const stages: StageRecord[] = [];
  const run = journaled(runJob, stages);
  const early = startsBaseEarly && likelyBaselineJob(change, setup);
  let [suite] = await allEnded([
    runSuite(change, { setup, hasOwnRules }, run, stages),
    // The suite's jobs are to be first in the queue.
    early && new Promise(setImmediate).then(() => runJob(early)),
  ]);
  let baselines = await runBaselines(change, { setup, suite }, run, stages);
  const spared = await spareSuite(change, { suite, baselines }, run);
  if (spared) {
    suite = spared;
    baselines = await runBaselines(change, { setup, suite }, run, stages);
  }
  for (let attempt = 0; attempt < MOST_RETRIES; attempt++) {
    const retried = await retryFailures(change, { suite, baselines }, run);
    if (!retried) break;
    suite = retried;
    baselines = await runBaselines(change, { setup, suite }, run, stages);
  }
  stages.push(skipped('retry', 'there is no new failure to try again'));
  const withShutOut = suite.map(async (runs) => ({
    ...runs,
    shutOut: await findShutOut(change, runs),
    unmarked: await findUnmarked(change, runs),
  }));
  return { suite: await Promise.all(withShutOut), baselines, stages };
}

/** The first runs of the change as submitted and of the base, which do not depend on `locked`. */
export async function runBothSides(change: Change, setup: SetupFacts, run: Run): Promise<Sides> {
  const { runs: submitted } = await run(suiteJob(change, 'submitted'));
  const suite = change.plan.checks.flatMap((check) => {
    const own = submitted.get(check.name);
    const locked = check.tree === 'both' ? own : undefined;
    return own ? [{ check, locked, submitted: own, isOneRun: false }] : [];
  });
  const job = planBaseline(change, { setup, suite });
  return { submitted, base: typeof job === 'string' ? new Map() : (await run(job)).runs };
}
