// A new test that still passes when all of its assertions are made to fail asserts nothing. A coverage
// counter would show an empty loop, but not a failure that is swallowed, or that comes after the test.
import { addedTests } from '../execute/evidence.js';
import type { WithSession } from '../execute/session.js';
import { canBeIdOf, sourceOf } from '../files/tests.js';
import { readFiles } from '../files/trees.js';
import { declaringUtf8 } from '../languages/parse.js';
import { groupBy } from '../lib/collections.js';
import { listSome, plural } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { applyEdits, type TextEdit } from '../syntax/text-edits.js';
import { passedIn, type ProofContext } from './context.js';
import { findTestModules } from './hollow-tests.js';
import { limitOf, type RedToGreen } from './red-to-green.js';
import type { WrittenTest } from './test-edits.js';

interface Suspect {
  readonly path: string;
  readonly test: WrittenTest;
  readonly results: readonly TestResult[];
  readonly edits: readonly TextEdit[];
}

const UNPARSABLE = '\n)(\n';

async function findSuspects(
  context: ProofContext,
  written: ReadonlyMap<string, readonly WrittenTest[]>,
  redToGreen: RedToGreen,
): Promise<Suspect[]> {
  const { plan, trees } = context.change;
  const isTestModule = await findTestModules(context);
  const inTree = await trees.list(plan.submitted);
  const pathOf = (file = ''): string => sourceOf(file, inTree) ?? file;
  const isWritten = (file: string): boolean => written.has(pathOf(file));
  const added = new Set(idsOf(context.evidence.flatMap((each) => addedTests(each, isWritten))));
  const passing = context.passing.filter(({ id }) => added.has(id));
  const byPath = groupBy(passing, ({ file }) => pathOf(file));
  // The run on the base's source has shown that these can fail.
  const canFail = new Set(idsOf(redToGreen.tests.filter(({ didNotLoad }) => !didNotLoad)));
  return [...written].flatMap(([path, tests]) =>
    tests.flatMap((test) => {
      if (test.state !== 'new') return [];
      // A runner may report an inline test under the root of its package.
      const known = byPath.get(path) ?? (test.name === null ? [] : passing);
      const results = known.filter(({ id }) => canBeIdOf(id, test));
      if (results.length === 0 || results.some(({ id }) => canFail.has(id))) return [];
      const edits = test.failDoubtfulAssertions(isTestModule);
      return edits.length > 0 ? { path, test, results, edits } : [];
    }),
  );
}

function describe(path: string, idle: readonly Suspect[]): ProofGap {
  const names = listSome(idle.map(({ test }) => test.name ?? 'a test'));
  const message =
    idle.length === 1
      ? `the new test ${names} never reaches its assertions, or passes when they fail`
      : `${plural(idle.length, 'new test')} never reach their assertions, or pass when they fail: ${names}`;
  return { code: 'new_test_asserts_nothing', path, line: idle[0]?.test.line ?? null, message };
}

export async function findIdleAssertions(
  whole: ProofContext,
  written: ReadonlyMap<string, readonly WrittenTest[]>,
  redToGreen: RedToGreen,
  withSession: WithSession,
): Promise<ProofGap[]> {
  // A test that fails early may leave out its own clean-up.
  const context = whole.limitedTo('bugs');
  const suspects = await findSuspects(context, written, redToGreen);
  if (suspects.length === 0) return [];
  const { plan, trees } = context.change;
  const paths = [...new Set(suspects.map((it) => it.path))];
  const texts = declaringUtf8(await readFiles(trees, plan.submitted, paths));
  const withFailures = (path: string, text: string): string => {
    // A test and its subtest may share an assertion.
    const edits = suspects.flatMap((each) => (each.path === path ? each.edits : []));
    return applyEdits(text, [
      ...new Map(edits.map((it) => [`${it.start} ${it.text}`, it])).values(),
    ]);
  };

  context.say("finding out whether the new tests' assertions run");
  const idle = await withSession({ stage: 'proof', tree: plan.submitted }, async (session) => {
    const stillPassing = async (
      some: readonly Suspect[],
      edit: (path: string, text: string) => string,
    ): Promise<Suspect[] | null> => {
      const files = new Map(some.map(({ path }) => [path, '']));
      for (const path of files.keys()) files.set(path, edit(path, texts.get(path) ?? ''));
      const select = context.select(some.flatMap(({ results }) => results));
      const limitMs = Math.min(context.budgetMs / 2, limitOf(context));
      const result = await context.run(session, { files, select }, { limitMs });
      if (!result || result.timedOut) return null;
      const passed = passedIn(result);
      return some.filter(({ results }) => results.every(({ id }) => passed.has(id)));
    };
    const passing = (await stillPassing(suspects, withFailures)) ?? [];
    if (passing.length === 0) return [];
    // A test that passes with its file broken runs from a copy, which the edits did not reach.
    const copies = (await stillPassing(passing, (_, text) => text + UNPARSABLE)) ?? passing;
    return passing.filter((each) => !copies.includes(each));
  });
  return [...groupBy(idle, ({ path }) => path)].map(([path, own]) => describe(path, own));
}
