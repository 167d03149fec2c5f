// A saved build is what every copy starts from: a compiler's build cache in `cache`, and files for the
// copy itself in `files`. Each copy gets its own duplicate, so no check can alter what a later one finds.
//
// Compilers trust their caches, so a damaged file would fail an honest change. A build is therefore
// used only while it is as it was saved. As in git's index, the files' metadata shows that cheaply, and
// their content is read only where the metadata has changed or cannot be trusted.
import * as fs from 'node:fs';
import path from 'node:path';
import { cacheFolder } from '../lib/cache/cache.js';
import { bootTime, isSameBoot, keepsChangeTimes } from '../lib/cache/change-times.js';
import { loadRecord, saveRecord } from '../lib/cache/records.js';
import { cloneFiles } from '../lib/clone.js';
import { digestOf, sha256, sha256OfFile } from '../lib/digest.js';
import { removeTree, resolveLinks, tryLstat, walkTree } from '../lib/files.js';
import type { Source } from './source.js';

/** The two folders of a copy that hold builds. */
interface BuiltCopy {
  readonly root: string;
  readonly buildCache: string;
}

interface BuildRecord {
  /** The folders of the copy that the build fills. */
  readonly folders: readonly string[];
  readonly metadata: string;
  readonly bootedAt: number;
  /** Only a build that outlives its run has this digest. */
  readonly content?: string;
}

/** No link leads to it, so it is where its path says. */
const isDirect = (file: string): boolean => resolveLinks(file) === file;

const filesOf = (build: string): ReturnType<typeof walkTree> =>
  ['cache', 'files'].flatMap((name) => walkTree(`${build}/${name}`));

function digestMetadata(build: string): string {
  const describe = ({ ino, size, ctimeMs }: fs.Stats): number[] => [ino, size, ctimeMs];
  return digestOf(
    filesOf(build).map(({ file, stats }) => [file.slice(build.length), describe(stats)]),
  );
}

async function digestContent(build: string): Promise<string> {
  const described: unknown[] = [];
  for (const { file, stats } of filesOf(build)) {
    described.push(file.slice(build.length), stats.mode);
    if (stats.isSymbolicLink()) described.push(fs.readlinkSync(file));
    if (stats.isFile()) described.push(stats.mtimeMs, await sha256OfFile(file));
  }
  return digestOf(described);
}

const readRecord = (build: string): BuildRecord | undefined =>
  loadRecord(path.join(build, 'record')) as BuildRecord | undefined;

/** Records the build's files as they are now. */
function writeRecord(build: string, known: Pick<BuildRecord, 'folders' | 'content'>): void {
  const record: BuildRecord = { ...known, metadata: digestMetadata(build), bootedAt: bootTime() };
  saveRecord(path.join(build, 'record'), record);
}

/** Moves a copy's build cache, and these of its files, into the empty folder `build`. */
export function saveBuild(copy: BuiltCopy, found: readonly string[], build: string): void {
  const files = found.filter((file) => isDirect(path.join(copy.root, file)));
  if (isDirect(copy.buildCache)) fs.renameSync(copy.buildCache, path.join(build, 'cache'));
  for (const file of files) {
    fs.mkdirSync(path.dirname(path.join(build, 'files', file)), { recursive: true });
    fs.renameSync(path.join(copy.root, file), path.join(build, 'files', file));
  }
  try {
    writeRecord(build, { folders: [...new Set(files.map((file) => path.dirname(file)))] });
  } catch {
    // The build left a folder that cannot be read. With no record, it is never restored.
  }
}

/** If the build is damaged or trimmed from the cache meanwhile, the copy is left to build for itself. */
export async function restoreBuild(
  build: string,
  copy: BuiltCopy,
  platform: NodeJS.Platform,
): Promise<void> {
  const record = readRecord(build);
  if (!record) return;
  const pairs = record.folders.map((folder) => ({
    from: path.join(build, 'files', folder),
    to: path.join(copy.root, folder),
  }));
  // The change may have put a link, or builds of its own, where these go.
  const areFree = pairs.every(({ to }) => isDirect(to) && !tryLstat(to));
  const cache = { from: path.join(build, 'cache'), to: copy.buildCache };
  const restored = areFree ? [cache, ...pairs] : [cache];
  const restore = async (): Promise<boolean> => {
    for (const { from, to } of restored) {
      fs.mkdirSync(to, { recursive: true });
      // The times are kept, since a compiler compares a package's with those of its dependencies.
      await cloneFiles(() => [`${from}/.`, to], platform);
    }
    return digestMetadata(build) === record.metadata;
  };
  if (await restore().catch(() => false)) return;
  await Promise.all(restored.map(({ to }) => removeTree(to)));
  fs.mkdirSync(copy.buildCache);
}

async function isIntact(build: string): Promise<boolean> {
  const record = readRecord(build);
  if (!record) return false;
  const trustsMetadata = keepsChangeTimes(build) && isSameBoot(record.bootedAt);
  if (trustsMetadata && digestMetadata(build) === record.metadata) return true;
  if ((await digestContent(build)) !== record.content) return false;
  writeRecord(build, record);
  return true;
}

/** The intact build that the cache holds under `key`, or else a new one, which replaces the repository's last. */
export async function cachedBuild(
  { host, repository }: Source,
  key: string,
  make: () => Promise<string>,
): Promise<string> {
  const folder = cacheFolder(host.cacheDir, 'builds');
  const owner = sha256(repository.root).slice(0, 16);
  const kept = path.join(folder, `${owner}-${key}`);
  if (await isIntact(kept).catch(() => false)) {
    fs.utimesSync(kept, new Date(), new Date());
    return kept;
  }
  const older = fs.readdirSync(folder).filter((name) => name.startsWith(owner));
  const made = await make();
  await Promise.allSettled(older.map((name) => removeTree(path.join(folder, name))));
  try {
    const folders = readRecord(made)?.folders ?? [];
    writeRecord(made, { folders, content: await digestContent(made) });
    fs.renameSync(made, kept);
    return kept;
  } catch {
    // Another run has just stored the same one, or the build left a file that cannot be read.
    return made;
  }
}
