// Shows, for each tree that the verdict rests on, that a failing test would fail the check.
import { matrixOf } from '../../config/matrix.js';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CanaryTrial,
  type CheckEvidence,
  type Evidence,
  takesCanary,
} from '../../execute/evidence.js';
import type { SetupFacts } from '../../execute/install.js';
import {
  type CheckRun,
  failuresOf,
  type Job,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { skipped } from '../../execute/journal.js';
import { isolateFiles } from '../../languages/table.js';
import { allEnded } from '../../lib/collections.js';
import type { CanaryResult, CheckResult, StageRecord } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import { hasPassed, hasRun } from '../../model/test-report.js';
import { type Placement, plantCanaries, type Planting } from './sites.js';

type Side = 'locked' | 'submitted' | 'baseline';

interface Planned {
  readonly job: Job;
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
): Promise<Planned | undefined> {
  const { check, submitted, baseline } = evidence;
  const run: CheckRun | undefined = side === 'baseline' ? baseline?.run : evidence[side];
  const results = seenIn((run ?? submitted).observed);
  const tree = change.plan[side];
  const fixed = [...(baseline?.inLocked?.fixed ?? []), ...(baseline?.inSubmitted?.fixed ?? [])];
  const durationMs = submitted.result.duration_ms;
  const planting =
    results &&
    (await plantCanaries(change, { tree, results, durationMs, fixed, isEditedOnly }, placement));
  if (!planting) return undefined;
  const { edits } = planting;
  // Failures under exit 0 are excused by the canary alone, so a run that is short of coverage must not pass for one.
  const keepsThresholds = submitted.result.passed && failuresOf(submitted).length > 0;
  const select = { ...planting.select, keepsThresholds };
  const checks = checksFor(change.plan.checks, check);
  // The change's install may be the very thing that is rigged.
  const dependencies = side === 'baseline' ? 'base' : 'change';
  const job: Job = { stage: 'canary', tree, edits, select, checks, dependencies };
  return { job, evidence, side, planting };
}

async function attempt({ job, evidence, planting }: Planned, execute: Run): Promise<Attempt> {
  const run = (await execute(job)).runs.get(evidence.check.name);
  const planted = reportedBy(run, (test) => hasRun(test) && planting.isPlanted(test));
  const assertionPassed = planted.some(hasPassed);
  const outcome = assertionPassed || run?.result.passed ? 'passed' : 'caught';
  const status = planted.length === 0 ? 'not_run' : outcome;
  return { status, files: [...planting.edits.keys()], result: run?.result, assertionPassed };
}

/** Plants again, inside tests that ran, if new tests did not run. */
async function insist(
  change: Change,
  planned: Planned | undefined,
  execute: Run,
): Promise<Attempt> {
  if (!planned) return { status: 'not_planted', files: [] };
  const first = await attempt(planned, execute);
  if (first.status !== 'not_run') return first;
  const inside = await planCanary(change, planned.evidence, planned.side, 'inside');
  return inside ? attempt(inside, execute) : first;
}

/** Only what differs from the base is held against the change. */
async function tryCanary(
  change: Change,
  setup: SetupFacts,
  planned: Planned,
  execute: Run,
): Promise<CanaryTrial> {
  const { evidence } = planned;
  const { status, files, result, assertionPassed } = await insist(change, planned, execute);
  const canary = { check: evidence.check.name, status, files };
  if (status === 'caught') return { canary, result, isUnreachable: false };
  const onBase = await insist(
    change,
    await planCanary(change, evidence, 'baseline', 'beside'),
    execute,
  );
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

async function planSides(
  change: Change,
  evidence: CheckEvidence,
  isAccepted: boolean,
): Promise<Planned[]> {
  const restsOnLocked = evidence.locked && !evidence.isOneRun && !isAccepted;
  const sides: Side[] = restsOnLocked ? ['locked', 'submitted'] : ['submitted'];
  // Where files cannot reach each other, the canary in `locked` stands for those that are not edited.
  const isSplit = sides.length > 1 && isolateFiles(evidence.submitted.result.runners);
  const planned: Planned[] = [];
  for (const side of sides) {
    const found =
      (await planCanary(change, evidence, side, 'beside', isSplit && side === 'submitted')) ??
      (await planCanary(change, evidence, side, 'inside'));
    if (found) planned.push(found);
  }
  return planned;
}

/** The worst trial of each check. Says in `stages` why there is none. */
export async function runCanaries(
  change: Change,
  evidence: Evidence,
  isGreen: boolean,
  { run, stages }: { run: Run; stages: StageRecord[] },
): Promise<CanaryTrial[]> {
  const whyNone = isGreen ? 'no test file can take one' : 'the change is not verified in any case';
  stages.push(
    skipped('canary', change.rules.file.canary ? whyNone : 'the check file switches it off'),
  );
  const checks = isGreen ? byCheck(evidence).filter((it) => takesCanary(change, it.submitted)) : [];
  const planned: Planned[] = [];
  for (const each of checks)
    planned.push(...(await planSides(change, each, evidence.review?.accepted ?? false)));
  const trials = await allEnded(
    planned.map((each) => tryCanary(change, evidence.setup, each, run)),
  );
  const rank = ({ canary, isUnreachable }: CanaryTrial): number =>
    WORST_FIRST.indexOf(canary.status) + (isUnreachable ? 0.5 : 0);
  return checks.map(({ check: { name } }) => {
    const [worst] = trials
      .filter(({ canary }) => canary.check === name)
      .sort((a, b) => rank(a) - rank(b));
    const canary: CanaryResult = { check: name, status: 'not_planted', files: [] };
    return worst ?? { canary, result: undefined, isUnreachable: false };
  });
}
