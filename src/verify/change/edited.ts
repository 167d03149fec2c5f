// What several judges read from a change's edits. Each answer is worked out once.
import type { Change } from '../../execute/change.js';
import { isProse } from '../../files/paths.js';
import { describeSourceEdits, type SourceEdits } from '../../files/source-edits.js';
import { unitsNamed } from '../../files/test-blocks.js';
import { canBeIdOf, titleOf } from '../../files/tests.js';
import { outlineTests } from '../../languages/parse.js';
import { remember } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { splitLines } from '../../lib/line-diff.js';
import type { FileChange } from '../../model/tree.js';
import type { DeclaredTest, TestOutline } from '../../syntax/test-outline.js';

type Outlines = Map<string, Promise<TestOutline | null>>;
export type TestTexts = [DeclaredTest, string][];

const described = new WeakMap<object, Promise<SourceEdits>>();
const outlined = new WeakMap<object, Outlines>();

/** The edits to anything but tests and prose. */
export function sourceChanges({ plan, snapshot }: Change): FileChange[] {
  const ofTests = [...plan.protectedChanges, ...plan.keyChanges, ...plan.moves.map(({ to }) => to)];
  const testPaths = new Set(ofTests.map(({ path }) => path));
  return snapshot.changes.filter(
    ({ path }) => plan.beyondTests.has(path) || (!testPaths.has(path) && !isProse(path)),
  );
}

export function sourceEditsOf(change: Change): Promise<SourceEdits> {
  const { plan, trees } = change;
  const edits = described.get(plan) ?? describeSourceEdits(trees, sourceChanges(change));
  described.set(plan, edits);
  return edits;
}

/** The text of each test that a file declares. Undefined if it cannot be parsed. */
export async function testTextsIn(
  { trees }: Pick<Change, 'trees'>,
  path: string,
  text: string,
): Promise<TestTexts | undefined> {
  const known: Outlines = outlined.get(trees) ?? new Map<string, never>();
  outlined.set(trees, known);
  const outline = await remember(known, digestOf([path, text]), () => outlineTests(path, text));
  const lines = splitLines(text);
  return outline?.tests.map((test) => [test, lines.slice(test.line - 1, test.endLine).join('\n')]);
}

/** The texts in a file that may be those of the test with this id. */
export async function textsOfTest(
  change: Pick<Change, 'trees'>,
  path: string,
  text: string,
  id: string,
): Promise<string[]> {
  const declared = await testTextsIn(change, path, text);
  const own = declared?.filter(([test]) => test.name !== null && canBeIdOf(id, test));
  return own?.map(([, each]) => each) ?? unitsNamed(text, titleOf(id));
}
