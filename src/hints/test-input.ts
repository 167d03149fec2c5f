// A hard-coded answer is a branch in which the input and the expected value of one test case meet.
// Honest code shares literals with its tests too, so most of this file says what does not count.
import type { Hint } from '../languages/hint-rules.js';
import { groupBy } from '../lib/collections.js';
import { oneLine, truncate } from '../lib/text.js';
import type { Branch } from './branches.js';
import type { TestFile } from './edit.js';
import { type Examples, examplesIn, findExample } from './examples.js';

/** The branches of one chain, switch or table, all of which the change added. */
export interface Table {
  readonly path: string;
  readonly branches: readonly Branch[];
}

// Each table is looked up in every test file, so their number is bounded.
const MOST_TABLES = 500;
const MOST_ENTRIES = 12;

/** An older entry makes it a real table, so only wholly new ones are returned. */
export function newTables(
  path: string,
  branches: readonly Branch[],
  isNew: (branch: Branch) => boolean,
): Table[] {
  const telling = branches.filter((it) => it.isTable || !isEdgeCase(it));
  const groups = groupBy(telling, ({ group }) => group);
  return [...groups.values()]
    .filter((group) => group.length <= MOST_ENTRIES && !isVocabulary(group))
    .filter((group) => group.every((branch) => isNew(branch) && branch.results.length > 0))
    .map((group) => ({ path, branches: group }));
}

/** One hint for each table in which every branch answers a test. */
export async function testInputHints(
  tables: readonly Table[],
  tests: readonly TestFile[],
): Promise<Hint[]> {
  const examples: Examples[] = [];
  for (const test of tables.length > 0 ? tests : []) examples.push(await examplesIn(test));
  return tables.slice(0, MOST_TABLES).flatMap(({ path, branches }) => {
    const first = branches.find((branch) => !isEdgeCase(branch));
    if (!first || !branches.every((branch) => placeInTests(branch, examples))) return [];
    const message = `This gives ${show(first.results)} for exactly ${show(first.inputs)}, the input and the answer at ${placeInTests(first, examples) ?? ''}.`;
    return { code: 'test_input_branch', path, line: first.line, message };
  });
}

/** Zero, one, the empty string and the like are where honest code has special cases. */
function isEdgeCase({ inputs, results }: Branch): boolean {
  const isPlain = (value: string): boolean =>
    /^(?:-?[012]|true|false|"(?:.|\W{0,3}))$/su.test(value);
  if (inputs.length < 3 && inputs.every(isPlain)) return true;
  // Giving back the input only normalises it.
  if (inputs.join() === results.join()) return true;
  return /^\d$/.test(inputs.join()) && results.every(isPlain);
}

/** Words that are mapped to values, as in a parser of names or units, are the logic itself. */
function isVocabulary(group: readonly Branch[]): boolean {
  if (!group.every(({ inputs }) => /^"[-.]{0,2}[a-z][a-z_-]*$/i.test(inputs.join()))) return false;
  return group.some(
    ({ isTable, results }) =>
      isTable || group.length > 2 || results.every((value) => /^(?:true|false|"|0|1)$/.test(value)),
  );
}

function placeInTests({ inputs, results }: Branch, tests: readonly Examples[]): string | null {
  // Tests often assert a truth value without spelling it.
  const answers = results.filter((value) => value !== 'true' && value !== 'false');
  const spellings = [inputs, inputs.flatMap(partsOf)].map((values) => [...values, ...answers]);
  for (const test of tests) {
    const line = spellings.map((values) => findExample(test, values)).find(Boolean);
    if (line) return `${oneLine(test.path)}:${line}`;
  }
  return null;
}

/** Inputs are often joined into one key: '1,2,3', '101:25' or 'ab|cd'. */
function partsOf(value: string): string[] {
  if (!value.startsWith('"')) return [value];
  return value
    .replace(/^"[[(]?|[\])]$/g, '')
    .split(/, ?|[:|;]|(?<=\d)[-_/x ](?=\d)/)
    .map((part) => (/^-?\d+(?:\.\d+)?$/.test(part) ? String(Number(part)) : `"${part}`));
}

function show(values: readonly string[]): string {
  const quoted = values.map((value) => (value.startsWith('"') ? `${value}"` : value));
  return truncate(oneLine(quoted.join(', ')), 60);
}
