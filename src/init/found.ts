// Finds the checks of a project that has no check file, as `init` would, but from the base's files.
import { posix } from 'node:path';
import type { FoundChecks } from '../execute/request.js';
import { readFiles } from '../files/trees.js';
import { USUAL_DEPENDENCY_FOLDERS } from '../languages/dependencies.js';
import type { Project } from '../languages/shared/starter.js';
import { foldName, parentFolders, type PathTest } from '../lib/globs.js';
import { type FileVersion, SYMLINK_MODE } from '../model/tree.js';
import type { Source } from '../workspace/source.js';
import { checkFileText } from './check-file-text.js';
import { detectStarter, type Starter } from './detect.js';
import { openProject } from './write.js';

const withFolders = (paths: Iterable<string>): Set<string> =>
  new Set([...paths].flatMap((path) => [path, ...parentFolders(path)]));

/** Whether a path may lead to what a commit holds: by its name, in another case, or through a link. */
function reachesInto(files: ReadonlyMap<string, FileVersion>): PathTest {
  const names = withFolders([...files.keys()].map(foldName));
  const links = new Set(
    [...files].flatMap(([path, { mode }]) => (mode === SYMLINK_MODE ? foldName(path) : [])),
  );
  return (path) =>
    names.has(foldName(path)) || parentFolders(foldName(path)).some((folder) => links.has(folder));
}

/** The texts of the base's files. A symlink gives the text of the file that it names. */
async function readThroughLinks(
  { store, base }: Source,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const files = await store.list(base.tip);
  const texts = await readFiles(store, base.tip, paths);
  const targetOf = (link: string): string => posix.join(posix.dirname(link), texts.get(link) ?? '');
  const links = paths.filter((path) => files.get(path)?.mode === SYMLINK_MODE);
  const targets = await readFiles(store, base.tip, links.map(targetOf));
  for (const link of links) texts.set(link, targets.get(targetOf(link)) ?? '');
  return texts;
}

async function detectInBase(source: Source): Promise<Starter> {
  const { store, base, repository, host } = source;
  const [files, atHead, checkout] = await Promise.all([
    store.list(base.tip),
    store.list(repository.head),
    openProject(repository.root, host),
  ]);
  const inBase = withFolders(files.keys());
  const isCommitted = reachesInto(atHead);
  const inChange = withFolders(checkout.files);
  // What is installed or built in the checkout belongs to the machine, and is no part of the change.
  const isInstalled = (path: string): boolean =>
    parentFolders(path).some(
      (folder) => USUAL_DEPENDENCY_FOLDERS.includes(posix.basename(folder)) && !isCommitted(folder),
    );
  const isBuilt = (path: string): boolean => !inChange.has(path) && !isCommitted(path);

  const texts = new Map<string, string>();
  const unread = new Set<string>();
  const project: Project = {
    ...checkout,
    files: [...files.keys()],
    exists: (path) =>
      inBase.has(path) || ((isInstalled(path) || isBuilt(path)) && checkout.exists(path)),
    read(asked) {
      const path = posix.normalize(asked);
      if (!files.has(path)) return isInstalled(path) ? checkout.read(path) : '';
      if (!texts.has(path)) unread.add(path);
      return texts.get(path) ?? '';
    },
  };
  // Detection cannot wait for git, so it runs again until it has had every file that it asks for.
  for (;;) {
    const starter = detectStarter(project);
    if (unread.size === 0) return starter;
    const read = await readThroughLinks(source, [...unread]);
    for (const path of unread) texts.set(path, read.get(path) ?? '');
    unread.clear();
  }
}

export async function findChecks(source: Source): Promise<FoundChecks> {
  const starter = await detectInBase(source);
  const sources = starter.checks.flatMap((check) => check.source ?? []);
  return { text: checkFileText(starter, null), sources: [...new Set(sources)] };
}
