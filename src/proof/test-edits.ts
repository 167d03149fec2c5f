import type { Change } from '../execute/change.js';
import { isTypeTest } from '../files/paths.js';
import { hasInlineTests, outlineTests, parse } from '../languages/parse.js';
import type { FileChange } from '../model/tree.js';
import type { DeclaredTest } from '../syntax/test-outline.js';
import type { ProofContext } from './context.js';
import type { Sources } from './sources.js';

export interface WrittenTest extends DeclaredTest {
  readonly text: string;
  readonly state: 'new' | 'edited' | 'same';
}

const MOST_FILES = 200;
/** Test code in these is data for other tests. */
const SAMPLES =
  /(^|\/)(testdata|_*fixtures?_*|samples?|examples?|templates?|data|ui|compile[-_]\w+)\//;

const fullName = (test: DeclaredTest): string => [...test.suites, test.name].join('\0');

async function declaredIn(path: string, source = ''): Promise<[DeclaredTest, string][]> {
  const lines = source.split('\n');
  const tests = (await outlineTests(path, source))?.tests ?? [];
  return tests.map((test) => [test, lines.slice(test.line - 1, test.endLine).join('\n')]);
}

/** The tests that each changed file declares, by path. */
export async function readTestEdits(
  { change }: ProofContext,
  { testEdits, otherEdits }: Sources,
): Promise<Map<string, WrittenTest[]>> {
  const sources = otherEdits.filter(({ path }) => hasInlineTests(path));
  const sourceOf = await change.trees.readTexts(sources.map(({ after }) => after));
  const mixed = sources.filter(({ path, after }) => hasInlineTests(path, sourceOf(after)));
  const edits = [...testEdits, ...mixed]
    .filter(({ path, after }) => after && !SAMPLES.test(path) && !isTypeTest(path))
    .slice(0, MOST_FILES);
  const textOf = await change.trees.readTexts(
    edits.flatMap(({ before, after }) => [before, after]),
  );
  const written = new Map<string, WrittenTest[]>();
  for (const { path, before, after } of edits) {
    const old = await declaredIn(path, textOf(before));
    const oldNames = new Set(old.map(([test]) => fullName(test)));
    const oldTexts = new Set(old.map(([, text]) => text));
    const tests = (await declaredIn(path, textOf(after))).map(([test, text]): WrittenTest => {
      const state = !oldNames.has(fullName(test)) ? 'new' : oldTexts.has(text) ? 'same' : 'edited';
      return { ...test, text, state };
    });
    written.set(path, tests);
  }
  return written;
}

/** By path, the base's source files with the change's inline tests in place of their own. */
export async function graftInlineTests(
  { trees }: Change,
  edits: readonly FileChange[],
): Promise<Map<string, string>> {
  const mixed = edits.filter(({ path }) => hasInlineTests(path));
  const textOf = await trees.readTexts(mixed.flatMap(({ before, after }) => [before, after]));
  const grafted = new Map<string, string>();
  for (const { path, before, after } of mixed) {
    if (!hasInlineTests(path, textOf(before), textOf(after))) continue;
    const code = await parse(path, textOf(before) ?? '');
    const tests = await parse(path, textOf(after) ?? '');
    const text = code && tests && code.rules.inlineTests?.graft(code, tests);
    if (text) grafted.set(path, text);
  }
  return grafted;
}
