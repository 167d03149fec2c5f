// Runs the checks on the change and on the base, and tells flaky tests from broken ones.
import type { Change } from '../../execute/change.js';
import type { Compared, Evidence, Sides } from '../../execute/evidence.js';
import type { SetupFacts } from '../../execute/install.js';
import type { Run } from '../../execute/job.js';
import { journaled, skipped } from '../../execute/journal.js';
import { allEnded } from '../../lib/collections.js';
import type { StageRecord } from '../../model/receipt.js';
import { likelyBaselineJob, planBaseline, runBaselines } from './baseline.js';
import { retryFailures } from './retry.js';
import { runSuite, suiteJob } from './suite.js';

/** A flaky test can hide another, which can hide a real failure. */
const MOST_RETRY_ROUNDS = 3;

/** With `hasOwnRules`, a person has accepted the change's check file, so the base's tests have no say. */
export async function compareTests(
  change: Change,
  { setup, hasOwnRules }: Pick<Evidence, 'setup' | 'hasOwnRules'>,
  runJob: Run,
): Promise<Compared> {
  const stages: StageRecord[] = [];
  const run = journaled(runJob, stages);
  const early = likelyBaselineJob(change, setup);
  let [suite] = await allEnded([
    runSuite(change, { setup, hasOwnRules }, run, stages),
    // The suite's jobs are to be first in the queue.
    early && new Promise(setImmediate).then(() => runJob(early)),
  ]);
  let baselines = await runBaselines(change, { setup, suite }, run, stages);
  for (let round = 0; round < MOST_RETRY_ROUNDS; round++) {
    const retried = await retryFailures(change, { suite, baselines }, run);
    if (!retried) break;
    suite = retried;
    baselines = await runBaselines(change, { setup, suite }, run, stages);
  }
  stages.push(skipped('retry', 'there is no new failure to try again'));
  return { suite, baselines, stages };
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
