import { Minimatch } from 'minimatch';

export type PathTest = (path: string) => boolean;

const OPTIONS = { dot: true, nocomment: true, nonegate: true };
const WILDCARD = /[*?[{(]/;

/** `./tests/`, `/tests` and `tests` are one pattern. */
export function tidyPattern(pattern: string): string {
  return pattern
    .trim()
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}

function compilePattern(pattern: string): PathTest {
  const tidy = tidyPattern(pattern);
  const stem = tidy.replace(/\/\*\*$/, '');
  if (stem === '' || stem === '**') return () => true;
  // Also tried for wildcard patterns: `app/[id]` is a real folder's name in some frameworks.
  const isLiterally: PathTest = (path) => path === stem || path.startsWith(`${stem}/`);
  if (!WILDCARD.test(stem)) return isLiterally;
  const anchored = pattern.trim().replace(/\/$/, '').includes('/') ? tidy : `**/${tidy}`;
  const itself = new Minimatch(anchored, OPTIONS);
  // A final `*` names what is directly in a folder, not all that is below it.
  if (/\/\*\*?$/.test(tidy)) return (path) => itself.match(path) || isLiterally(path);
  const below = new Minimatch(`${anchored}/**`, OPTIONS);
  return (path) => itself.match(path) || below.match(path) || isLiterally(path);
}

/** Matches `/` paths from the repository's root. A pattern that names a folder covers it. */
export function matchAny(patterns: readonly string[]): PathTest {
  const tests = patterns.map(compilePattern);
  return (path) => tests.some((test) => test(path));
}

/** Names that fold to the same text are one file on APFS. */
export function foldName(name: string): string {
  return name.normalize('NFD').toUpperCase().toLowerCase().normalize('NFD');
}

export function matchAnyFolded(patterns: readonly string[]): PathTest {
  const test = matchAny(patterns.map(foldName));
  return (path) => test(foldName(path));
}

/** `a/b/c` gives `a` and `a/b`. */
export function parentFolders(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
    folders.push(path.slice(0, end));
  }
  return folders;
}
