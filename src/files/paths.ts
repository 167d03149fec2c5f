// What a path says by itself. The names that are usual in every language are here, and each
// language adds its own. A change chooses its own names, so `roles.ts` decides when they count.
import { posix } from 'node:path';
import { RULES_FOLDER } from '../config/schema.js';
import { isDependencyFile } from '../languages/dependencies.js';
import type { Certainty, FileRules } from '../languages/file-rules.js';
import { COMPANIONS, OTHER_CODE, OTHER_MANIFESTS } from '../languages/shared/file-names.js';
import type { Language } from '../languages/language.js';
import { anyOf, LANGUAGES } from '../languages/table.js';
import { groupBy } from '../lib/collections.js';
import { matchAnyFolded, parentFolders, type PathTest } from '../lib/globs.js';

export const FILE_RULES: readonly FileRules[] = LANGUAGES.map(({ files }) => files);

/** The rules of the language that a file of code is written in. */
export function fileRulesOf(path: string): FileRules | undefined {
  return FILE_RULES.find(({ source }) => source.test(path));
}

/** The language of a file of code, or of the code in a component or a template. */
export function languageOfCode(path: string): Language | undefined {
  const plain = COMPANIONS.reduce((it, rewrite) => it.replace(...rewrite), path);
  return LANGUAGES.find(({ files }) => files.source.test(plain));
}

/** Matches what any language's pattern matches, and what the `usual` patterns do. */
export function inAnyLanguage(
  patternOf: (rules: FileRules) => RegExp | undefined,
  ...usual: RegExp[]
): PathTest {
  const patterns = [...usual, ...FILE_RULES.flatMap((rules) => patternOf(rules) ?? [])];
  return (path) => patterns.some((pattern) => pattern.test(path));
}

const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|testdata|__(tests|mocks|fixtures|snapshots)__)\//;
const TOOLING_FOLDER = /(^|\/)(docs?|examples?|bench(es|marks?)?|fuzz|\.[^/]+)\//;

export const isInTestFolder: PathTest = (path) => TEST_FOLDER.test(path);
export const isInToolingFolder: PathTest = (path) => TOOLING_FOLDER.test(path);

/** Whether a file is named as one that holds tests or their snapshots, and not as a helper or a config. */
export const holdsTests = inAnyLanguage(
  ({ testsByFolder }) => testsByFolder,
  /(^|\/)test_[^/]*$|[._-](test|spec)s?\.\w+(\.snap)?$|Tests?\.\w+$/,
);

const isSupport: PathTest = (path) =>
  /(^|\/)(__\w+__\/|(tests?|specs?|testdata|testing|test[-_]?(utils?|helpers?|support)|fixtures|e2e)(\/|\.\w+$))|[._-](test|spec)s?(-d)?\.\w+$/i.test(
    path,
  );
const namedAs = (certainty: Certainty, ...usual: RegExp[]): PathTest =>
  inAnyLanguage(({ tests }) => tests?.[certainty], ...usual);
const sure = [namedAs('sure', /(^|\/)(testdata|__(tests|mocks|fixtures|snapshots)__)\//)];
const likely = [...sure, namedAs('likely', TEST_FOLDER, /[._-](test|spec)s?\.\w+$/)];
const possible = [...likely, holdsTests, namedAs('possible', /Specs?\.\w+$/), isSupport];

/** Whether a file is named as a test, or as a test's helper or data, with at least this certainty. */
export function isTestPath(path: string, certainty: Certainty = 'likely'): boolean {
  return { sure, likely, possible }[certainty].some((isNamed) => isNamed(path));
}

export const isTypeTest = inAnyLanguage(({ typeTests }) => typeTests);
export const isDeclarations = inAnyLanguage(({ declarations }) => declarations);

export const isGeneratedPath = inAnyLanguage(
  ({ generated }) => generated,
  /(^|\/)(_?vendor|third_party|dist|generated|__generated__)\/|[._]gen(erated)?\.\w+$/,
);

/** Named as tooling is at the top of a package. */
export const isConfigName = inAnyLanguage(({ config }) => config, /(^|\/)\.[^/]+$/);

const isToolName = inAnyLanguage(({ tooling }) => tooling);
export const isToolingName: PathTest = (path) => isToolName(path) || isDeclarations(path);

/** Code that serves the project's developers, and that tests are not expected to run. */
export const isToolingPath: PathTest = (path) =>
  isInToolingFolder(path) || isConfigName(path) || isToolingName(path);

export const isCodePath = inAnyLanguage(({ source }) => source, OTHER_CODE);

export const isRulesPath: PathTest = matchAnyFolded([RULES_FOLDER]);

export const isManifestName = inAnyLanguage(
  ({ packageManifest }) => packageManifest,
  OTHER_MANIFESTS,
);

/** Whether a file says how the project is built, or what it depends on. */
export const isManifest: PathTest = (path) =>
  isDependencyFile(path) || isManifestName(posix.basename(path));

/** Gives, for a file of code, its language's manifests in the nearest folder of `paths` that has one. */
export function nearestManifestsIn(paths: readonly string[]): (path: string) => string[] {
  const manifestsIn = groupBy(
    paths.filter((path) => isManifestName(posix.basename(path))),
    (path) => posix.dirname(path),
  );
  return (path) => {
    const own = languageOfCode(path)?.files.packageManifest;
    const ownIn = (folder: string): string[] =>
      (manifestsIn.get(folder) ?? []).filter((it) => own?.test(posix.basename(it)));
    return ['.', ...parentFolders(path)].map(ownIn).findLast((found) => found.length > 0) ?? [];
  };
}

export const isProse: PathTest = (path) =>
  /\.(md|mdx|rst|txt|adoc)$/i.test(path) && !isManifest(path);

export const stemOf = (path: string): string => posix.basename(path).replace(/\.[^.]*$/, '');

const isIndexName = inAnyLanguage(({ indexFile }) => indexFile);

/** The last part of the name that a file is imported by. */
export function moduleOf(path: string): string {
  return isIndexName(posix.basename(path)) ? posix.basename(posix.dirname(path)) : stemOf(path);
}

/** Matches a line that may skip a test, or expect it to fail. */
export const SKIP = new RegExp(
  anyOf(({ files }) => files.skips, /skip/),
  'i',
);
