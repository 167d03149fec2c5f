import { addedTests } from '../execute/evidence.js';
import { canBeIdOf, sourceOf } from '../files/tests.js';
import { RUNNERS } from '../languages/table.js';
import { groupBy } from '../lib/collections.js';
import { listSome, plural } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';
import { isSkipped, JUNIT, type TestResult } from '../model/test-report.js';
import type { DeclaredTest } from '../syntax/test-outline.js';
import type { ProofContext } from './context.js';
import type { WrittenTest } from './test-edits.js';

const namesItsFiles = (runner: string): boolean =>
  runner !== JUNIT && !RUNNERS.some(({ name, findSites }) => name === runner && findSites);

const nameOf = ({ name }: DeclaredTest): string => name ?? 'a test';

function gap(path: string | undefined, line: number | undefined, message: string): ProofGap {
  return { code: 'new_test_not_run', path: path ?? null, line: line ?? null, message };
}

function describe(names: readonly string[], state: string): string {
  const subject =
    names.length === 1 ? 'the new test' : `${plural(names.length, 'new test')} are ${state}:`;
  return names.length === 1
    ? `${subject} ${listSome(names)} is ${state}`
    : `${subject} ${listSome(names)}`;
}

/** New tests that are skipped, and new tests that no runner collected. */
export async function findUnrunTests(
  context: ProofContext,
  written: ReadonlyMap<string, readonly WrittenTest[]>,
): Promise<ProofGap[]> {
  const { plan, snapshot, trees } = context.change;
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const inTree = await trees.list(plan.submitted);
  const pathOf = new Map(
    [...context.runnerOfFile.keys()].map((file) => [file, sourceOf(file, inTree) ?? file]),
  );
  const byPath = (tests: readonly TestResult[]): Map<string, TestResult[]> =>
    groupBy(tests, ({ file = '' }) => pathOf.get(file) ?? file);
  const ranSomewhere = new Set(context.passing.map(({ id }) => id));
  const skippedIn = byPath(
    context.evidence
      .flatMap((each) => addedTests(each, (file) => changed.has(pathOf.get(file) ?? file)))
      .filter(
        (test) => isSkipped(test) && !ranSomewhere.has(test.id) && !test.id.endsWith('(doctest)'),
      ),
  );
  const reportedIn = byPath(context.tests);

  // A report's cases cannot be traced to their files, and a check that was skipped may hold any.
  const knowsAllFiles =
    context.seesTests &&
    plan.skipped.length === 0 &&
    context.evidence.every(({ submitted }) => submitted.result.runners.every(namesItsFiles));
  const gaps: ProofGap[] = [];
  for (const [path, declared] of written) {
    const reported = reportedIn.get(path) ?? [];
    // Tests that one file declares may be reported under another that imports it.
    const known = reported.length > 0 ? reported : context.tests;
    const isReported = (test: DeclaredTest): boolean =>
      (reported.length > 0 || test.name !== null) && known.some(({ id }) => canBeIdOf(id, test));
    const missing = declared.filter(
      (test) =>
        test.state === 'new' && (!test.isConditional || test.isBehindSwitch) && !isReported(test),
    );
    if (
      !knowsAllFiles ||
      missing.length === 0 ||
      skippedIn.get(path)?.some(({ id }) => id === path)
    )
      continue;
    const isWholeFile = reported.length === 0 && missing.length === declared.length;
    const message = isWholeFile
      ? `no check runs this file, which defines ${plural(missing.length, 'test')}`
      : describe(missing.map(nameOf), 'never run');
    gaps.push(gap(path, missing[0]?.line, message));
  }
  const skipped = [...skippedIn].flatMap(([path, tests]) =>
    tests.flatMap(({ id }) => {
      const declared = written.get(path)?.find((test) => canBeIdOf(id, test));
      return declared?.isForSomeMachines ? [] : { id, path, line: declared?.line };
    }),
  );
  if (skipped[0]) {
    // The gap lies in the first one's file, so only the others' ids keep theirs.
    const { path, line } = skipped[0];
    const names = skipped.map(({ id }) =>
      path && id.startsWith(path) ? id.slice(path.length).replace(/^(::| > )/, '') || id : id,
    );
    gaps.push(gap(path || undefined, line, describe(names, 'skipped')));
  }
  return gaps;
}
