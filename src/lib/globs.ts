import { braceExpand, Minimatch } from 'minimatch';

export type PathTest = (path: string) => boolean;

export const GLOB_OPTIONS = { dot: true, nocomment: true, nonegate: true };
const WILDCARD = /[*?[{(]/;
/** One search for all texts at once is worth compiling only for more paths than this. */
const FEW_PATHS = 50;

/** `./tests/`, `/tests` and `tests` are one pattern. */
export function tidyPattern(pattern: string): string {
  return pattern
    .trim()
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}

/** Text that every path matching a glob without braces must contain, or ''. */
function requiredText(glob: string): string {
  if (/\.\.|\/\//.test(glob)) return '';
  const plain = glob.replace(/.?[[(\\].*/s, '');
  const runs = plain.split(/[*?]/).map((run) => run.replace(/^\/+|\/+$/g, ''));
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
}

function compilePattern(pattern: string): PathTest {
  const tidy = tidyPattern(pattern);
  const stem = stemOf(pattern);
  if (stem === '' || stem === '**') return () => true;
  // Every pattern is also tried literally, because `app/[id]` may be a real folder's name.
  const isLiterally: PathTest = (path) => path === stem || path.startsWith(`${stem}/`);
  if (!WILDCARD.test(stem)) return isLiterally;
  const anchored = pattern.trim().replace(/\/$/, '').includes('/') ? tidy : `**/${tidy}`;
  const itself = new Minimatch(anchored, GLOB_OPTIONS);
  // A final `*` names what is directly in a folder, not all that is below it.
  if (/\/\*\*?$/.test(tidy)) return (path) => itself.match(path) || isLiterally(path);
  const below = new Minimatch(`${anchored}/**`, GLOB_OPTIONS);
  return (path) => itself.match(path) || below.match(path) || isLiterally(path);
}

function stemOf(pattern: string): string {
  return tidyPattern(pattern).replace(/\/\*\*$/, '');
}

/** Compiles a test at its first use, since a plan makes many that a small change never needs. */
function lazily(compile: () => PathTest): PathTest {
  let compiled: PathTest | undefined;
  return (path) => (compiled ??= compile())(path);
}

/** Matches `/` paths from the repository's root. A pattern that names a folder covers it. */
export function matchAny(patterns: readonly string[]): PathTest {
  return lazily(() => compilePatterns(patterns));
}

/** Texts of which each path that matches the glob contains at least one. */
function requiredTexts(glob: string): string[] {
  // Expanding is slow, and a final list of extensions would multiply the texts for little gain.
  const loose = glob.replace(/(?<=[\w}]\.)\{[\w,]+\}$/, '');
  return (loose.includes('{') ? braceExpand(loose) : [loose]).map(requiredText);
}

function compilePatterns(patterns: readonly string[]): PathTest {
  // Minimatch is slow to compile and to run, so a substring search rules out most paths first.
  const tests = patterns.map((pattern) => {
    const stem = stemOf(pattern);
    const required = [stem, ...requiredTexts(stem)];
    const matchesFully = lazily(() => compilePattern(pattern));
    const matches: PathTest = (path) =>
      required.some((text) => path.includes(text)) && matchesFully(path);
    return { required, matches };
  });
  const mayMatch = lazily(() => {
    const texts = tests.flatMap(({ required }) => required);
    const search = new RegExp(texts.map((text) => text.replace(/\W/g, '\\$&')).join('|'));
    return (path) => search.test(path);
  });
  let asked = 0;
  return (path) =>
    (++asked <= FEW_PATHS || mayMatch(path)) && tests.some(({ matches }) => matches(path));
}

/** Normalises case and Unicode form. Names with the same result are one file on macOS (APFS). */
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
