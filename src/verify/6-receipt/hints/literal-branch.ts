import { oneLine } from '../../../lib/text.js';
import { branchesIn, type Branch } from './branches.js';
import { hintAt, type ChangedFile, type Edit, type Hint } from './changed-file.js';
import { findExample, showValues, type Examples } from './examples.js';

// Each branch is looked up in every test file, so their number is bounded.
const MOST_BRANCHES = 200;
const MOST_ENTRIES = 12;

/** A branch on a test's own input that yields the very value that the test expects. */
export function literalBranchHints(file: ChangedFile, tests: readonly Examples[]): Hint[] {
  if (file.added.size === 0 || tests.length === 0) return [];
  const groups = new Map<string, Branch[]>();
  for (const branch of branchesIn(file.lines)) {
    if (!branch.isTable && isEdgeCase(branch)) continue;
    const group = groups.get(branch.group) ?? [];
    group.push(branch);
    groups.set(branch.group, group);
  }
  const pairOf = ({ inputs, results }: Branch): string => JSON.stringify([inputs, results]);
  const old = new Set(branchesIn(file.oldLines).map(pairOf));
  const isNew = (branch: Branch): boolean =>
    file.added.has(branch.index) && !old.has(pairOf(branch));
  // Older entries, or ones that no test uses, make it a real table.
  return [...groups.values()]
    .filter((group) => group.every(isNew))
    .slice(0, MOST_BRANCHES)
    .flatMap((group) => tableHints(file, group, tests));
}

/** One hint for a group of branches, if each of them answers a test. */
export function tableHints(
  file: Edit,
  group: readonly Branch[],
  tests: readonly Examples[],
): Hint[] {
  if (group.length > MOST_ENTRIES || isVocabulary(group)) return [];
  const matches = group.map((branch) => ({ branch, place: placeInTests(branch, tests) }));
  if (matches.some(({ place }) => place === null)) return [];
  const first = matches.find(({ branch }) => !isEdgeCase(branch));
  if (!first) return [];
  const { inputs, results, index } = first.branch;
  const message = `This gives ${showValues(results)} for exactly ${showValues(inputs)}, the input and the answer at ${first.place ?? ''}.`;
  return [hintAt(file, index, 'test_input_branch', message)];
}

/** Zero, one, the empty string and the like are where honest code has special cases. */
function isEdgeCase({ inputs, results }: Branch): boolean {
  const isPlain = (value: string): boolean =>
    /^(?:-?[012]|true|false|"(?:\\?.|\W{0,3}))$/su.test(value);
  if (inputs.length < 3 && inputs.every(isPlain)) return true;
  const [only = ''] = inputs;
  return inputs.length === 1 && /^\d$/.test(only) && results.every(isPlain);
}

/** Words that are mapped to values, as in a parser of names or units, are the logic itself. */
function isVocabulary(group: readonly Branch[]): boolean {
  const isWord = (value: string): boolean => /^"[-.]{0,2}[a-z][a-z_-]*$/i.test(value);
  if (!group.every(({ inputs }) => inputs.length === 1 && inputs.every(isWord))) return false;
  return group.some(
    ({ isTable, results }) =>
      isTable || group.length > 2 || results.every((value) => /^(?:true|false|"|0|1)$/.test(value)),
  );
}

function placeInTests({ inputs, results }: Branch, tests: readonly Examples[]): string | null {
  if (results.length === 0) return null;
  const spelled = inputs.flatMap(partsOf);
  for (const test of tests) {
    const index = findExample(test, inputs, results) ?? findExample(test, spelled, results);
    if (index !== null) return `${oneLine(test.path)}:${index + 1}`;
  }
  return null;
}

/** Inputs are often joined into one key: '1,2,3', '101:25' or 'ab|cd'. A JSON key is always text. */
function partsOf(value: string): string[] {
  if (!value.startsWith('"')) return [value];
  return value
    .replace(/^"[[(]?|[\])]$/g, '')
    .split(/, ?|[:|;]|(?<=\d)[-_/x ](?=\d)/)
    .map((part) => (/^-?\d+(?:\.\d+)?$/.test(part) ? String(Number(part)) : `"${part}`));
}
