// The projects of a repository, and their tests. A project is the code of one language below one manifest.
import { posix } from 'node:path';
import { DECLARES_TEST_FUNCTION, DECLARES_TESTS } from '../languages/shared/file-names.js';
import { escapeRegExp } from '../lib/text.js';
import {
  fileRulesOf,
  holdsTests,
  isCodePath,
  isGeneratedPath,
  isInTestFolder,
  isInToolingFolder,
  isTestPath,
  languageOfCode,
  moduleOf,
  nearestManifestsIn,
} from './paths.js';
import { isScript, usesFramework } from './test-support.js';

const MOST_READ = 200;
const FIXTURES = /(^|\/)(fixtures?|__fixtures__|testdata|templates?)\//;

/** A language that has no folder here goes by its extension. */
export const languageNameOf = (path: string): string =>
  languageOfCode(path)?.name ?? posix.extname(path);

/** A language that tells its test files by their folder has its other tests in the source. */
export const mayBeTest = (path: string): boolean =>
  isCodePath(path) &&
  (holdsTests(path) || isTestPath(path) || !!fileRulesOf(path)?.testsByFolder) &&
  !FIXTURES.test(path) &&
  !isGeneratedPath(path) &&
  (isInTestFolder(path) || !isInToolingFolder(path));

/** A name alone is not enough: `openapi-spec` and `SpeedTest` may be source, and `run-tests` a script. */
function isTest(path: string, text: string): boolean {
  if (!languageOfCode(path)) return holdsTests(path) && /\b(assert|expect|should)/i.test(text);
  const isNamed = holdsTests(path) && (isInTestFolder(path) || usesFramework(path, text));
  const declares = (holdsTests(path) || isTestPath(path)) && DECLARES_TESTS.test(text);
  return isNamed || declares || DECLARES_TEST_FUNCTION.test(text);
}

export interface Project {
  readonly language: string;
  readonly folder: string;
  readonly manifest: string | undefined;
}

export const keyOf = ({ language, folder }: Project): string => `${language} ${folder}`;

export function findProjects(paths: readonly string[]): (path: string) => Project {
  const manifestsOf = nearestManifestsIn(paths);
  return (path) => {
    const manifest = manifestsOf(path).at(-1);
    return { language: languageNameOf(path), folder: posix.dirname(manifest ?? '.'), manifest };
  };
}

/** The project's tests, by their texts. They may lie in a project of their own, which names this one. */
export async function readOwnTests(
  project: Project,
  sources: readonly string[],
  tests: ReadonlyMap<string, Project>,
  read: (paths: readonly string[]) => Promise<Map<string, string>>,
): Promise<Map<string, string>> {
  const name = posix.basename(project.manifest ?? '');
  const others = [...new Set([...tests.values()].flatMap(({ manifest }) => manifest ?? []))].filter(
    (manifest) => name !== '' && posix.basename(manifest) !== name,
  );
  const named = new RegExp(String.raw`[/\\]${escapeRegExp(name)}`);
  const users = [...(await read(others))].flatMap(([path, text]) => (named.test(text) ? path : []));
  const own = [...tests].flatMap(([path, { folder, manifest = '' }]) =>
    folder === project.folder || users.includes(manifest) ? path : [],
  );
  const namedFirst = own.sort((a, b) => Number(holdsTests(b)) - Number(holdsTests(a)));
  const texts = new Map(
    [...(await read(namedFirst.slice(0, MOST_READ)))].filter((it) => isTest(...it)),
  );
  // A loose file or a script is no part of a package, so only a test that names it is its own.
  const isInPackage = (path: string): boolean =>
    !!project.manifest && !isScript(posix.relative(project.folder, path));
  if (sources.some(isInPackage)) return texts;
  const modules = new RegExp(`\\b(${sources.map(moduleOf).map(escapeRegExp).join('|')})\\b`);
  return new Map([...texts].filter(([, text]) => modules.test(text)));
}
