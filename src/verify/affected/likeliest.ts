// Guesses which test files are likeliest to fail. This decides only their order.
import { isProse } from '../../files/paths.js';
import { NEARNESS, nearnessTo } from '../../files/tests.js';
import { readEdits, readFiles } from '../../files/trees.js';
import type { Change } from '../../execute/change.js';
import type { FileChange } from '../../model/tree.js';
import type { Known } from './record.js';

/** Beside the edited and the red, the first batch holds at most this share of the reached files. */
const LIKELY_SHARE = 0.1;
const MOST_EDITS = 20;
const MOST_NAMES = 200;
const MOST_SEARCHED = 2000;

const indentOf = (line: string): number => line.search(/\S/);

/** The names in the new lines of a file, and in the heads of the blocks that those lie in. */
export function namesNear(before: string, after: string): string[] {
  const [old, lines] = [new Set(before.split('\n')), after.split('\n')];
  const near: string[] = [];
  let depth = 0;
  for (const line of lines.reverse()) {
    // A line that closes a bracket is the end of a head, whose start has the name.
    if (!/^\s*[^\s)\]}]/.test(line)) continue;
    const isNew = !old.has(line);
    if (!isNew && indentOf(line) >= depth) continue;
    near.push(line);
    depth = indentOf(line);
  }
  return near.flatMap((line) => line.match(/[A-Za-z_]\w{3,}/g) ?? []);
}

/** From 0 to 1 for each test file. A name counts for more, the fewer files use it. */
async function scoreByNames(
  change: Change,
  sources: ReadonlySet<string>,
  reached: readonly string[],
): Promise<Map<string, number>> {
  const edits = change.snapshot.changes.filter(({ path }) => sources.has(path));
  const edited = await readEdits(change, edits.slice(0, MOST_EDITS));
  const names = new Set(edited.flatMap(({ before, after }) => namesNear(before, after)));
  const searched = names.size > 0 ? reached.slice(0, MOST_SEARCHED) : [];
  const texts = [...(await readFiles(change.trees, change.plan.submitted, searched))];
  const scores = new Map<string, number>();
  for (const name of [...names].slice(0, MOST_NAMES)) {
    const users = texts.filter(([, text]) => text.includes(name));
    for (const [file] of users) scores.set(file, (scores.get(file) ?? 0) + 1 / users.length);
  }
  const best = Math.max(...scores.values());
  return new Map([...scores].map(([file, score]) => [file, score / best]));
}

/** Those of the reached files that are worth a run of their own, ahead of the others. */
export async function findLikeliest(
  change: Change,
  { red, reads }: Known,
  edits: readonly FileChange[],
  reached: readonly string[],
): Promise<string[]> {
  const edited = edits.map(({ path }) => path);
  const sources = edited.filter((path) => !isProse(path) && !reached.includes(path));
  const nearness = nearnessTo({ sources, edited, fixed: red === 'all' ? [] : red });
  const byNames = await scoreByNames(change, new Set(sources), reached);
  const scoreOf = (file: string): number => {
    const usesEdit = edited.some((path) => reads.links.get(file)?.has(path));
    const guess = nearness(file) + Number(usesEdit) + (byNames.get(file) ?? 0);
    return nearness(file) >= NEARNESS.edited ? Infinity : guess;
  };
  return reached
    .map((file) => ({ file, score: scoreOf(file) }))
    .sort((a, b) => b.score - a.score || 0)
    .filter(
      ({ score }, at) => score === Infinity || (score > 0 && at < reached.length * LIKELY_SHARE),
    )
    .map(({ file }) => file);
}
