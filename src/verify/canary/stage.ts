// Shows, for each tree that the verdict rests on, that a failing test would fail the check.
import { matrixOf } from '../../config/matrix.js';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CanaryTrial,
  type CheckEvidence,
  type Evidence,
  fullDuration,
  takesCanary,
} from '../../execute/evidence.js';
import {
  type CheckRun,
  type Execute,
  failuresOf,
  type Job,
  type JobResult,
  reportedBy,
  withPrerequisites,
} from '../../execute/job.js';
import { allEnded } from '../../lib/collections.js';
import type { CanaryResult, CheckResult } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import { hasPassed, hasRun } from '../../model/test-report.js';
import { skip, type Stage, type StagePlan } from '../stage.js';
import { judgeCanaries } from './judge.js';
import { type Placement, plantCanaries, type Planting } from './sites.js';

export interface CanaryNeeds extends Pick<Evidence, 'setup' | 'suite' | 'baselines'> {
  /** Nothing so far stands in the way of `verified`. */
  readonly isGreen: boolean;
  readonly isAccepted: boolean;
}

type Side = 'locked' | 'submitted' | 'baseline';

interface CanaryJob extends Job {
  readonly evidence: CheckEvidence;
  readonly side: Side;
  readonly planting: Planting;
}

interface Attempt {
  readonly status: 'caught' | 'passed' | 'not_run' | 'not_planted';
  readonly files: string[];
  readonly result?: CheckResult | undefined;
  /** A planted test passed, as against failing without failing the check. */
  readonly assertionPassed?: boolean;
}

const WORST_FIRST: CanaryResult['status'][] = ['passed', 'not_run', 'passes_on_base', 'caught'];

/** Each check has a copy of its own: another check's planted tests would fail it too. */
function checksFor(all: readonly Check[], { name, ...check }: Check): Check[] {
  const matrix = matrixOf({ name, ...check });
  const withoutSiblings = all.filter(
    (each) => each.name === name || !matrix || matrixOf(each) !== matrix,
  );
  // A narrowed run need not produce a golden file or a metric, and must fail for its planted tests alone.
  const only = { retries: 0, golden: undefined, budget: undefined };
  return withPrerequisites(withoutSiblings, new Set([name])).map((each) => ({ ...each, ...only }));
}

async function planCanary(
  change: Change,
  evidence: CheckEvidence,
  side: Side,
  placement: Placement,
  isEditedOnly = false,
): Promise<CanaryJob | undefined> {
  const { check, submitted, baseline } = evidence;
  const run: CheckRun | undefined = side === 'baseline' ? baseline?.run : evidence[side];
  const ledger = seenIn((run ?? submitted).observed);
  const tree = change.plan[side];
  const fixed = [...(baseline?.inLocked?.fixed ?? []), ...(baseline?.inSubmitted?.fixed ?? [])];
  const durationMs = fullDuration(evidence);
  const planting =
    ledger &&
    (await plantCanaries(change, { tree, ledger, durationMs, fixed, isEditedOnly }, placement));
  if (!planting) return undefined;
  const { edits } = planting;
  // Failures under exit 0 are excused by the canary alone, so a run that is short of coverage must not pass for one.
  const keepsThresholds = submitted.result.passed && failuresOf(submitted).length > 0;
  const select = { ...planting.select, keepsThresholds };
  const checks = checksFor(change.plan.checks, check);
  // The change's install may be the very thing that is rigged.
  const dependencies = side === 'baseline' ? 'base' : 'change';
  return { stage: 'canary', tree, edits, select, checks, dependencies, evidence, side, planting };
}

function readAttempt(done: JobResult<CanaryJob> | undefined): Attempt {
  if (!done) return { status: 'not_planted', files: [] };
  const { evidence, planting } = done.job;
  const run = done.runs.get(evidence.check.name);
  const planted = reportedBy(run, (test) => hasRun(test) && planting.isPlanted(test));
  const assertionPassed = planted.some(hasPassed);
  const outcome = assertionPassed || run?.result.passed ? 'passed' : 'caught';
  const status = planted.length === 0 ? 'not_run' : outcome;
  return { status, files: [...planting.edits.keys()], result: run?.result, assertionPassed };
}

/** Plants again, inside tests that ran, if new tests did not run. */
async function insist(
  change: Change,
  first: JobResult<CanaryJob> | undefined,
  execute: Execute,
): Promise<Attempt> {
  const attempt = readAttempt(first);
  if (!first || attempt.status !== 'not_run') return attempt;
  const job = await planCanary(change, first.job.evidence, first.job.side, 'inside');
  return job ? readAttempt(await execute(job)) : attempt;
}

/** Only what differs from the base is held against the change. */
async function settle(
  change: Change,
  { setup }: CanaryNeeds,
  first: JobResult<CanaryJob>,
  execute: Execute,
): Promise<CanaryTrial> {
  const { evidence } = first.job;
  const { status, files, result, assertionPassed } = await insist(change, first, execute);
  const canary = { check: evidence.check.name, status, files };
  if (status === 'caught') return { canary, result, isUnreachable: false };
  const job = await planCanary(change, evidence, 'baseline', 'beside');
  const onBase = await insist(change, job && (await execute(job)), execute);
  // Where both runs used the checkout's dependencies, one edit there would rig them both.
  const isShared = setup.source === 'working_tree' && (assertionPassed === true || setup.differ);
  const isOld = status === 'passed' && onBase.status === 'passed' && !isShared;
  // An earlier step, such as a linter, may fail on the planted code where the base can take none.
  const isCutShort = onBase.status === 'not_planted' && result?.passed === false;
  return {
    canary: isOld ? { ...canary, status: 'passes_on_base' } : canary,
    result,
    isUnreachable: status === 'not_run' && (onBase.status === 'not_run' || isCutShort),
  };
}

function checksWithCanary(change: Change, earlier: CanaryNeeds): CheckEvidence[] {
  return earlier.isGreen
    ? byCheck(earlier).filter((each) => takesCanary(change, each.submitted))
    : [];
}

async function planCanaries(change: Change, earlier: CanaryNeeds): Promise<StagePlan<CanaryJob>> {
  if (!change.rules.file.canary) return skip('canary', 'the check file switches it off');
  if (!earlier.isGreen) return skip('canary', 'the change is not verified in any case');
  const jobs: CanaryJob[] = [];
  for (const evidence of checksWithCanary(change, earlier)) {
    const restsOnLocked = evidence.locked && !evidence.isOneRun && !earlier.isAccepted;
    const sides: Side[] = restsOnLocked ? ['locked', 'submitted'] : ['submitted'];
    // After narrowing, the canary in `locked` stands for the files that the change leaves alone.
    const isSplit = sides.length > 1 && Boolean(evidence.locked?.result.tests_not_rerun);
    for (const side of sides) {
      const job =
        (await planCanary(change, evidence, side, 'beside', isSplit && side === 'submitted')) ??
        (await planCanary(change, evidence, side, 'inside'));
      if (job) jobs.push(job);
    }
  }
  return jobs.length > 0 ? { jobs } : skip('canary', 'no test file can take one');
}

export const canaryStage: Stage<CanaryNeeds, CanaryTrial[], CanaryJob> = {
  plan: planCanaries,
  async gather(change, earlier, done, { execute }) {
    const trials = await allEnded(done.map((first) => settle(change, earlier, first, execute)));
    const rank = ({ canary, isUnreachable }: CanaryTrial): number =>
      WORST_FIRST.indexOf(canary.status) + (isUnreachable ? 0.5 : 0);
    return checksWithCanary(change, earlier).map(({ check: { name } }) => {
      const [worst] = trials
        .filter(({ canary }) => canary.check === name)
        .sort((a, b) => rank(a) - rank(b));
      const canary: CanaryResult = { check: name, status: 'not_planted', files: [] };
      return worst ?? { canary, result: undefined, isUnreachable: false };
    });
  },
  judge: (_, evidence) => judgeCanaries(evidence),
};
