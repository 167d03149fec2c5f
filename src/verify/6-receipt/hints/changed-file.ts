import { diffHunks } from '../../../lib/line-diff.js';
import { languageOf, scan, squeeze, type Language, type Line } from './source.js';

export interface Edit {
  readonly path: string;
  /** Empty when the file is absent. */
  readonly before: string;
  readonly after: string;
}

export interface ChangedFile extends Edit {
  readonly language: Language;
  readonly lines: readonly Line[];
  readonly oldLines: readonly Line[];
  /** Indexes of the lines of product code that are new: not moved, re-indented or inline tests. */
  readonly added: ReadonlySet<number>;
}

export interface Hint {
  code: string;
  path: string;
  line: number;
  message: string;
}

const NOT_OURS =
  /(?:^|\/)(?:node_modules|vendor|vendored|third_party|dist|target|generated|docs?|examples?|bench(?:es|marks?)?|\.[^/]+)\//;
export const TEST_CODE =
  /(?:^|\/)(?:tests?|specs?|__\w+__|testdata|testing|test[-_]?(?:utils?|helpers?|support)|fixtures|e2e)(?:\/|\.\w+$)|(?:^|\/)(?:test_[^/]*|conftest\.py|setupTests\.\w+)$|[._-](?:test|spec)s?(?:-d)?\.\w+$|Tests?\.\w+$/i;
const NOT_PRODUCT =
  /\.(?:min|d|pb|gen|generated|config|conf|setup)\.\w+$|_pb2\.py$|(?:^|\/)(?:\.[^/]+|setup\.py|noxfile\.py|gulpfile\.\w+)$/;
const GENERATED = /@generated|(?:auto-?|code )generated|do not edit/i;

export function isOurs(path: string): boolean {
  return !NOT_OURS.test(path);
}

/** The edits to hand-written product code. */
export function changedFiles(edits: readonly Edit[]): ChangedFile[] {
  const removed = new Map<string, number>();
  const files = edits.flatMap((edit) => {
    const language = languageOf(edit.path);
    if (!language || !isProduct(edit)) return [];
    const lines = scan(edit.after, language);
    const old = scan(edit.before, language);
    const changes = changedLines(edit);
    for (const index of changes.removed) {
      const key = squeeze(old[index]?.code ?? '');
      removed.set(key, (removed.get(key) ?? 0) + 1);
    }
    return [{ ...edit, language, lines, oldLines: old, candidates: changes.added }];
  });
  return files.map(({ candidates, ...file }) => {
    const inTests = file.language === 'rust' ? rustTestLines(file.lines) : new Set<number>();
    const added = candidates.filter((index) => {
      const key = squeeze(file.lines[index]?.code ?? '');
      const moves = removed.get(key) ?? 0;
      if (moves > 0) removed.set(key, moves - 1);
      return key !== '' && moves === 0 && !inTests.has(index);
    });
    return { ...file, added: new Set(added) };
  });
}

function isProduct({ path, before, after }: Edit): boolean {
  // "latest.py" and "contest.js" are product code.
  const isTest =
    TEST_CODE.test(path) && !/(?:^|\/)[a-z]*(?:la|con|at|pro|grea|fas|shor)tests?\.\w+$/.test(path);
  // A header that the change itself puts on an old file does not excuse it.
  const isGenerated = GENERATED.test((before || after).slice(0, 400));
  return isOurs(path) && !isTest && !NOT_PRODUCT.test(path) && !isGenerated;
}

function changedLines({ before, after }: Edit): { added: number[]; removed: number[] } {
  const added: number[] = [];
  const removed: number[] = [];
  for (const hunk of diffHunks(before, after, 0)) {
    let oldIndex = hunk.oldStart - 1;
    let newIndex = hunk.newStart - 1;
    for (const line of hunk.lines) {
      if (line.startsWith('+')) added.push(newIndex++);
      if (line.startsWith('-')) removed.push(oldIndex++);
    }
  }
  return { added, removed };
}

/** The lines of `#[cfg(test)]` modules and `#[test]` functions. */
export function rustTestLines(lines: readonly Line[]): Set<number> {
  const inside = new Set<number>();
  let depth: number | null = null;
  for (const [index, { bare }] of lines.entries()) {
    if (depth === null && /#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)/.test(bare)) depth = 0;
    if (depth === null) continue;
    inside.add(index);
    depth += bare.split('{').length - bare.split('}').length;
    if (depth <= 0 && /[};]$/.test(bare)) depth = null;
  }
  return inside;
}

/** A construct that the file already had as often was only edited. */
export function isNewIn(
  { lines, oldLines }: ChangedFile,
  holds: (line: Line, index: number, all: readonly Line[]) => boolean,
): boolean {
  return lines.filter(holds).length > oldLines.filter(holds).length;
}

export function hintAt(file: Edit, index: number, code: string, message: string): Hint {
  return { code, path: file.path, line: index + 1, message };
}
