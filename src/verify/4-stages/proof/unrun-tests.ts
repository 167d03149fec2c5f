import { groupBy } from '../../../lib/collections.js';
import { listSome, plural } from '../../../lib/text.js';
import type { ProofGap } from '../../../model/proof.js';
import { JUNIT, isSkipped, type TestResult } from '../../../model/test-report.js';
import { type DeclaredTest, outlineTests } from '../../../syntax/test-outline.js';
import { addedTests } from '../evidence.js';
import { canBeIdOf, sourceOf, TYPE_TEST } from '../test-files.js';
import type { ProofContext } from './context.js';
import type { Sources } from './sources.js';

const MOST_FILES = 200;
/** Test code in these is data for other tests. */
const SAMPLES =
  /(^|\/)(testdata|_*fixtures?_*|samples?|examples?|templates?|data|ui|compile[-_]\w+)\//;

const nameOf = ({ name }: DeclaredTest): string => name ?? 'a test';
const fullName = (test: DeclaredTest): string => [...test.suites, test.name].join('\0');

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
export async function findUnrunTests(context: ProofContext, sources: Sources): Promise<ProofGap[]> {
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

  const edits = [
    ...sources.testEdits,
    ...sources.otherEdits.filter(({ path }) => path.endsWith('.rs')),
  ]
    .filter(({ path, after }) => after && !SAMPLES.test(path) && !TYPE_TEST.test(path))
    .slice(0, MOST_FILES);
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  // A report's cases cannot be traced to their files, and a check that was skipped may hold any.
  const knowsAllFiles =
    context.seesTests &&
    plan.skipped.length === 0 &&
    context.evidence.every(({ submitted }) => !submitted.result.runners.includes(JUNIT));
  const gaps: ProofGap[] = [];
  const declaredIn = new Map<string, readonly DeclaredTest[]>();
  for (const { path, before, after } of edits) {
    const declared = (await outlineTests(path, textOf(after) ?? ''))?.tests ?? [];
    declaredIn.set(path, declared);
    const old = new Set((await outlineTests(path, textOf(before) ?? ''))?.tests.map(fullName));
    const reported = reportedIn.get(path) ?? [];
    // Tests that one file declares may be reported under another that imports it.
    const known = reported.length > 0 ? reported : context.tests;
    const isReported = (test: DeclaredTest): boolean =>
      (reported.length > 0 || test.name !== null) && known.some(({ id }) => canBeIdOf(id, test));
    const missing = declared.filter(
      (test) => !old.has(fullName(test)) && !test.isConditional && !isReported(test),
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
  for (const [path, tests] of skippedIn) {
    const first = declaredIn.get(path)?.find((test) => canBeIdOf(tests[0]?.id ?? '', test));
    const names = tests.map(({ id }) =>
      path && id.startsWith(path) ? id.slice(path.length).replace(/^(::| > )/, '') || id : id,
    );
    gaps.push(gap(path || undefined, first?.line, describe(names, 'skipped')));
  }
  return gaps;
}
