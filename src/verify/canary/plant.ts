// Shows, for each tree that the verdict rests on, that a failing test would fail the check.
import { matrixOf } from '../../config/matrix.js';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CanaryTrial,
  type CheckEvidence,
  type Evidence,
  sidesOf,
  takesCanary,
} from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  type Job,
  outcomeOf,
  reportedBy,
  type Run,
  withoutExpectations,
  withPrerequisites,
} from '../../execute/job.js';
import { skipped } from '../../execute/journal.js';
import { type Finding, finding } from '../../findings/finding.js';
import { isolateFiles } from '../../languages/table.js';
import { allEnded } from '../../lib/collections.js';
import type { CheckResult, StageRecord } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import { hasPassed, hasRun } from '../../model/test-report.js';
import { ignoredFailures } from '../tests/judge-run.js';
import { type Placement, plantCanaries } from './sites.js';

export function judgeCanaries({ canaries, suite }: Evidence): Finding[] {
  return canaries.flatMap(({ canary: { check, files, status }, isUnreachable }) => {
    if (status === 'caught') return [];
    // Failures under exit 0 were tolerated on the promise that a canary would fail the check.
    const tolerated = suite
      .filter((runs) => runs.check.name === check && runs.check.preexisting !== 'allow')
      .map(({ submitted }) => submitted)
      .filter((run) => run.result.exit_code === 0 && failuresOf(run).length > 0);
    const found = finding(`canary_${status}`, { check, files, onBaseToo: isUnreachable });
    return [...tolerated.map(ignoredFailures), found];
  });
}

type Side = 'locked' | 'submitted' | 'baseline';

interface Attempt {
  readonly status: 'caught' | 'passed' | 'not_run' | 'not_planted';
  readonly files: string[];
  readonly result?: CheckResult | undefined;
  /** A planted test passed, as against failing without failing the check. */
  readonly assertionPassed?: boolean;
}

const WORST_FIRST = ['passed', 'not_run', 'passes_on_base', 'caught', 'not_planted'];

/** Each check has a copy of its own: another check's planted tests would fail it too. */
function checksFor(all: readonly Check[], check: Check): Check[] {
  const matrix = matrixOf(check);
  const isSibling = (each: Check): boolean => each.name !== check.name && matrixOf(each) === matrix;
  const own = matrix ? all.filter((each) => !isSibling(each)) : all;
  return withPrerequisites(own, new Set([check.name])).map(withoutExpectations);
}

/**
 * The last check's run without the test checks before it, such as those of a workspace's other packages.
 * Undefined if it may have lacked what they build: it must pass the `controls`, and end with its tests.
 */
async function runWithoutOtherTests(
  { plan }: Change,
  job: Job,
  controls: readonly string[],
  execute: Run,
): Promise<CheckRun | undefined> {
  const name = job.checks.at(-1)?.name ?? '';
  const checks = job.checks.filter((it) => it.name === name || !plan.testChecks.has(it.name));
  const canTell = controls.length > 0 && plan.endsWithTests(name, job.tree);
  if (!job.select || !canTell || checks.length === job.checks.length) return undefined;
  const select = { ...job.select, tests: [...new Set([...job.select.tests, ...controls])] };
  const run = (await execute({ ...job, checks, select })).runs.get(name);
  return controls.every((id) => outcomeOf(run, id) === 'passed') ? run : undefined;
}

/** Plants new tests and runs them. If they do not run, it plants again inside tests that did. */
async function attempt(
  change: Change,
  evidence: CheckEvidence,
  side: Side,
  execute: Run,
  placement: Placement,
): Promise<Attempt> {
  const { check, submitted, baseline } = evidence;
  const isBase = side === 'baseline';
  const results = seenIn(((isBase ? baseline?.run : evidence[side]) ?? submitted).observed);
  const tree = change.plan[side];
  const fixed = [...(baseline?.inLocked?.fixed ?? []), ...(baseline?.inSubmitted?.fixed ?? [])];
  const observed = results && { tree, results, fixed, durationMs: submitted.result.duration_ms };
  const planting = observed && (await plantCanaries(change, observed, placement));
  const inside = (): Promise<Attempt> => attempt(change, evidence, side, execute, 'inside');
  if (!planting)
    return isBase || placement === 'inside' ? { status: 'not_planted', files: [] } : inside();

  const { edits, isPlanted } = planting;
  // Only the canary excuses failures under exit 0, so a missed coverage threshold must still show.
  const keepsThresholds = submitted.result.passed && failuresOf(submitted).length > 0;
  const job: Job = {
    stage: 'canary',
    tree,
    edits,
    select: { ...planting.select, keepsThresholds },
    checks: checksFor(change.plan.checks, check),
    // The change's install may be the very thing that is rigged.
    dependencies: isBase ? 'base' : 'change',
  };
  const run =
    (await runWithoutOtherTests(change, job, planting.controls, execute)) ??
    (await execute(job)).runs.get(check.name);
  const planted = reportedBy(run, (test) => hasRun(test) && isPlanted(test));
  const assertionPassed = planted.some(hasPassed);
  const shown = { files: [...edits.keys()], result: run?.result, assertionPassed };
  if (planted.length > 0)
    return { ...shown, status: assertionPassed || run?.result.passed ? 'passed' : 'caught' };
  const again = placement === 'inside' ? undefined : await inside();
  return again && again.status !== 'not_planted' ? again : { ...shown, status: 'not_run' };
}

/** One trial for each tree. Only what differs from the base is held against the change. */
function tryCanaries(
  change: Change,
  { setup, review }: Evidence,
  evidence: CheckEvidence,
  run: Run,
): Promise<CanaryTrial[]> {
  const sides: Side[] = evidence.locked && !review?.accepted ? sidesOf(evidence) : ['submitted'];
  // Where files cannot reach each other, the canary in `locked` stands for those that are not edited.
  const isSplit = sides.length > 1 && isolateFiles(evidence.submitted.result.runners);
  async function tryOn(side: Side): Promise<CanaryTrial> {
    const placement = isSplit && side === 'submitted' ? 'beside-edited' : 'beside';
    const { status, files, result, assertionPassed } = await attempt(
      change,
      evidence,
      side,
      run,
      placement,
    );
    const canary = { check: evidence.check.name, status, files };
    if (status === 'caught' || status === 'not_planted')
      return { canary, result, isUnreachable: false };
    const onBase = await attempt(change, evidence, 'baseline', run, 'beside');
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
  return allEnded(sides.map(tryOn));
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
  const trials = await allEnded(checks.map((each) => tryCanaries(change, evidence, each, run)));
  const rank = ({ canary, isUnreachable }: CanaryTrial): number =>
    WORST_FIRST.indexOf(canary.status) + (isUnreachable ? 0.5 : 0);
  return trials.flatMap((ofCheck) => ofCheck.sort((a, b) => rank(a) - rank(b)).slice(0, 1));
}
