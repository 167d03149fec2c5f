import { posix } from 'node:path';
import { FILE_RULES, fileRulesOf, inAnyLanguage } from '../files/paths.js';
import { usesFramework } from '../files/test-support.js';
import { OTHER_TEST_GLOBS } from '../languages/shared/file-names.js';
import {
  looksLikeTest,
  OTHERS_CODE,
  type Project,
  testGlobOf,
} from '../languages/shared/starter.js';
import { groupBy } from '../lib/collections.js';
import { matchAny, parentFolders } from '../lib/globs.js';

const ALWAYS_TESTS = /^(__(tests?|snapshots|mocks|fixtures)__|testdata)$/;
const MAYBE_TESTS = /^(specs?|e2e)$/;
const DATA_FOLDER = /^((test[-_]?)?fixtures|snapshots|golden|test[-_]data)$/;
const MANY = 3;
const NAMINGS = [...FILE_RULES, { testGlobs: OTHER_TEST_GLOBS }];
const TEST_GLOBS = NAMINGS.flatMap(({ testGlobs }) => testGlobs);

const namePattern = (path: string): string | undefined => testGlobOf(path, TEST_GLOBS);
const isManifest = inAnyLanguage(({ packageManifest }) => packageManifest);
const isInSourceSet = inAnyLanguage(({ sourceSets }) => sourceSets?.code);
const isTestFolderName = inAnyLanguage(
  ({ sourceSets }) => sourceSets?.testFolders,
  /^((unit|integration|e2e)[-_]?)?tests?$/,
);

export const isTestName = (path: string): boolean => namePattern(path) !== undefined;

/** Whether a path lies in a project that is only shown, or that tests use as their input. */
export function isSample(path: string): boolean {
  return (
    OTHERS_CODE.test(path) ||
    /(^|\/)(examples?|samples?|docs?|(__)?fixtures?(__)?|testdata|templates?)\//.test(path)
  );
}

function findTestFolders(files: readonly string[], tests: ReadonlySet<string>): Set<string> {
  const foldersOf = (paths: readonly string[]): Set<string> =>
    new Set(paths.flatMap(parentFolders));
  const homesOf = (paths: readonly string[]): Set<string> =>
    new Set(paths.map((path) => posix.dirname(path)));
  const roots = homesOf(files.filter((path) => isManifest(posix.basename(path)))).add('.');
  const [withTests, besideTests] = [foldersOf([...tests]), homesOf([...tests])];
  const withCode = foldersOf(files.filter(fileRulesOf));
  const packages = homesOf(
    files.filter((path) => fileRulesOf(path)?.folderIsPackage && !tests.has(path)),
  );
  const sourceSets = foldersOf(files.filter(isInSourceSet));

  const holdsOnlyTests = (folder: string): boolean => {
    const [parent, name] = [posix.dirname(folder), posix.basename(folder)];
    if (ALWAYS_TESTS.test(name)) return true;
    if (/(^|\/)src\/main\//.test(folder)) return false;
    if (DATA_FOLDER.test(name)) {
      return (
        !withCode.has(folder) &&
        (name.startsWith('test') ||
          besideTests.has(parent) ||
          (parent === '.' && name === 'fixtures'))
      );
    }
    if (MAYBE_TESTS.test(name))
      return roots.has(parent) && withTests.has(folder) && !packages.has(folder);
    if (!isTestFolderName(name)) return false;
    if (roots.has(parent) || (posix.basename(parent) === 'src' && sourceSets.has(folder)))
      return true;
    return (
      !packages.has(folder) &&
      (withTests.has(folder) || (name === 'tests' && posix.basename(parent) === 'src'))
    );
  };
  return new Set([...foldersOf(files)].filter(holdsOnlyTests));
}

/** Patterns for a folder or a file and for its like in other packages, in order of preference. */
function widerGlobs(glob: string): string[] {
  const [, place = '', below = ''] = /^([^*]+?)(\/\*\*)?$/.exec(glob) ?? [];
  const parts = place.split('/');
  const [top, name] = [parts[0], parts.at(-1)];
  if (!place) return [];
  return [
    ...(parts.at(-2) === 'src' ? [`**/src/${name}`] : []),
    `**/${name}`,
    ...(parts.length > 2
      ? [`${top}/**/${name}`, [...parts.slice(0, -2), '*', name].join('/')]
      : []),
  ].map((each) => each + below);
}

/** Puts one pattern in the place of several like paths, if it matches none of the `others`. */
function widen(
  found: ReadonlyMap<string, string[]>,
  others: readonly string[],
): Map<string, string[]> {
  const counts = groupBy([...found.keys()].flatMap(widerGlobs), (glob) => glob);
  const fitting = new Set(
    [...counts].flatMap(([glob, { length }]) =>
      length >= MANY && !others.some(matchAny([glob])) ? glob : [],
    ),
  );
  const groups = groupBy(found, ([glob]) => widerGlobs(glob).find((it) => fitting.has(it)) ?? glob);
  return new Map([...groups].map(([glob, group]) => [glob, group.flatMap(([, paths]) => paths)]));
}

/** Globs that together cover the tests and their data, each with the files that it is for. */
export function findTestPaths(project: Project): Map<string, string[]> {
  const files = project.files.filter((path) => !OTHERS_CODE.test(path));
  const tests = new Set(
    files.filter((path) => NAMINGS.some((rules) => looksLikeTest(path, project, rules))),
  );
  const folders = findTestFolders(files, tests);
  const folderOf = (path: string): string | undefined =>
    parentFolders(path).find((folder) => folders.has(folder));
  const alsoSource = new Set(
    files.filter((path) => !tests.has(path) && !folderOf(path)).map(namePattern),
  );

  const globOf = (path: string): string | undefined => {
    const folder = folderOf(path);
    if (folder) {
      const name = posix.basename(folder);
      return ALWAYS_TESTS.test(name) ? `**/${name}/**` : `${folder}/**`;
    }
    if (!tests.has(path)) return undefined;
    const pattern = namePattern(path);
    // A pattern with no wildcard, such as **/test.js, could later match source, so the path is used.
    return alsoSource.has(pattern) || !pattern?.slice(3).includes('*') ? path : pattern;
  };
  const found = new Map<string, string[]>();
  for (const path of files) {
    const glob = globOf(path);
    if (glob !== undefined && !found.get(glob)?.push(path)) found.set(glob, [path]);
  }
  // A generator leaves a test file or folder in each new package, with no test in it yet.
  const isStub = (path: string): boolean =>
    project.read(path).trim() === '' || usesFramework(path, project.read(path));
  const others = files.filter(
    (path) =>
      !globOf(path) && /test|spec|e2e|fixtures|snapshots|golden/i.test(path) && !isStub(path),
  );
  return widen(found, others);
}
