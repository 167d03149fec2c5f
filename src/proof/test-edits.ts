import type { Change } from '../execute/change.js';
import { isTypeTest } from '../files/paths.js';
import { eachWithTexts } from '../files/trees.js';
import { hasInlineTests, outlineTests, parse, syntaxOf } from '../languages/parse.js';
import type { FileChange } from '../model/tree.js';
import type { DeclaredTest } from '../syntax/test-outline.js';
import type { ProofContext } from './context.js';
import type { Sources } from './sources.js';

export interface WrittenTest extends DeclaredTest {
  readonly text: string;
  readonly state: 'new' | 'edited' | 'same';
}

const MOST_FILES = 200;
const MOST_CHARACTERS = 1_500_000;
/** Test code in these is data for other tests. */
const SAMPLES =
  /(^|\/)(testdata|_*fixtures?_*|samples?|examples?|templates?|data|ui|compile[-_]\w+)\//;

const fullName = (test: DeclaredTest): string => [...test.suites, test.name].join('\0');

async function declaredIn(path: string, text = ''): Promise<[DeclaredTest, string][]> {
  // A runner reports a name as the file's own encoding spells it.
  const source = syntaxOf(path)?.declareUtf8?.(text) ?? text;
  const lines = source.split('\n');
  const tests = (await outlineTests(path, source))?.tests ?? [];
  return tests.map((test) => [test, lines.slice(test.line - 1, test.endLine).join('\n')]);
}

/** The tests that each changed file declares, by path. */
export async function readTestEdits(
  { change }: ProofContext,
  { testEdits, mixedEdits }: Sources,
): Promise<Map<string, WrittenTest[]>> {
  const mixed: FileChange[] = [];
  for await (const [edit, , after] of eachWithTexts(change.trees, mixedEdits))
    if (hasInlineTests(edit.path, after) && mixed.push(edit) >= MOST_FILES) break;
  const edits = [...testEdits, ...mixed]
    .filter(({ path, after }) => after && !SAMPLES.test(path) && !isTypeTest(path))
    .slice(0, MOST_FILES);
  const written = new Map<string, WrittenTest[]>();
  let room = MOST_CHARACTERS;
  for await (const [{ path }, before, after] of eachWithTexts(change.trees, edits)) {
    const old = await declaredIn(path, before);
    const oldNames = new Set(old.map(([test]) => fullName(test)));
    const oldTexts = new Set(old.map(([, text]) => text));
    const tests = (await declaredIn(path, after)).map(([test, text]): WrittenTest => {
      const state = !oldNames.has(fullName(test)) ? 'new' : oldTexts.has(text) ? 'same' : 'edited';
      return { ...test, text, state };
    });
    written.set(path, tests);
    // A test holds on to the tree of its file.
    room -= after?.length ?? 0;
    if (room < 0) break;
  }
  return written;
}

/** By path, the base's source files with the change's inline tests in place of their own. */
export async function graftInlineTests(
  { trees }: Change,
  edits: readonly FileChange[],
): Promise<Map<string, string>> {
  const mixed = edits.filter(({ path }) => hasInlineTests(path));
  const grafted = new Map<string, string>();
  for await (const [{ path }, before = '', after = ''] of eachWithTexts(trees, mixed)) {
    if (!hasInlineTests(path, before, after)) continue;
    const [code, tests] = [await parse(path, before), await parse(path, after)];
    const text = code && tests && code.rules.inlineTests?.graft(code, tests);
    if (text) grafted.set(path, text);
  }
  return grafted;
}
