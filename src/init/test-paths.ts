import { posix } from 'node:path';
import { parentFolders } from '../lib/globs.js';
import type { Project } from './project.js';

const ALWAYS_TESTS = /^(__(tests?|snapshots|mocks|fixtures)__|testdata)$/;
const TEST_FOLDER =
  /^((unit|integration|e2e)[-_]?)?tests?$|^(testFixtures|(integration|android)Test)$/;
const MAYBE_TESTS = /^(specs?|e2e)$/;
const DATA_FOLDER = /^((test[-_]?)?fixtures|snapshots|golden|test[-_]data)$/;
const MANIFEST =
  /^(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|Gemfile|composer\.json|CMakeLists\.txt|pom\.xml|build\.gradle(\.kts)?)$/;
const CODE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|php|c|cc|cpp)$/;
const OTHERS_CODE =
  /(^|\/)(node_modules|vendor|third[-_]party|site-packages|\.countercheck|\.github)\//;

const DECLARES_TESTS =
  /^[ \t]*(await )?((\w+\.)?(describe|it|test)(\.\w+)*\(\s*['"`]|assert[.(]|@Test\b|(public )?function test|#\[Test\])/m;

/** Each pair turns a test file's name into a glob: `cart.test.js` gives `*.test.js`. */
const TEST_NAME_GLOBS: readonly (readonly [RegExp, string])[] = [
  [/[._-](test|spec|test-d|tst)\.[cm]?[jt]sx?$/, '*$&'],
  [/(?<=\w)(Spec\.[cm]?[jt]s|Test\.(php|java|kt))$/, '*$&'],
  [/_(test\.(go|py|rb|sh|c|cc|cpp)|spec\.rb)$|\.(snap|bats)$/, '*$&'],
  [/^(test_).*(\.(?:py|rb|sh|c|cc|cpp))$/, '$1*$2'],
  [/^(tests?\.([cm]?[jt]s|py|sh|c)|tests\.rs)$/, '$&'],
];

function namePattern(path: string): string | undefined {
  for (const [name, shape] of TEST_NAME_GLOBS) {
    const found = name.exec(posix.basename(path))?.[0];
    if (found) return `**/${found.replace(name, shape)}`;
  }
  return undefined;
}

export function isTestName(path: string): boolean {
  return !OTHERS_CODE.test(path) && namePattern(path) !== undefined;
}

/** Whether a path lies in a project that is only shown, or that tests use as their input. */
export function isSample(path: string): boolean {
  return (
    OTHERS_CODE.test(path) ||
    /(^|\/)(examples?|samples?|docs?|(__)?fixtures?(__)?|testdata|templates?)\//.test(path)
  );
}

/** The name is not enough: `test_utils.py` is often part of the product. */
export function isPythonTest(path: string, project: Project): boolean {
  return (
    path.endsWith('.py') && isTestName(path) && /^[ \t]*(async )?def test/m.test(project.read(path))
  );
}

function looksLikeTest(path: string, project: Project): boolean {
  if (path.endsWith('.py')) return isPythonTest(path, project);
  // `commands/test.ts` and `openapi-spec.ts` are source.
  const isDoubtful = /(\/tests?|[_-](test|spec)|Spec)\.[cm]?[jt]sx?$|Test\.\w+$/.test(path);
  return isTestName(path) && (!isDoubtful || DECLARES_TESTS.test(project.read(path)));
}

function findTestFolders(files: readonly string[], tests: ReadonlySet<string>): Set<string> {
  const foldersOf = (paths: readonly string[]): Set<string> =>
    new Set(paths.flatMap(parentFolders));
  const homesOf = (paths: readonly string[]): Set<string> =>
    new Set(paths.map((path) => posix.dirname(path)));
  const roots = homesOf(files.filter((path) => MANIFEST.test(posix.basename(path)))).add('.');
  const [withTests, besideTests] = [foldersOf([...tests]), homesOf([...tests])];
  const withCode = foldersOf(files.filter((path) => CODE.test(path)));
  const goPackages = homesOf(files.filter((path) => path.endsWith('.go') && !tests.has(path)));
  const withJvmCode = foldersOf(files.filter((path) => /\.(java|kt|scala|groovy)$/.test(path)));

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
      return roots.has(parent) && withTests.has(folder) && !goPackages.has(folder);
    if (!TEST_FOLDER.test(name)) return false;
    if (roots.has(parent) || (posix.basename(parent) === 'src' && withJvmCode.has(folder)))
      return true;
    return (
      !goPackages.has(folder) &&
      (withTests.has(folder) || (name === 'tests' && posix.basename(parent) === 'src'))
    );
  };
  return new Set([...foldersOf(files)].filter(holdsOnlyTests));
}

/** Globs that together cover the tests and their data, each with the files that it is for. */
export function findTestPaths(project: Project): Map<string, string[]> {
  const files = project.files.filter((path) => !OTHERS_CODE.test(path));
  const tests = new Set(files.filter((path) => looksLikeTest(path, project)));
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
  return found;
}
