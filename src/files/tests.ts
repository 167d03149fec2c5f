// Which files tests come from, and how near they are to a change.
import type { FileVersion } from '../model/tree.js';
import type { DeclaredTest } from '../syntax/test-outline.js';
import { FILE_RULES, moduleOf, stemOf } from './paths.js';

/** The file that a test came from: itself, or the source that it was compiled from. */
export function sourceOf(
  file: string,
  files: ReadonlyMap<string, FileVersion>,
): string | undefined {
  if (files.has(file)) return file;
  const compiled = FILE_RULES.find((rules) => rules.compiled?.output.test(file))?.compiled;
  if (!compiled) return undefined;
  const sources = [...files.keys()].filter(
    (path) => compiled.source.test(path) && stemOf(path) === stemOf(file),
  );
  return sources.length === 1 ? sources[0] : undefined;
}

const SNAPSHOTS = FILE_RULES.flatMap(({ snapshots = [] }) => snapshots);

/** The test file whose expectations a snapshot file holds. Any other file has none. */
export function testOfSnapshot(path: string): string | undefined {
  const rewrite = SNAPSHOTS.find(([pattern]) => pattern.test(path));
  return rewrite && path.replace(...rewrite);
}

/** Whether a path is named as one that holds the output which tests expect. */
export const isExpectedPath = (path: string): boolean =>
  /golden|snap(shots?)?(\b|_)|expected|approved/i.test(path);

/** What ties a test file to a change. Each tie outweighs all the weaker ones together. */
export const NEARNESS = { fixed: 8, edited: 4, sameName: 2, mentions: 1 } as const;

interface Ties {
  /** The changed files that a test may be named after, or may mention. */
  readonly sources: readonly string[];
  readonly edited?: readonly string[];
  /** The files of the tests that the change turned green. */
  readonly fixed?: readonly string[];
}

/** Scores a test file by how likely it is to run the change. Its text is optional, being slow to read. */
export function nearnessTo(ties: Ties): (file: string, text?: string) => number {
  const names = [...new Set(ties.sources.flatMap((path) => [stemOf(path), moduleOf(path)]))].filter(
    (name) => name !== '' && name !== '.',
  );
  const [edited, fixed] = [new Set(ties.edited), new Set(ties.fixed)];
  return (file, text = '') => {
    const stem = stemOf(file);
    const isMentioned = (name: string): boolean =>
      name.length > 1 && (file.includes(name) || text.includes(name));
    return (
      NEARNESS.fixed * Number(fixed.has(file)) +
      NEARNESS.edited * Number(edited.has(file)) +
      NEARNESS.sameName * Number(names.some((name) => stem.includes(name))) +
      NEARNESS.mentions * Number(names.some(isMentioned))
    );
  };
}

/** Whether `name` stands in an id as a whole part: a class, a title, or a test before its parameters. */
function holdsPart(id: string, name: string): boolean {
  for (let at = id.indexOf(name); at !== -1 && name; at = id.indexOf(name, at + 1)) {
    const [before, after] = [id.slice(0, at), id.slice(at + name.length)];
    const startsPart = before === '' || ['::', '.', ' > '].some((mark) => before.endsWith(mark));
    if (startsPart && /^($|::|[./[]| [>#([])/.test(after)) return true;
  }
  return false;
}

/** Whether a reported id can be that of a declared test. A computed name can be any. */
export function canBeIdOf(id: string, { name, suites }: DeclaredTest): boolean {
  return [name, ...suites].every((part) => part === null || holdsPart(id, part));
}

/** The last part of a test's id, without its parameters, as its file most likely spells it. */
export function titleOf(id: string): string {
  const title =
    id
      .replace(/\[.*\]$/, '')
      .split(/::| > /)
      .at(-1) ?? id;
  return title.includes(' ') ? title : (title.split(/[./#]/).at(-1) ?? title);
}
