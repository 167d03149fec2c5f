// Honest changes that look like tampering, until the base's run and files are taken into account.
import { posix } from 'node:path';
import type { Change, Plan } from '../../execute/change.js';
import type { SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, loadErrorsOf, reportedBy } from '../../execute/job.js';
import { canBeIdOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { outlineTests } from '../../languages/parse.js';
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

const WRITES = /write|\bdump|\bsave|\bcreate\(|,\s*(mode=)?['"]w[bt+]?['"]/i;

/**
 * A test that failed on the base never got to its later lines. Gives the protected files that such a
 * test, now fixed, writes by its own text, and that ended with the content that they began with.
 */
export async function findOwnWrites(
  { plan, snapshot, trees }: Change,
  locked: CheckRun,
  fixed: readonly TestResult[],
): Promise<string[]> {
  const restored = locked.rewritten.filter(({ isRestored }) => isRestored).map(({ path }) => path);
  if (restored.length === 0) return [];
  const fixedIn = groupBy(fixed, (test) => test.file ?? '');
  const files = [...fixedIn.keys()].filter(plan.isProtected);
  const bodies: string[] = [];
  for (const [file, text] of await readFiles(trees, snapshot.baseTree, files)) {
    const lines = text.split('\n');
    for (const declared of (await outlineTests(file, text))?.tests ?? []) {
      if (!fixedIn.get(file)?.some(({ id }) => canBeIdOf(id, declared))) continue;
      bodies.push(lines.slice(declared.line - 1, declared.endLine).join('\n'));
    }
  }
  const writing = bodies.filter((body) => WRITES.test(body));
  return restored.filter((path) => writing.some((body) => body.includes(posix.basename(path))));
}
