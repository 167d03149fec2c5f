import { spawnSync } from 'node:child_process';
import { lstatSync, lutimesSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { updateTimes } from '../git/index-file.js';
import { parentFolders } from '../lib/globs.js';
import { rawPath } from '../lib/paths.js';
import { toLatin1 } from '../lib/text.js';
import { child, type Folder, type Inventory, namesOf, takeInventory } from './inventory.js';
import type { Source } from './source.js';

// Make, Cargo and many other tools decide what to rebuild by comparing modification times. So that
// a verdict never depends on when git happened to write a file, every copy has the same order:
//
// 1. The dependency folders are oldest, so a build output in them is out of date.
// 2. All files and folders that are as in the base share one later time.
// 3. All that differ from the base share a still later time. Make therefore rebuilds a committed
//    file whose source the change edits, as it would in the author's checkout.
// 4. The copy's `.git`, and whatever a check writes, are newest.
//
// The times are a second apart, because some tools (the make of macOS, Python's .pyc files) compare
// whole seconds. A warm copy keeps its times, so only what was written since needs a new one.
//
// Paths in this file are `latin1`, as in an inventory.

const SECOND_MS = 1000;
/** The kernel dates files by a clock that can lag ours by this much. */
const CLOCK_TICK_MS = 10;
/** Times are set as floating-point seconds, which hold an eighth exactly. */
const EXACT_MS = 125;
/** With this many files, `touch` makes up for the time that it takes to start. */
const FILES_PER_TOUCH = 2500;

/** The modification times of one copy, in milliseconds since 1970. */
export interface FileTimes {
  /** No dependency is newer than this. Older ones keep their own time. */
  readonly dependencies: number;
  readonly unchanged: number;
  readonly changed: number;
}

/** What decides the time of each path in a copy. */
export interface Dating {
  readonly root: string;
  readonly times: FileTimes;
  /** The files that differ from the base, and every folder above them. */
  readonly changedPaths: ReadonlySet<string>;
  readonly dependencyFolders: readonly string[];
}

const wholeSecond = (time: number): number => time - (time % SECOND_MS);

/** Times that have all just passed, so that a check can start at once. */
export function timesJustPassed(): FileTimes {
  const changed = wholeSecond(Date.now()) - SECOND_MS;
  return { dependencies: changed - 2 * SECOND_MS, unchanged: changed - SECOND_MS, changed };
}

/** Times at which the tree is newer than all that was built so far, even by the previous stage. */
export function timesFromNow(): FileTimes {
  const now = Math.ceil(Date.now() / EXACT_MS) * EXACT_MS;
  return { dependencies: now - SECOND_MS, unchanged: now, changed: wholeSecond(now) + SECOND_MS };
}

/** Waits, for about a second at most, until a new file would be newer than every file of the tree. */
export async function waitUntilPassed({ times, changedPaths }: Dating): Promise<void> {
  const newest = changedPaths.size > 0 ? times.changed : times.unchanged;
  const remaining = newest + CLOCK_TICK_MS - Date.now();
  if (remaining > 0) await sleep(remaining);
}

/** The files in which `tree` differs from the base, and every folder above them. */
export async function findChangedPaths(
  { store, base }: Source,
  tree: string,
): Promise<Set<string>> {
  const changes = await store.diff(base.mergeBase, tree, 'lossy');
  // The commit only points to submodules and LFS files, whereas the tree holds their contents.
  const expanded = store.layout.expanded.get(base.mergeBase) ?? [];
  const describe = ({ path, after }: (typeof changes)[number]): string =>
    `${after?.mode ?? ''} ${after?.id ?? ''} ${path}`;
  const [inTree, inBase] = [new Set(changes.map(describe)), new Set(expanded.map(describe))];
  const files = [
    ...changes.filter((change) => !inBase.has(describe(change))),
    ...expanded.filter((change) => !inTree.has(describe(change))),
  ].map(({ path }) => toLatin1(path));
  return new Set(files.flatMap((file) => ['.', ...parentFolders(file), file]));
}

function timeOf(name: string, { times, changedPaths }: Dating): number {
  return changedPaths.has(name) ? times.changed : times.unchanged;
}

function setTime(root: string, name: string, time: number): void {
  lutimesSync(rawPath(root, name), time / SECOND_MS, time / SECOND_MS);
}

/** Dates the files on all cores. False if this system's `xargs` and `touch` cannot. */
function touchAll(root: string, names: readonly string[], time: number): boolean {
  const parts = ['-0', '-P', String(availableParallelism()), '-n', String(FILES_PER_TOUCH)];
  const touch = ['/usr/bin/touch', '-h', '-d', new Date(time).toISOString()];
  const input = Buffer.from(names.map((name) => `./${name}\0`).join(''), 'latin1');
  const options = { cwd: root, env: {}, input };
  return spawnSync('/usr/bin/xargs', [...parts, ...touch], options).status === 0;
}

function withTime(root: string, name: string, folder: Folder, time: number): Folder {
  if (folder.modifiedAt === time) return folder;
  setTime(root, name, time);
  const { ctimeMs, mtimeMs } = lstatSync(rawPath(root, name));
  return { ...folder, changedAt: ctimeMs, modifiedAt: mtimeMs };
}

/** Every folder of a copy, and whether any entry in it was written or moved since the last use. */
type WrittenFolders = ReadonlyMap<string, boolean>;

/** Lists and dates every folder, and the dependencies that were copied since the `earlier` inventory. */
export function dateFoldersAndDependencies(
  earlier: Inventory,
  dating: Dating,
): { inventory: Inventory; written: WrittenFolders } {
  const { root, times } = dating;
  const known = new Map(earlier);
  const dependencies = new Set(dating.dependencyFolders.map(toLatin1));
  const written = new Map<string, boolean>();
  const inventory = takeInventory(root, earlier).map(([name, folder]): Inventory[number] => {
    if (name === '.git' || name.startsWith('.git/')) return [name, folder];
    if (dependencies.has(posix.dirname(name))) dependencies.add(name);
    const isDependency = dependencies.has(name);
    const before = known.get(name);
    // cp keeps the modification time of a dependency folder, so only its change time shows a new one.
    const isWritten =
      before?.inode !== folder.inode ||
      (isDependency
        ? before.changedAt !== folder.changedAt
        : before.modifiedAt !== folder.modifiedAt);
    written.set(name, isWritten);
    for (const entry of isWritten ? namesOf(folder).map((it) => child(name, it)) : []) {
      const stats = (isDependency || dependencies.has(entry)) && lstatSync(rawPath(root, entry));
      const isTooNew = stats && !stats.isDirectory() && stats.mtimeMs > times.dependencies;
      if (isTooNew) setTime(root, entry, times.dependencies);
    }
    const time = isDependency
      ? Math.min(folder.modifiedAt, times.dependencies)
      : timeOf(name, dating);
    return [name, withTime(root, name, folder, time)];
  });
  return { inventory, written };
}

/** Dates the files that the git `indexes` list, and records that in each, so git finds them unedited. */
export function dateTrackedFiles(
  { indexes, objectFormat }: { indexes: readonly string[]; objectFormat: string },
  written: WrittenFolders,
  dating: Dating,
): void {
  const dated = new Map<string, number>();
  const date = (name: string, recordedTime: number): number | undefined => {
    const time = timeOf(name, dating);
    const isWritten = written.get(posix.dirname(name));
    // A submodule was dated as a folder. A parent that is no folder could lead out of the copy.
    if (written.has(name) || isWritten === undefined) return undefined;
    if (!isWritten && recordedTime === time) return undefined;
    dated.set(name, time);
    return time;
  };
  for (const [position, index] of indexes.entries()) {
    const content = readFileSync(index);
    // The later indexes describe the same files as the first.
    updateTimes(content, objectFormat, position === 0 ? date : (name) => dated.get(name));
    writeFileSync(index, content);
  }
  const { root, times } = dating;
  for (const time of [times.unchanged, times.changed]) {
    const names = [...dated.keys()].filter((name) => dated.get(name) === time);
    if (names.length > FILES_PER_TOUCH && touchAll(root, names, time)) continue;
    for (const name of names) setTime(root, name, time);
  }
}
