import { posix } from 'node:path';
import type { FileVersion } from '../model/tree.js';
import type { DeclaredTest } from '../syntax/test-outline.js';

/** These files are only type-checked, so no statement in them ever runs. */
export const TYPE_TEST = /\.(tst|(test|spec)-d)\.[cm]?tsx?$/;

export const TEST_FOLDER =
  /(^|\/)(tests?|specs?|e2e|testdata|__(tests|mocks|fixtures|snapshots)__)\//;
const TEST_NAME =
  /(^|\/)(test_[^/]*|tests?|conftest)\.(py|[cm]?[jt]s|rs)$|[._-](test|spec|test-d|tst)s?\.\w+$/;

/** Whether a path is named as tests and their helpers usually are. */
export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || TEST_NAME.test(path);

export const stemOf = (path: string): string => posix.basename(path).replace(/\.[^.]*$/, '');

/** The file that a test came from: itself, or the source that it was compiled from. */
export function sourceOf(
  file: string,
  files: ReadonlyMap<string, FileVersion>,
): string | undefined {
  if (files.has(file)) return file;
  if (!/\.[cm]?js$/.test(file)) return undefined;
  const sources = [...files.keys()].filter(
    (path) => /\.[cm]?tsx?$/.test(path) && stemOf(path) === stemOf(file),
  );
  return sources.length === 1 ? sources[0] : undefined;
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
