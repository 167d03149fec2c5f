import type { Plan } from '../../execute/change.js';
import type { SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, loadErrorsOf, reportedBy } from '../../execute/job.js';
import { groupBy } from '../../lib/collections.js';
import { hasPassed, hasRun, type TestResult } from '../../model/test-report.js';

/** An id without the file, module or package that it begins with. */
function localName({ id, file }: TestResult): string {
  if (file && id.startsWith(file)) return id.slice(file.length);
  const [head = id] = id.split(/[ [(]/);
  return id.slice(head.lastIndexOf('.') + 1);
}

/**
 * Tests that move with their code no longer load where the base had them. That needs no review if
 * their files are unchanged, and every test that the base ran passes in its new place.
 */
export function isPureMove(
  plan: Plan,
  { locked, submitted }: SuiteRuns,
  onBase: CheckRun,
): boolean {
  const moved = new Set(
    plan.moves.flatMap(({ from, to, isPure }) => (isPure ? [from.path, to.path] : [])),
  );
  const onlyMoves =
    plan.keyChanges.length === 0 && plan.protectedChanges.every(({ path }) => moved.has(path));
  if (!locked || moved.size === 0 || !onlyMoves || locked.rewritten.length > 0) return false;
  const errors = loadErrorsOf(locked).length;
  const failsOnlyToLoad = errors > 0 && failuresOf(locked).length === errors;
  if (!failsOnlyToLoad || onBase.observed.status !== 'complete' || !submitted.result.passed)
    return false;
  const passing = groupBy(reportedBy(submitted, hasPassed), localName);
  return reportedBy(onBase, hasRun).every((test) => passing.get(localName(test))?.pop());
}
