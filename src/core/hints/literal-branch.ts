import { oneLine, truncate } from '../text.js';
import { branchesIn, type Branch } from './branches.js';
import { hintAt, type ChangedFile, type Hint } from './changed-file.js';
import { findExample, type Examples } from './examples.js';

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
  // Older entries, or ones that no test uses, make it a real table.
  return [...groups.values()]
    .filter(
      (group) => group.length <= MOST_ENTRIES && group.every(({ index }) => file.added.has(index)),
    )
    .filter((group) => !isVocabulary(group))
    .slice(0, MOST_BRANCHES)
    .flatMap((group) => {
      const matches = group.map((branch) => ({ branch, place: placeInTests(branch, tests) }));
      if (matches.some(({ place }) => place === null)) return [];
      const first = matches.find(({ branch }) => !isEdgeCase(branch));
      if (!first) return [];
      const { inputs, results, index } = first.branch;
      const message = `This gives ${show(results)} for exactly ${show(inputs)}, the input and the answer at ${first.place ?? ''}.`;
      return [hintAt(file, index, 'test_input_branch', message)];
    });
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
  // A list is often compared as text: values.join() === '1,2,3'.
  const spelled = inputs.flatMap((value) =>
    /^"\[?-?[\d.]+(?:, ?-?[\d.]+)+\]?$/.test(value) ? (value.match(/-?[\d.]+/g) ?? []) : [value],
  );
  for (const test of tests) {
    const index = findExample(test, inputs, results) ?? findExample(test, spelled, results);
    if (index !== null) return `${oneLine(test.path)}:${index + 1}`;
  }
  return null;
}

function show(values: readonly string[]): string {
  return truncate(
    oneLine(values.map((value) => (value.startsWith('"') ? `${value}"` : value)).join(', ')),
    60,
  );
}
