// Finds the edits that change which packages get installed. Most edits of a manifest do not.
import { posix } from 'node:path';
import { matchAny } from '../lib/globs.js';
import { isWithin } from '../lib/paths.js';
import { lockManifest } from '../languages/shared/manifests.js';
import { isDependencyFile } from '../languages/dependencies.js';
import type { Change } from './change.js';

/** In files that hold other settings too, the keys that an installer reads. */
const INSTALLER_KEYS: Readonly<Record<string, string>> = {
  'package.json': `dependencies devDependencies optionalDependencies peerDependencies overrides
    resolutions pnpm workspaces packageManager patchedDependencies catalog catalogs
    scripts.preinstall scripts.install scripts.postinstall`,
  'pyproject.toml': `project.dependencies project.optional-dependencies project.requires-python
    project.entry-points project.scripts dependency-groups build-system tool.uv tool.pdm
    tool.poetry.dependencies tool.poetry.dev-dependencies tool.poetry.group tool.poetry.extras
    tool.poetry.source`,
  'setup.cfg': 'options*',
  'composer.json': 'require require-dev repositories replace conflict',
};
/** Keys that can make an install fail, and that choose no package. Only a set-up can try them. */
const SETUP_KEYS: Readonly<Record<string, string>> = {
  'package.json': 'engines devEngines os cpu scripts.prepare',
  'pyproject.toml': 'project.name project.version project.dynamic',
};
const DESCRIBES_PROJECT =
  /^\s*(#|$|(description|long_description|author|author_email|url|license|keywords)=.*,\s*$)/;
const INSTALL_SCRIPT = /"(?:(?:pre|post)?install|prepare)"\s*:\s*"((?:[^"\\]|\\.)*)"/g;
const VERSION_LINE = /^\s*"?version"?\s*[:=]\s*["']?(\d+\.[\w.+-]+)/m;
const STATES_OWN_VERSION = /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|Cargo\.toml)$/;
const isSample = matchAny(['**/{fixture,fixtures,__fixtures__,testdata,template,templates}/**']);
const isAside = matchAny(['**/{doc,docs,website,example,examples,samples,bench,benchmarks}/**']);

function editsDependencies(
  path: string,
  before: string,
  after: string,
  { ownVersions, hasSetup }: { ownVersions: ReadonlySet<string>; hasSetup: boolean },
): boolean {
  const name = posix.basename(path);
  const keys = INSTALLER_KEYS[name]
    ?.split(/\s+/)
    .concat((hasSetup && SETUP_KEYS[name]?.split(' ')) || [])
    .map((key) => key.split('.'));
  const isTelling = (line: string): boolean =>
    !DESCRIBES_PROJECT.test(line) && !ownVersions.has(VERSION_LINE.exec(line)?.[1] ?? '');
  const essence = (text: string): string => text.split(/\r?\n/).filter(isTelling).join('\n');
  if (essence(before) === essence(after)) return false;
  try {
    return !keys || lockManifest(path, { before, after }, keys) !== null;
  } catch {
    // An installer must have its say on a manifest that does not parse.
    return true;
  }
}

/** The manifests and lock files whose edits call for a new install. */
export async function findDependencyEdits({ rules, snapshot, trees }: Change): Promise<string[]> {
  const { setup, check, link, frozen } = rules.file;
  const isFrozen = matchAny(frozen);
  const used = [...[...setup, ...check].map(({ cwd }) => posix.normalize(cwd)), ...link];
  const isNamed = (path: string): boolean =>
    setup.some(({ run }) => run.includes(path)) ||
    used.some((folder) => isWithin(folder, posix.dirname(path)));
  // A set-up may reach a manifest in any folder, as that of a workspace does.
  const mayMatter = (path: string): boolean =>
    isNamed(path) || !(isSample(path) || (setup.length === 0 && isAside(path)));
  const edits = snapshot.changes.filter(
    ({ path }) => isDependencyFile(path) && !isFrozen(path) && mayMatter(path),
  );
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  // A release changes the project's own version, in its manifest and in its lock file.
  const ownVersions = new Set(
    edits
      .filter(({ path }) => STATES_OWN_VERSION.test(path))
      .map(({ before, after }) =>
        [before, after].map((it) => VERSION_LINE.exec(textOf(it) ?? '')?.[1]),
      )
      .flatMap(([was, is]) => (was && is && was !== is ? [was, is] : [])),
  );
  return edits.flatMap(({ path, before, after }) => {
    const [was, is] = [textOf(before), textOf(after)];
    const isUnread = was === undefined || is === undefined;
    return isUnread || editsDependencies(path, was, is, { ownVersions, hasSetup: setup.length > 0 })
      ? path
      : [];
  });
}

/** Whether the change edits a file from which an install script or a set-up makes something. */
export async function editsInstallInput({ rules, snapshot, trees }: Change): Promise<boolean> {
  const files = await trees.list(snapshot.baseTree);
  const read = async (paths: readonly string[]): Promise<string[]> => {
    const textOf = await trees.readTexts(paths.map((path) => files.get(path)));
    return paths.map((path) => textOf(files.get(path)) ?? '');
  };
  const manifests = await read(snapshot.basePaths.filter(matchAny(['**/package.json'])));
  const commands = [
    ...rules.file.setup.map(({ run }) => run),
    ...manifests.flatMap((text) => [...text.matchAll(INSTALL_SCRIPT)].map(([, run = '']) => run)),
  ];
  const wordsOf = (texts: readonly string[]): string[] => texts.join(' ').match(/[\w.-]+/g) ?? [];
  const named = new Set(wordsOf(commands));
  const isNamed = (path: string): boolean => named.has(posix.basename(path));
  const isScript = (path: string): boolean => /\.(sh|py|[cm]?[jt]s)$/.test(path) && isNamed(path);
  for (const word of wordsOf(await read(snapshot.basePaths.filter(isScript)))) named.add(word);
  // A generator such as Prisma finds its input by the ending that is its own name.
  return snapshot.changes.some(
    ({ path }) =>
      !isDependencyFile(path) &&
      ((path.includes('.') && isNamed(path)) || (path.endsWith('.prisma') && named.has('prisma'))),
  );
}
