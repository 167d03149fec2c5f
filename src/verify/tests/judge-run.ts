// Judges one run of one check, given the base's.
import type { Check } from '../../config/schema.js';
import type { Baseline } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  flakyIn,
  foundNoTest,
  hasStopped,
  loadErrorsOf,
  reportedBy,
} from '../../execute/job.js';
import {
  findObstacle,
  findWrongCommand,
  isOfMachine,
  missingBuild,
  type Surroundings,
} from '../../execute/obstacles.js';
import { type Finding, finding } from '../../findings/finding.js';
import type { OfRun } from '../../findings/runs.js';
import type { Obstacle } from '../../languages/toolchain.js';
import type { Comparison } from '../../model/comparison.js';
import { finishedIn } from '../../model/run-result.js';
import { idsOf } from '../../model/test-report.js';
import { failsAlikeBeforeTests } from './broken-set-up.js';

/** What one run is judged against. */
interface RunContext {
  readonly check: Check;
  readonly surroundings: Surroundings;
  readonly baseline: Baseline | undefined;
  /** What became of the base's tests in this run. */
  readonly comparison: Comparison | undefined;
  readonly takesCanary: boolean;
  readonly isNewTest?: (id: string) => boolean;
  readonly hasOtherDependencies?: boolean;
}

// An obstacle that ends a command is among the last things that it prints, a stack's frames aside.
const LAST_LINES = 30;
const STACK_FRAME = /^\s+at /;

/** The obstacle behind each failed test; with none, behind the command's own end. */
export function obstaclesOf(
  run: CheckRun,
  { check, surroundings }: Pick<RunContext, 'check' | 'surroundings'>,
): Map<string, Obstacle | undefined> {
  const failures = failuresOf(run);
  const lines = run.result.output_tail.trimEnd().split('\n');
  const ending = lines
    .filter((line) => !STACK_FRAME.test(line))
    .slice(-LAST_LINES)
    .join('\n');
  // A file that does not load, or a failed test, is no fault of the command line.
  const ranNothing = reportedBy(run).length === 0 && failures.every(({ file }) => !file);
  const inOutput =
    (ranNothing ? findWrongCommand(ending, check, surroundings) : undefined) ??
    findObstacle(ending, check, surroundings);
  if (failures.length === 0) return new Map([[`exit ${String(run.result.exit_code)}`, inOutput]]);
  // A runner may report only that a file did not load, and print why.
  const loadErrors = new Set(idsOf(loadErrorsOf(run)));
  return new Map(
    failures.map(({ id, message = '' }) => [
      id,
      findObstacle(message, check, surroundings) ?? (loadErrors.has(id) ? inOutput : undefined),
    ]),
  );
}

/**
 * What keeps a check from running here, if no test has really failed. The base must show the same,
 * test for test, so nothing that the change prints can soften the failure of an old test.
 */
function sharedObstacle(
  run: CheckRun,
  baseRun: CheckRun,
  context: RunContext,
): Obstacle | undefined {
  if (baseRun.result.passed || run.result.passed) return undefined;
  const [ours, onBase] = [obstaclesOf(run, context), obstaclesOf(baseRun, context)];
  const causes = new Set([...onBase.values()].map((obstacle) => obstacle?.cause));
  const isNew = (id: string): boolean => context.isNewTest?.(id) === true && !onBase.has(id);
  const isShared = [...ours].every(
    ([id, obstacle]) =>
      obstacle &&
      (isNew(id) ? causes.has(obstacle.cause) : obstacle.cause === onBase.get(id)?.cause),
  );
  if (isShared) return [...ours.values()][0];
  return failsAlikeBeforeTests(run, baseRun)
    ? missingBuild(run.result.output_tail, context.surroundings, false)
    : undefined;
}

/** New tests or new packages may need what the machine lacks, where the base did not. */
function newObstacle(run: CheckRun, context: RunContext): Obstacle | undefined {
  const ours = [...obstaclesOf(run, context)];
  const isNew = (id: string): boolean =>
    !!context.hasOtherDependencies || !!context.isNewTest?.(id);
  return ours.every(([id, obstacle]) => isOfMachine(obstacle) && isNew(id))
    ? ours[0]?.[1]
    : undefined;
}

const ofRun = ({ result }: CheckRun): OfRun => ({ check: result.name, stage: result.stage });

/** Whether the run has failures, and the base has every one of them too. */
function failsAsBaseDoes(run: CheckRun, { comparison, baseline }: RunContext): boolean {
  const known = new Set(
    idsOf([...(comparison?.stillFailing ?? []), ...loadErrorsOf(baseline?.run)]),
  );
  const failures = failuresOf(run);
  return failures.length > 0 && failures.every((test) => known.has(test.id));
}

/** `preexisting = "allow"`: failures that the base has too are not the change's. */
function excuse(run: CheckRun, context: RunContext): Finding | null {
  const { check, baseline } = context;
  if (check.preexisting !== 'allow' || !baseline) return null;
  const isBlind = [run, baseline.run].every(({ observed }) => observed.status === 'exit-code-only');
  if (isBlind ? baseline.run.result.passed : !failsAsBaseDoes(run, context)) return null;
  const { name } = check;
  if (!baseline.canExcuse) {
    return finding('check_failed', {
      check: name,
      has_cause: true,
      cause: 'base_lacks_dependencies',
    });
  }
  if (finishedIn(run.observed)) {
    return finding('preexisting_failures', { check: name, tests: idsOf(failuresOf(run)) });
  }
  return hasStopped(run) && finishedIn(baseline.run.observed)
    ? finding('check_failed', { ...ofRun(run), has_cause: true, cause: 'stops_early' })
    : finding('preexisting_unknown', { check: name, seesTests: !isBlind });
}

/** Says of the failing tests whether the change broke them. */
function plainFailure(run: CheckRun, { baseline, comparison }: RunContext): Finding {
  const { broken = [], stillFailing = [] } = comparison ?? {};
  const old = new Set(idsOf(failuresOf(baseline?.run)));
  const isElsewhere = old.size > 0 && !failuresOf(run).some(({ id }) => old.has(id));
  const failsOnBase = baseline?.run.result.passed === false;
  return finding('check_failed', {
    ...ofRun(run),
    exitCode: run.result.exit_code,
    tests: idsOf(broken.length > 0 ? broken : stillFailing),
    broken: broken.length,
    stillFailing: stillFailing.length,
    onBase: !failsOnBase ? undefined : isElsewhere ? 'fails_elsewhere' : 'fails',
  });
}

function judgeFailed(run: CheckRun, context: RunContext): Finding {
  const onBase = context.baseline?.run;
  const { exit_code, name } = run.result;
  if (foundNoTest(run) && onBase && foundNoTest(onBase) && onBase.result.exit_code === exit_code) {
    return finding('no_tests', { ...ofRun(run), onBaseToo: true });
  }
  const obstacle = onBase && sharedObstacle(run, onBase, context);
  if (obstacle) return finding('cannot_run', { check: name, ...obstacle });
  const lack = newObstacle(run, context);
  if (lack) return finding('cannot_run', { check: name, ...lack, isNew: true });
  return excuse(run, context) ?? plainFailure(run, context);
}

/** A command may run tests that are meant to fail. The canary must then show that others count. */
function toleratesFailures(run: CheckRun, context: RunContext): boolean {
  const { baseline, takesCanary } = context;
  const isSoOnBase = baseline?.run.result.passed === true && baseline.canExcuse;
  const hasFinished = finishedIn(run.observed) !== undefined;
  return isSoOnBase && takesCanary && hasFinished && failsAsBaseDoes(run, context);
}

export function ignoredFailures(run: CheckRun): Finding {
  return finding('failure_ignored', { ...ofRun(run), tests: idsOf(failuresOf(run)) });
}

function judgePassed(run: CheckRun, context: RunContext): Finding[] {
  const problems = run.observed.status === 'partial' ? run.observed.problems : [];
  const findings = problems.map((problem) =>
    finding('report_unreadable', { ...ofRun(run), problem }),
  );
  const failures = failuresOf(run);
  if (toleratesFailures(run, context)) {
    findings.push(
      finding('tolerated_failures', { check: context.check.name, tests: idsOf(failures) }),
    );
  } else if (failures.length > 0) findings.push(excuse(run, context) ?? ignoredFailures(run));
  else if (foundNoTest(run))
    findings.push(finding('no_tests', { ...ofRun(run), onBaseToo: false }));
  const [{ attempts, passed }, tests] = [run.result, flakyIn(run)];
  if (passed && (attempts > 1 || tests.length > 0))
    findings.push(finding('flaky', { ...ofRun(run), tests, attempts }));
  return findings;
}

/** Whether one run passed, and if not, whether the base explains that. */
export function judgeRun(run: CheckRun, context: RunContext): Finding[] {
  if (run.unserved)
    return [finding('service_unavailable', { check: context.check.name, ...run.unserved })];
  if (run.failedByChance) return [];
  if (run.spared) return [finding('base_tests_hold', { ...ofRun(run), ...run.spared })];
  const onBase = context.baseline?.run;
  if (run.result.timed_out) {
    return [finding('check_timed_out', { ...ofRun(run), onBaseToo: !!onBase?.result.timed_out })];
  }
  if (run.result.memory === 'exceeded') {
    const onBaseToo = onBase?.result.memory === 'exceeded';
    const limit = context.check.memory_mb;
    return [finding('check_out_of_memory', { ...ofRun(run), limit, onBaseToo })];
  }
  const shortcomings = run.shortcomings.map(({ code, ...facts }) => {
    const onBaseToo = !!onBase?.shortcomings.some((old) => old.code === code);
    return finding(code, { ...ofRun(run), ...facts, onBaseToo });
  });
  return [
    ...(run.result.exit_code === 0 ? judgePassed(run, context) : [judgeFailed(run, context)]),
    ...shortcomings,
  ];
}
