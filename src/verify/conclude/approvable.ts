// People approve pull requests all day, so an ordinary approval accepts only edits that the runs
// show to follow the code. Nothing that a pull request says or uploads has a part in this.
import { type CheckEvidence, lostInSubmitted } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  hitLimit,
  loadErrorsOf,
  reportedBy,
} from '../../execute/job.js';
import type { Move } from '../../files/moves.js';
import type { Finding } from '../../findings/finding.js';
import { showsError } from '../../languages/dependencies.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../../model/test-report.js';

const lacksCode = ({ message = '' }: TestResult): boolean => showsError(message, 'missingCode');

function resultIn(run: CheckRun | undefined, { id }: TestResult): TestResult | undefined {
  return seenIn(run?.observed)?.tests.get(id);
}

/** Whether a run's tests did not load or build, which leaves them unreported. */
function brokeOff(run: CheckRun): boolean {
  return loadErrorsOf(run).length > 0 || (!run.result.passed && failuresOf(run).length === 0);
}

/** The change's version of a test fails on the old code, and not just for want of a name. */
function pinsBehaviour(test: TestResult, onOldCode: CheckRun | undefined): boolean {
  const result = resultIn(onOldCode, test);
  return result !== undefined && hasFailed(result) && !lacksCode(result);
}

/** Whether each test that passes only as the change wrote it tells the new code from the old. */
function updatesTests(
  each: CheckEvidence,
  onOldCode: CheckRun | undefined,
  onlyRenames: boolean,
): boolean {
  const { locked, submitted, baseline } = each;
  return reportedBy(submitted, hasPassed).every((test) => {
    const [onBase, inLocked] = [resultIn(baseline?.run, test), resultIn(locked, test)];
    if (inLocked ? !hasFailed(inLocked) : !onBase || !hasFailed(onBase)) return true;
    // A test that was not green before could have been taught to expect the bug.
    if (!onBase || !hasPassed(onBase)) {
      const failsAsBefore = !!onBase?.message && onBase.message === inLocked?.message;
      return (
        !failsAsBefore &&
        (pinsBehaviour(test, onOldCode) || (onlyRenames && (!inLocked || lacksCode(inLocked))))
      );
    }
    const result = resultIn(onOldCode, test);
    return result ? hasFailed(result) : !!onOldCode && brokeOff(onOldCode);
  });
}

/** Whether each test that is lost without passing went with its code, or has a successor. */
function hidesNoTest(
  each: CheckEvidence,
  onOldCode: CheckRun | undefined,
  moves: readonly Move[],
): boolean {
  const { locked, submitted, baseline } = each;
  if (!locked) return true;
  const { gone = [], skipped = [], appeared = [] } = baseline?.inSubmitted ?? {};
  const all = [...gone, ...skipped, ...lostInSubmitted(each), ...(baseline?.unexplained ?? [])];
  const successors = new Set(appeared.filter((test) => pinsBehaviour(test, onOldCode)));
  const filtered = new Set(idsOf(seenIn(submitted.observed)?.deselected ?? []));
  const lostItsCode = brokeOff(locked) && showsError(locked.result.output_tail, 'missingCode');
  return [...new Map(all.map((test) => [test.id, test])).values()].every((test) => {
    const [onBase, inLocked] = [resultIn(baseline?.run, test), resultIn(locked, test)];
    if (inLocked && hasPassed(inLocked)) return true;
    if (!onBase || !hasPassed(onBase)) return false;
    if (resultIn(submitted, test) ?? filtered.has(test.id)) return false;
    if (!inLocked) return lostItsCode || loadErrorsOf(locked).some(lacksCode);
    if (lacksCode(inLocked)) return true;
    const file = moves.find(({ from }) => from.path === test.file)?.to.path ?? test.file;
    const successor = [...successors].find((other) => other.file === file);
    return successor !== undefined && successors.delete(successor);
  });
}

/** Failures that name no test are judged as one: they are new, and the edits fail on the old code. */
function updatesCheck(
  { locked, submitted, baseline }: CheckEvidence,
  onOldCode: CheckRun | undefined,
): boolean {
  if (!locked || locked.result.passed) return true;
  if (failuresOf(locked).length === 0) {
    const failsOnOldCode = !!onOldCode && !onOldCode.result.passed && !hitLimit(onOldCode);
    return failsOnOldCode && baseline?.run.result.passed !== false;
  }
  const kept = new Set(idsOf(loadErrorsOf(submitted)));
  const old = new Set(idsOf(loadErrorsOf(baseline?.run)));
  return loadErrorsOf(locked).every(({ id }) => kept.has(id) || (!!baseline && !old.has(id)));
}

/** Whether the change as submitted has a fault that no edit of a test accounts for. */
export function hasOwnFault(findings: readonly Finding[]): boolean {
  return findings.some(
    ({ verdict, isObjection, code }) =>
      (verdict === 'failed' && !isObjection) || code === 'protected_rewritten',
  );
}

/** Whether an ordinary approval may accept the edits. `onOldCode` holds runs by their check's name. */
export function isApprovable(
  findings: readonly Finding[],
  checks: readonly CheckEvidence[],
  onOldCode: ReadonlyMap<string, CheckRun>,
  { moves, onlyRenames }: { moves: readonly Move[]; onlyRenames: boolean },
): boolean {
  if (hasOwnFault(findings)) return false;
  return checks.every((each) => {
    const run = onOldCode.get(each.check.name);
    if (!hidesNoTest(each, run, moves)) return false;
    return (
      each.isOneRun ||
      !each.locked ||
      (updatesTests(each, run, onlyRenames) && updatesCheck(each, run))
    );
  });
}
