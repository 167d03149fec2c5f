import { posix } from 'node:path';
import type { Change } from '../../execute/change.js';
import type { CheckRun } from '../../execute/job.js';
import { canBeIdOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { outlineTests } from '../../languages/parse.js';
import { groupBy } from '../../lib/collections.js';
import type { TestResult } from '../../model/test-report.js';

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
