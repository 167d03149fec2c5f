// Which changed files need proof. A change chooses its own names and headers, so those excuse a file
// only if the base had them or they leave no doubt, and never if the product imports the file.
import { posix } from 'node:path';
import type { Change } from '../execute/change.js';
import { languageOf, outlineTests } from '../languages/parse.js';
import { matchAny, parentFolders, type PathTest } from '../lib/globs.js';
import type { FileChange } from '../model/tree.js';
import { findMoves } from '../verify/change/moves.js';
import { isDependencyFile } from '../languages/dependencies.js';
import { findImported } from './importers.js';
import { isTestPath, sourceOf, TEST_FOLDER, TYPE_TEST } from './test-files.js';

/** `unread` is source in a language that proof does not read. */
export type Role = 'source' | 'unread' | 'test' | 'generated' | 'tooling' | 'ignored' | 'other';

const OTHER_CODE =
  /\.(c|cc|cpp|cxx|h|hh|hpp|cu|s|asm|m|mm|java|kts?|scala|groovy|clj[cs]?|cs|fs|vb|swift|rb|erb|php|pl|pm|lua|r|jl|dart|exs?|erl|hs|ml|nim|zig|sol|sh|bash|zsh|ps1|sql|py[xw]|vue|svelte|astro|coffee|es6|wasm|node|so|pyc)$/i;
const ASSET = /\.(json5?|ya?ml|s?css|less|svg|png|jpe?g|gif|webp|ico|woff2?)$/i;
const GENERATED_FOLDER =
  /(^|\/)(vendor|_vendor|third_party|node_modules|dist|generated|__generated__)\//;
const GENERATED_NAME = /(^|\/)_version\.py$|[._](min\.js|pb\.go|pb2\w*\.py|gen(erated)?\.\w+)$/;
const GENERATED_TEXT = /@generated|do not edit|auto-?generated|generated (by|from|file)/i;
const TOOLING_FOLDER = /(^|\/)(docs?|examples?|bench(es|marks?)?|fuzz|\.[^/]+)\//;
/** These are tooling only at the top of a package. */
const CONFIG_NAME = /(^|\/)(setup\.py|noxfile\.py|build\.rs|\.[^/]+|[^/]+\.config\.[cm]?[jt]sx?)$/;
const TOOLING_NAME = /\.((bench|stories)\.[cm]?[jt]sx?|d\.[cm]?ts)$/;
const SURE_TEST =
  /(^|\/)(testdata|__(tests|mocks|fixtures|snapshots)__)\/|(^|\/)((test_[^/]*|conftest)\.py|tests?\.rs)$|_test\.go$/;
/** Files like these may import tests and tools without making them part of the product. */
const SUPPORT =
  /(^|[/._-])(test(s|ing|utils?)?|mocks?|fixtures?|conf)([/._A-Z-])|[a-z]Tests?\.|^(scripts?|tools?)\/|^((gulp|Grunt|fab)file|runtests|tasks)\.\w+$/;

/** Code that serves the project's developers, and that tests are not expected to run. */
export const TOOLING = new RegExp(
  [TOOLING_FOLDER, CONFIG_NAME, TOOLING_NAME].map(({ source }) => source).join('|'),
);

export const isGeneratedPath: PathTest = (path) =>
  GENERATED_FOLDER.test(path) || GENERATED_NAME.test(path);

function hasGeneratedHeader(text = ''): boolean {
  const comments = text.slice(0, 1000).match(/^\s*(\/\/|\/?\*|#|""").*/gm) ?? [];
  return comments.some((line) => GENERATED_TEXT.test(line));
}

/** The role of each of these edits. `loaded` are the files that the runners took for tests. */
export async function findRoles(
  { plan, rules, snapshot, trees }: Change,
  edits: readonly FileChange[],
  loaded: readonly string[],
): Promise<Map<FileChange, Role>> {
  const files = await trees.list(plan.submitted);
  // Rust's tests share their files with the source, and so do Python's doctests.
  const testFiles = new Set(
    loaded.flatMap((file) =>
      /\.(rs|py)$/.test(file) && !isTestPath(file) ? [] : (sourceOf(file, files) ?? []),
    ),
  );
  const baseFolders = new Set(snapshot.basePaths.flatMap(parentFolders));
  const testFolders = new Set([...testFiles].flatMap(parentFolders));
  const packages = new Set([
    '.',
    ...[...files.keys()].filter(isDependencyFile).map((path) => posix.dirname(path)),
  ]);
  const topsPackage: PathTest = (path) => packages.has(posix.dirname(path));
  const isIgnored = matchAny(rules.file.proof.ignore);
  const mayBeCode = edits.filter(({ path }) => languageOf(path) ?? !posix.extname(path));
  const textOf = await trees.readTexts(mayBeCode.flatMap(({ before, after }) => [before, after]));
  const deleted = edits.filter(({ path, after }) => !after && !isIgnored(path));
  const moved = new Set(findMoves(deleted, edits).map(({ to }) => to));

  const isIn = (path: string, kind: RegExp, isSure: PathTest = () => false): boolean =>
    parentFolders(path).some(
      (folder) =>
        kind.test(`${posix.basename(folder)}/`) && (baseFolders.has(folder) || isSure(folder)),
    );

  async function isTest({ path, before, after }: FileChange): Promise<boolean> {
    if (plan.isProtected(path) || SURE_TEST.test(path) || TYPE_TEST.test(path)) return true;
    if (isIn(path, TEST_FOLDER, (folder) => topsPackage(folder) || testFolders.has(folder)))
      return true;
    const [isNamed, isLoaded] = [isTestPath(path), testFiles.has(path)];
    if (isNamed === isLoaded) return isNamed;
    if (!languageOf(path)) return isLoaded || !!before || !OTHER_CODE.test(path);
    const text = textOf(after ?? before) ?? '';
    const holdsSource = text.includes('import.meta.vitest');
    return !holdsSource && !!(await outlineTests(path, text))?.tests.length;
  }

  function roleOfCode({ path, after }: FileChange): Role {
    if (languageOf(path)) return 'source';
    const isScript = !posix.extname(path) && textOf(after)?.startsWith('#!');
    return isScript || OTHER_CODE.test(path) ? 'unread' : 'other';
  }

  async function roleByItself(edit: FileChange): Promise<Role> {
    const { path, before, after } = edit;
    if (await isTest(edit)) return 'test';
    if (isIgnored(path)) return 'ignored';
    if (before ? isGeneratedPath(path) : isIn(path, GENERATED_FOLDER)) return 'generated';
    const isConfig = CONFIG_NAME.test(path) && (!!before || topsPackage(path));
    if (isConfig || TOOLING_NAME.test(path) || isIn(path, TOOLING_FOLDER, topsPackage))
      return 'tooling';
    const keepsHeader = [before, after ?? before].every((it) => hasGeneratedHeader(textOf(it)));
    return languageOf(path) && keepsHeader ? 'generated' : roleOfCode(edit);
  }

  const roles = new Map<FileChange, Role>();
  for (const edit of edits) roles.set(edit, await roleByItself(edit));
  const roleAt = new Map([...roles].map(([{ path }, role]) => [path, role]));
  const isKnownTest: PathTest = (path) => plan.isProtected(path) || testFiles.has(path);
  const isProduct: PathTest = (path) =>
    !SUPPORT.test(path) &&
    (roleAt.has(path)
      ? roleAt.get(path) === 'source'
      : ![isKnownTest, isTestPath, isGeneratedPath, isIgnored].some((is) => is(path)) &&
        !TOOLING.test(path));

  const inDoubt = [...roles].flatMap(([edit, role]) => {
    const isBaseOwn = role === 'ignored' ? !moved.has(edit) : role === 'generated' && !!edit.before;
    const isSettled = isBaseOwn || role === 'source' || role === 'unread';
    return isSettled || !edit.after || ASSET.test(edit.path) || /\.d\.[cm]?ts$/.test(edit.path)
      ? []
      : edit;
  });
  // Most changes edit only source and tests, and for those the rest of the tree is not read.
  const needsTree = inDoubt.some(({ path }) => languageOf(path) && !isKnownTest(path));
  const importers = [...files].filter(
    ([path]) => languageOf(path) && (roleAt.has(path) || (needsTree && !isKnownTest(path))),
  );
  const isImported = await findImported(trees, importers, isProduct);
  for (const edit of inDoubt) {
    if (await isImported(edit.path)) roles.set(edit, languageOf(edit.path) ? 'source' : 'unread');
  }
  return roles;
}
