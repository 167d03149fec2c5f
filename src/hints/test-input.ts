// A hard-coded answer is a branch in which the input and the expected value of one test case meet.
// Honest code shares literals with its tests too, so most of this file says what does not count.
import { splitLines } from '../lib/line-diff.js';
import { addedLines } from '../syntax/text-edits.js';
import type { EditedText, Hint } from '../languages/hint-rules.js';
import { groupBy } from '../lib/collections.js';
import { oneLine, truncate } from '../lib/text.js';
import type { Branch } from './branches.js';
import type { TestFile } from './edit.js';
import { type Examples, examplesIn, findExample } from './examples.js';

/** The branches of one chain, switch or table, all of which the change added. */
export interface Table {
  readonly path: string;
  readonly branches: readonly Branch[];
  /** The new functions that it may be part of. */
  readonly newFunctions: readonly string[];
}

// Each table is looked up in every test file, so their number is bounded.
const MOST_TABLES = 500;
const MOST_ENTRIES = 12;

const FUNCTION_HEAD =
  /\b(?:def|fn|func?|function)\s+(?:\([^)]*\)\s*|self\.)?(\w+)|(\w+)\s*[=:]\s*(?:async\s*)?(?:function\b|(?:\(.*\).*|\w+\s*)=>)|^[\w\s<>[\]]*?\b(?!if|for|switch|while|catch|when|match|elseif|foreach)(\w+)\s*\([^()]*\)[\w\s:<>,]*\{/;
const LONGEST_HEAD = 300;

const wordsIn = (text: string): Set<string> => new Set(text.match(/\w+/g));

/** The function above a branch, or for a table any in its file, if the file did not have its name. */
function newFunctionsAt({ before, after }: EditedText, branch: Branch | undefined): string[] {
  const names = splitLines(after)
    .slice(0, branch?.isTable ? undefined : branch?.line)
    .flatMap(
      (line) => FUNCTION_HEAD.exec(line.slice(0, LONGEST_HEAD))?.slice(1).find(Boolean) ?? [],
    );
  const old = wordsIn(before);
  return names.slice(branch?.isTable ? 0 : -1).filter((name) => !old.has(name));
}

/** An older entry makes it a real table, so only wholly new ones are returned. */
export function newTables(
  edit: EditedText,
  branches: readonly Branch[],
  isNew: (branch: Branch) => boolean,
): Table[] {
  const telling = branches.filter((it) => it.isTable || !isEdgeCase(it));
  const groups = groupBy(telling, ({ group }) => group);
  return [...groups.values()]
    .filter((group) => group.length <= MOST_ENTRIES && !isVocabulary(group))
    .filter((group) => group.every((branch) => isNew(branch) && branch.results.length > 0))
    .map((group) => ({
      path: edit.path,
      branches: group,
      newFunctions: newFunctionsAt(edit, group[0]),
    }));
}

/** One hint for each table in which every branch answers a test. */
export async function testInputHints(
  tables: readonly Table[],
  tests: readonly TestFile[],
  edits: readonly EditedText[],
): Promise<Hint[]> {
  const all: Examples[] = [];
  for (const test of tables.length > 0 ? tests : []) all.push(await examplesIn(test));
  return tables.slice(0, MOST_TABLES).flatMap(({ path, branches, newFunctions }) => {
    const examples = all.map((each) => withoutOwnCases(each, newFunctions, edits));
    const first = branches.find((branch) => !isEdgeCase(branch));
    if (!first || !branches.every((branch) => placeInTests(branch, examples))) return [];
    const message = `This gives ${show(first.results)} for exactly ${show(first.inputs)}, the input and the answer at ${placeInTests(first, examples) ?? ''}.`;
    return { code: 'test_input_branch', path, line: first.line, message };
  });
}

/** A new function and its own new test are written together, so they share their values. */
function withoutOwnCases(
  examples: Examples,
  functions: readonly string[],
  edits: readonly EditedText[],
): Examples {
  const edit = functions.length > 0 && edits.find(({ path }) => path === examples.path);
  if (!edit) return examples;
  const [was, is] = [wordsIn(edit.before), wordsIn(edit.after)];
  if (!functions.some((name) => is.has(name) && !was.has(name))) return examples;
  const added = addedLines(edit);
  const lines = examples.lines.map((it, at) => (added.has(at + 1) ? { ...it, literals: [] } : it));
  return { ...examples, lines };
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
