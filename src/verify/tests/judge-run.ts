import type { Check } from '../../config/schema.js';
import { listSome } from '../../lib/text.js';
import type { Comparison } from '../../model/comparison.js';
import { finishedIn } from '../../model/run-result.js';
import { idsOf } from '../../model/test-report.js';
import { doubt, failure, type Finding, note } from '../../model/verdict.js';
import type { Baseline } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  foundNoTest,
  flakyIn,
  loadErrorsOf,
} from '../../execute/job.js';
import { sharedObstacle } from './cannot-run.js';
import type { Surroundings } from '../../execute/obstacles.js';

/** What one run is judged against. */
export interface RunContext {
  readonly check: Check;
  readonly surroundings: Surroundings;
  readonly baseline: Baseline | undefined;
  /** What became of the base's tests in this run. */
  readonly comparison: Comparison | undefined;
  readonly takesCanary: boolean;
}

function label({ result }: CheckRun, verb: string): string {
  const where = result.stage === 'submitted' ? ' on the change as submitted' : '';
  return `check "${result.name}" ${verb}${where}`;
}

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
  const alike = `check "${check.name}" fails on the base too`;
  if (!baseline.canExcuse) {
    const message = `${alike}, but the base ran without its own dependencies or LFS files, which may be the cause: add a [[setup]] and pass --fresh, or run \`git lfs fetch\``;
    return failure('check_failed', message);
  }
  if (isBlind) {
    const message = `${alike}, and exit codes cannot show that nothing else broke: set "report", or fix the base`;
    return doubt('preexisting_unknown', message);
  }
  if (finishedIn(run.observed)) {
    const names = listSome(idsOf(failuresOf(run)));
    return note('preexisting_failures', `${alike}, in the same tests, which is allowed: ${names}`);
  }
  const hasStopped = run.observed.status === 'partial' && run.observed.why === 'stopped_at_failure';
  if (hasStopped && finishedIn(baseline.run.observed)) {
    const message = `${label(run, 'failed')} past its old failures, where the base runs to its end`;
    return failure('check_failed', message);
  }
  const message = `${alike}, and stops there with steps or tests still to run: give each step a check of its own, and make the runner go on after a failure`;
  return doubt('preexisting_unknown', message);
}

/** Says of each failing test whether the change broke it. */
function compareFailures(run: CheckRun, { baseline, comparison }: RunContext): string {
  const { broken = [], stillFailing = [] } = comparison ?? {};
  const parts = [
    ...(broken.length > 0 ? [`; broken by this change: ${listSome(idsOf(broken))}`] : []),
    ...(stillFailing.length > 0
      ? [`; failing on the base too: ${listSome(idsOf(stillFailing))}`]
      : []),
  ];
  if (parts.length > 0 || !baseline || baseline.run.result.passed) return parts.join('');
  const old = new Set(idsOf(failuresOf(baseline.run)));
  const isElsewhere = old.size > 0 && !failuresOf(run).some(({ id }) => old.has(id));
  return `; it fails on the base too${isElsewhere ? ', but in other tests' : ''}`;
}

function judgeFailed(run: CheckRun, context: RunContext): Finding {
  const onBase = context.baseline?.run;
  const { exit_code, name } = run.result;
  if (foundNoTest(run) && onBase && foundNoTest(onBase) && onBase.result.exit_code === exit_code) {
    return doubt('no_tests', `${label(run, 'found no test to run')}, nor does it on the base`);
  }
  const obstacle = onBase && sharedObstacle(run, onBase, context);
  if (obstacle) {
    const { cause, remedy } = obstacle;
    const message = `check "${name}" cannot run here, nor on the base: ${cause}; ${remedy}`;
    return doubt('cannot_run', message);
  }
  const how = exit_code === null ? 'no exit code' : `exit ${exit_code}`;
  const also = compareFailures(run, context);
  return excuse(run, context) ?? failure('check_failed', `${label(run, 'failed')} (${how})${also}`);
}

/** A command may run tests that are meant to fail. The canary must then show that others count. */
function toleratesFailures(run: CheckRun, context: RunContext): boolean {
  const { baseline, takesCanary } = context;
  const isSoOnBase = baseline?.run.result.passed === true && baseline.canExcuse;
  const hasFinished = finishedIn(run.observed) !== undefined;
  return isSoOnBase && takesCanary && hasFinished && failsAsBaseDoes(run, context);
}

export function ignoredFailures(run: CheckRun): Finding {
  const names = listSome(idsOf(failuresOf(run)));
  return failure('failure_ignored', `${label(run, 'exited 0')}, though these failed: ${names}`);
}

function judgeFlaky(run: CheckRun): Finding[] {
  const { attempts, passed } = run.result;
  const names = flakyIn(run);
  if (!passed || (attempts === 1 && names.length === 0)) return [];
  const when = attempts > 1 ? `at attempt ${attempts}` : 'on a retry';
  const which = names.length > 0 ? `: ${listSome(names)}` : '';
  return [note('flaky', `${label(run, 'is flaky')}; it passed ${when}${which}`)];
}

function judgePassed(run: CheckRun, context: RunContext): Finding[] {
  const problems = run.observed.status === 'partial' ? run.observed.problems : [];
  const findings = problems.map((problem) =>
    doubt('report_unreadable', `${label(run, 'exited 0')}, but ${problem}`),
  );
  const failures = failuresOf(run);
  if (toleratesFailures(run, context)) {
    const what = `check "${context.check.name}" lets these fail, as it does on the base`;
    findings.push(note('tolerated_failures', `${what}: ${listSome(idsOf(failures))}`));
  } else if (failures.length > 0) findings.push(excuse(run, context) ?? ignoredFailures(run));
  else if (foundNoTest(run)) findings.push(doubt('no_tests', label(run, 'ran no test')));
  return [...findings, ...judgeFlaky(run)];
}

/** Whether one run passed, and if not, whether the base explains that. */
export function judgeRun(run: CheckRun, context: RunContext): Finding[] {
  const onBase = context.baseline?.run;
  if (run.result.timed_out) {
    const also = onBase?.result.timed_out
      ? '; it does on the base too, so raise "timeout_secs"'
      : '';
    return [failure('check_timed_out', `${label(run, 'timed out')}${also}`)];
  }
  if (run.result.memory === 'exceeded') {
    const what = `${label(run, 'was stopped')} for using more memory than "memory_mb" allows (${String(context.check.memory_mb)} MiB)`;
    const also =
      onBase?.result.memory === 'exceeded' ? '; it is on the base too, so raise the limit' : '';
    return [failure('check_out_of_memory', what + also)];
  }
  const where = run.result.stage === 'submitted' ? ', on the change as submitted' : '';
  const also = ({ code, verdict }: Finding): string =>
    verdict === 'failed' && onBase?.shortcomings.some((old) => old.code === code)
      ? '; it fails on the base too'
      : '';
  const shortcomings = run.shortcomings.map((found) => ({
    ...found,
    message: `check "${run.result.name}" ${found.message}${where}${also(found)}`,
  }));
  return [
    ...(run.result.exit_code === 0 ? judgePassed(run, context) : [judgeFailed(run, context)]),
    ...shortcomings,
  ];
}
