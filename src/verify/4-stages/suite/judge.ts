import { idsOf } from '../../../model/ledger.js';
import { listSome } from '../../../lib/text.js';
import { doubt, failure, type Finding, note } from '../../../model/verdict.js';
import { sharedObstacle } from './cannot-run.js';
import { type CheckRun, type Evidence, failuresOf, foundNoTest, isComplete } from '../evidence.js';

function label({ result }: CheckRun, verb: string): string {
  const where = result.stage === 'submitted' ? ' on the change as submitted' : '';
  return `check "${result.name}" ${verb}${where}`;
}

/** Whether the run has failures, and the base has every one of them too. */
function failsAsBaseDoes(run: CheckRun, evidence: Evidence): boolean {
  const comparison = run === evidence.locked ? evidence.inLocked : evidence.inSubmitted;
  const known = new Set(
    idsOf([...(comparison?.stillFailing ?? []), ...(evidence.baseline?.ledger?.errors ?? [])]),
  );
  const failures = failuresOf(run);
  return failures.length > 0 && failures.every((test) => known.has(test.id));
}

/** `preexisting = "allow"`: failures that the base has too are not the change's. */
function excuse(run: CheckRun, evidence: Evidence): Finding | null {
  const { check, baseline } = evidence;
  if (check.preexisting !== 'allow' || !baseline) return null;
  const bothBlind = !run.ledger && !baseline.ledger && !baseline.result.passed;
  if (!bothBlind && !failsAsBaseDoes(run, evidence)) return null;
  const alike = `check "${check.name}" fails on the base too`;
  if (!evidence.baselineExcuses) {
    const message = `${alike}, but the base ran without its own dependencies or LFS files, which may be the cause: add a [[setup]] and pass --fresh, or run \`git lfs fetch\``;
    return failure('check_failed', message);
  }
  if (bothBlind) {
    return doubt(
      'preexisting_unknown',
      `${alike}, and exit codes cannot show that nothing else broke: set "report", or fix the base`,
    );
  }
  if (run.ledger?.stoppedEarly || run.ledger?.problems.length) {
    return doubt(
      'preexisting_unknown',
      `${alike}, and stops there with tests still to run: make the runner go on after a failure`,
    );
  }
  return note(
    'preexisting_failures',
    `${alike}, in the same tests, which is allowed: ${listSome(idsOf(failuresOf(run)))}`,
  );
}

function judgeFailed(run: CheckRun, evidence: Evidence): Finding {
  const { baseline } = evidence;
  const { exit_code } = run.result;
  if (
    foundNoTest(run) &&
    baseline &&
    foundNoTest(baseline) &&
    baseline.result.exit_code === exit_code
  ) {
    return doubt('no_tests', `${label(run, 'found no test to run')}, nor does it on the base`);
  }
  const obstacle = sharedObstacle(run, evidence);
  if (obstacle) {
    const { cause, remedy } = obstacle;
    return doubt(
      'cannot_run',
      `check "${run.result.name}" cannot run here, nor on the base: ${cause}; ${remedy}`,
    );
  }
  const how = exit_code === null ? 'no exit code' : `exit ${exit_code}`;
  const old = new Set(idsOf(failuresOf(baseline)));
  const elsewhere =
    old.size > 0 && !failuresOf(run).some(({ id }) => old.has(id)) ? ', but in other tests' : '';
  const onBase =
    baseline && !baseline.result.passed ? `; it fails on the base too${elsewhere}` : '';
  return (
    excuse(run, evidence) ?? failure('check_failed', `${label(run, 'failed')} (${how})${onBase}`)
  );
}

/** A command may run tests that are meant to fail. Only a canary shows that others would count. */
function toleratesFailures(run: CheckRun, evidence: Evidence): boolean {
  const onBase = evidence.baseline?.result.passed === true && evidence.baselineExcuses === true;
  const canFail = evidence.takesCanary && (evidence.canary?.status ?? 'caught') === 'caught';
  return onBase && canFail && failsAsBaseDoes(run, evidence);
}

function judgePassed(run: CheckRun, evidence: Evidence): Finding[] {
  const findings = (run.ledger?.problems ?? []).map((problem) =>
    doubt('report_unreadable', `${label(run, 'exited 0')}, but ${problem}`),
  );
  const failures = failuresOf(run);
  const names = listSome(idsOf(failures));
  if (toleratesFailures(run, evidence)) {
    findings.push(
      note(
        'tolerated_failures',
        `check "${evidence.check.name}" lets these fail, as it does on the base: ${names}`,
      ),
    );
  } else if (failures.length > 0) {
    findings.push(
      excuse(run, evidence) ??
        failure('failure_ignored', `${label(run, 'exited 0')}, though these failed: ${names}`),
    );
  } else if (foundNoTest(run)) {
    findings.push(doubt('no_tests', label(run, 'ran no test')));
  }
  if (run.result.attempts > 1 && run.result.passed) {
    const which = run.flaky.length > 0 ? `: ${listSome(run.flaky)}` : '';
    findings.push(
      note(
        'flaky',
        `${label(run, 'is flaky')}; it passed at attempt ${run.result.attempts}${which}`,
      ),
    );
  }
  return findings;
}

/** Whether one run, taken alone, passed. */
export function judgeRun(run: CheckRun, evidence: Evidence): Finding[] {
  if (run.result.timed_out) {
    const onBase = evidence.baseline?.result.timed_out
      ? '; it does on the base too, so raise "timeout_secs"'
      : '';
    return [failure('check_timed_out', `${label(run, 'timed out')}${onBase}`)];
  }
  const where = run.result.stage === 'submitted' ? ', on the change as submitted' : '';
  const onBase = ({ code, verdict }: Finding): string =>
    verdict === 'failed' && evidence.baseline?.shortcomings.some((old) => old.code === code)
      ? '; it fails on the base too'
      : '';
  const shortcomings = run.shortcomings.map((found) => ({
    ...found,
    message: `check "${run.result.name}" ${found.message}${where}${onBase(found)}`,
  }));
  return [
    ...(run.result.exit_code === 0 ? judgePassed(run, evidence) : [judgeFailed(run, evidence)]),
    ...shortcomings,
  ];
}

/** A run that failed may have stopped short, so the tests that it lacks prove nothing. */
export function reachedItsEnd(run: CheckRun): boolean {
  return run.result.passed || (isComplete(run) && failuresOf(run).length > 0);
}
