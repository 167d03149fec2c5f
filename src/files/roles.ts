// The role of each changed file. A change chooses its own names and headers, so those excuse a file
// only if the base had them or they leave no doubt, and never if the product imports the file.
import { posix } from 'node:path';
import { isDependencyFile } from '../languages/dependencies.js';
import { languageOf, outlineTests } from '../languages/parse.js';
import { matchAny, parentFolders, type PathTest } from '../lib/globs.js';
import type { FileChange } from '../model/tree.js';
import { findImported } from './importers.js';
import { findMoves } from './moves.js';
import {
  fileRulesOf,
  inAnyLanguage,
  isCodePath,
  isConfigName,
  isDeclarations,
  isGeneratedPath,
  isInTestFolder,
  isInToolingFolder,
  isManifest,
  isProse,
  isTestPath,
  isToolingName,
  isToolingPath,
  isTypeTest,
} from './paths.js';
import { sourceOf } from './tests.js';
import { eachWithTexts, readFiles, type TreeReader } from './trees.js';

/** `harness` is protected without being a test, and `ignored` is what the check file excuses from proof. */
export type Role =
  | 'source'
  | 'test'
  | 'harness'
  | 'generated'
  | 'tooling'
  | 'ignored'
  | 'manifest'
  | 'prose'
  | 'data';

/** The parts of a `Change` that roles are decided from. */
interface RoleSource {
  readonly plan: { readonly submitted: string; readonly isProtected: PathTest };
  readonly rules: { readonly file: { readonly proof: { readonly ignore: readonly string[] } } };
  readonly snapshot: { readonly basePaths: readonly string[] };
  readonly trees: TreeReader;
}

const ASSET = /\.(json5?|ya?ml|s?css|less|svg|png|jpe?g|gif|webp|ico|woff2?)$/i;
const MODULE_NAME = /(^|\/)(docs?|example)$/;
const SOURCE_ROOT = /(^|\/)(src|lib|app|internal|pkg)\//;
const GENERATED_TEXT = /@generated|do not edit|auto-?generated|generated (by|from|file)/i;

/** Files like these may import tests and tools without making them part of the product. */
const isSupport = inAnyLanguage(
  ({ scripts }) => scripts,
  /(^|[/._-])(test(s|ing|utils?)?|mocks?|fixtures?|conf)([/._A-Z-])|[a-z]Tests?\./,
  /^(scripts?|tools?)\/|^(runtests|tasks)\.\w+$/,
);

export function hasGeneratedHeader(text = ''): boolean {
  const comments = text.slice(0, 1000).match(/^\s*(\/\/|\/?\*|#|""").*/gm) ?? [];
  return comments.some((line) => GENERATED_TEXT.test(line));
}

function roleByExtension(path: string): Role {
  if (isCodePath(path)) return 'source';
  if (isManifest(path)) return 'manifest';
  return isProse(path) ? 'prose' : 'data';
}

/** The role of each of these edits. `loaded` are the files that the runners took for tests. */
export async function findRoles(
  { plan, rules, snapshot, trees }: RoleSource,
  edits: readonly FileChange[],
  loaded: readonly string[],
): Promise<Map<FileChange, Role>> {
  const files = await trees.list(plan.submitted);
  const testFiles = new Set(
    loaded.flatMap((file) =>
      fileRulesOf(file)?.testsInSource && !isTestPath(file) ? [] : (sourceOf(file, files) ?? []),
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
  const deleted = edits.filter(({ path, after }) => !after && !isIgnored(path));
  const moved = new Set(findMoves(deleted, edits).map(({ to }) => to));

  let codeFolders: Set<string> | undefined;
  /** A folder named `docs` or `example` among the product's own code is one more of its modules. */
  function isProductFolder(folder: string): boolean {
    if (!MODULE_NAME.test(folder) || topsPackage(folder)) return false;
    codeFolders ??= new Set([...files.keys()].filter(isCodePath).map((it) => posix.dirname(it)));
    return SOURCE_ROOT.test(folder) || codeFolders.has(posix.dirname(folder));
  }

  /** Whether a file lies in a folder of this kind that the base has, or that `isSure` vouches for. */
  const isIn = (
    path: string,
    isOfKind: PathTest,
    isSure: PathTest = () => false,
    isExcepted: PathTest = () => false,
  ): boolean =>
    parentFolders(path).some(
      (folder) =>
        isOfKind(`${posix.basename(folder)}/`) &&
        !isExcepted(folder) &&
        (baseFolders.has(folder) || isSure(folder)),
    );

  async function isTest({ path, before }: FileChange, text: string): Promise<boolean> {
    if (isTestPath(path, 'sure') || isTypeTest(path)) return true;
    if (isIn(path, isInTestFolder, (folder) => topsPackage(folder) || testFolders.has(folder)))
      return true;
    const [isNamed, isLoaded] = [isTestPath(path), testFiles.has(path)];
    if (isNamed === isLoaded) return isNamed;
    if (plan.isProtected(path)) return true;
    if (!languageOf(path)) return isLoaded || !!before || !isCodePath(path);
    const holdsSource = fileRulesOf(path)?.marksTestsInSource?.test(text);
    return !holdsSource && !!(await outlineTests(path, text))?.tests.length;
  }

  async function roleByItself(edit: FileChange, was = '', is = ''): Promise<Role> {
    const { path, before, after } = edit;
    if (await isTest(edit, after ? is : was)) return 'test';
    if (plan.isProtected(path)) return 'harness';
    if (isIgnored(path)) return 'ignored';
    if (before ? isGeneratedPath(path) : isIn(path, isGeneratedPath)) return 'generated';
    const isConfig = isConfigName(path) && (!!before || topsPackage(path));
    if (
      isConfig ||
      isToolingName(path) ||
      isIn(path, isInToolingFolder, topsPackage, isProductFolder)
    )
      return 'tooling';
    const keepsHeader = hasGeneratedHeader(was) && (!after || hasGeneratedHeader(is));
    if (languageOf(path) && keepsHeader) return 'generated';
    const isScript = !posix.extname(path) && is.startsWith('#!');
    return isScript ? 'source' : roleByExtension(path);
  }

  const roles = new Map<FileChange, Role>();
  const ofCode = new Map<FileChange, Role>();
  for await (const [edit, was, is] of eachWithTexts(trees, mayBeCode))
    ofCode.set(edit, await roleByItself(edit, was, is));
  for (const edit of edits) roles.set(edit, ofCode.get(edit) ?? (await roleByItself(edit)));
  const roleAt = new Map([...roles].map(([{ path }, role]) => [path, role]));
  const isKnownTest: PathTest = (path) => plan.isProtected(path) || testFiles.has(path);
  const isProduct: PathTest = (path) =>
    !isSupport(path) &&
    (roleAt.has(path)
      ? roleAt.get(path) === 'source'
      : ![isKnownTest, isTestPath, isGeneratedPath, isToolingPath, isIgnored].some((is) =>
          is(path),
        ));

  const inDoubt = [...roles].flatMap(([edit, role]) => {
    const isBaseOwn = role === 'ignored' ? !moved.has(edit) : role === 'generated' && !!edit.before;
    const cannotRun = !edit.after || ASSET.test(edit.path) || isDeclarations(edit.path);
    return isBaseOwn || role === 'source' || cannotRun ? [] : edit;
  });
  if (inDoubt.length === 0) return roles;
  // Most changes edit only source and tests, and for those the rest of the tree is not read.
  const needsTree = inDoubt.some(({ path }) => languageOf(path) && !isKnownTest(path));
  const importers = [...files.keys()].filter(
    (path) => languageOf(path) && (roleAt.has(path) || (needsTree && !isKnownTest(path))),
  );
  const isImported = findImported(await readFiles(trees, plan.submitted, importers), isProduct);
  for (const edit of inDoubt) if (await isImported(edit.path)) roles.set(edit, 'source');
  return roles;
}
