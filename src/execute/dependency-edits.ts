// Finds the edits that change which packages get installed. Most edits of a manifest do not.
import { posix } from 'node:path';
import { readFiles } from '../files/trees.js';
import {
  installerKeysOf,
  isDependencyFile,
  MANIFESTS,
  statesOwnVersion,
} from '../languages/dependencies.js';
import { lockManifest } from '../languages/manifests.js';
import { TOOLCHAINS } from '../languages/table.js';
import { matchAny } from '../lib/globs.js';
import { isWithin } from '../lib/paths.js';
import type { Change } from './change.js';

const VERSION_LINE = /^\s*"?version"?\s*[:=]\s*["']?(\d+\.[\w.+-]+)/m;
const isSample = matchAny(['**/{fixture,fixtures,__fixtures__,testdata,template,templates}/**']);
const isAside = matchAny(['**/{doc,docs,website,example,examples,samples,bench,benchmarks}/**']);

function editsDependencies(
  path: string,
  before: string,
  after: string,
  { ownVersions, hasSetup }: { ownVersions: ReadonlySet<string>; hasSetup: boolean },
): boolean {
  const keys = installerKeysOf(path, hasSetup);
  const isTelling = (line: string): boolean =>
    !/^\s*(#|$)/.test(line) &&
    !MANIFESTS.some(({ describesProject }) => describesProject?.test(line)) &&
    !ownVersions.has(VERSION_LINE.exec(line)?.[1] ?? '');
  const essence = (text: string): string => text.split(/\r?\n/).filter(isTelling).join('\n');
  if (essence(before) === essence(after)) return false;
  try {
    return keys.length === 0 || lockManifest(path, { before, after }, keys) !== null;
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
      .filter(({ path }) => statesOwnVersion(path))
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
  const read = async (paths: readonly string[]): Promise<string[]> => [
    ...(await readFiles(trees, snapshot.baseTree, paths)).values(),
  ];
  const commands = rules.file.setup.map(({ run }) => run);
  for (const { glob, command } of MANIFESTS.flatMap(({ installScripts }) => installScripts ?? [])) {
    const texts = await read(snapshot.basePaths.filter(matchAny([glob])));
    commands.push(
      ...texts.flatMap((text) => [...text.matchAll(command)].map(([, run = '']) => run)),
    );
  }
  const wordsOf = (texts: readonly string[]): string[] => texts.join(' ').match(/[\w.-]+/g) ?? [];
  const named = new Set(wordsOf(commands));
  const isNamed = (path: string): boolean => named.has(posix.basename(path));
  const isScript = (path: string): boolean =>
    isNamed(path) && TOOLCHAINS.some(({ scripts }) => scripts?.test(path));
  for (const word of wordsOf(await read(snapshot.basePaths.filter(isScript)))) named.add(word);
  const generators = MANIFESTS.flatMap((it) => it.generators ?? []).filter((it) => named.has(it));
  return snapshot.changes.some(
    ({ path }) =>
      !isDependencyFile(path) &&
      ((path.includes('.') && isNamed(path)) ||
        generators.some((name) => path.endsWith(`.${name}`))),
  );
}
