// Learns which files a check reads, in any language and with no tracing: the first read of a file
// moves its access time. Observers add which test file each one serves, where they can tell.
import { lstatSync, lutimesSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Check } from '../../config/schema.js';
import { writableFolders } from '../../config/writes.js';
import type { Uses, WatchReads } from '../../languages/runner.js';
import { joinCalls } from '../../languages/shared/calls.js';
import { findChanged, markTime } from '../../lib/cache/change-times.js';
import { remember } from '../../lib/collections.js';
import { orUndefined } from '../../lib/errors.js';
import { tryLstat } from '../../lib/files.js';
import { fromLatin1 } from '../../lib/text.js';
import type { Copy, Workspace } from '../../workspace/copy.js';

/** What one run of one check depended on. */
export interface Reads extends Uses {
  /** The tracked files that it read. */
  readonly files: ReadonlySet<string>;
  /** The earlier checks whose output it read, and the tracked files that those read. */
  readonly builders: ReadonlySet<string>;
  readonly builtFrom: ReadonlySet<string>;
  /** It may notice an edit to a file that it does not read: it asks git, or reads nothing at all. */
  readonly seesUnread: boolean;
}

const GIT_INDEX = '.git/index';
/** A program that keeps its own compiled code there still reads every source. */
const COMPILE_CACHE = /compile-cache[^/]*\//;

/** Returns a function that lists those of the files that were read since now. */
function watchAccess(files: Iterable<string>): () => string[] {
  const watched = [...files].flatMap((file) => {
    const stats = tryLstat(file);
    if (!stats?.isFile()) return [];
    // Most systems note only the first read after a write. Other files are spared a new change time.
    if (stats.atimeMs <= stats.mtimeMs) return { file, accessedAt: stats.atimeMs };
    lutimesSync(file, stats.mtimeMs / 1000, stats.mtimeMs / 1000);
    return { file, accessedAt: lstatSync(file).atimeMs };
  });
  return () =>
    watched.flatMap(({ file, accessedAt }) => (tryLstat(file)?.atimeMs === accessedAt ? [] : file));
}

/** Under `noatime` and its like, every file would seem unread. */
export function notesReads(scratch: string): boolean {
  const file = path.join(mkdtempSync(`${scratch}/reads-`), 'probe');
  const justNow = Math.floor(Date.now() / 1000) - 1;
  writeFileSync(file, '.');
  lutimesSync(file, justNow, justNow);
  const listRead = watchAccess([file]);
  readFileSync(file);
  return listRead().length > 0;
}

/** Returns a function that lists what was written since now, wherever the check may write. */
async function watchWrites(
  check: Check,
  copy: Copy,
  workspace: Workspace,
): Promise<() => Promise<string[]>> {
  const folder = mkdtempSync(`${workspace.scratch}/reads-`);
  await markTime(folder);
  const places = [copy.root, copy.tempDir, copy.buildCache, ...writableFolders(check, workspace)];
  return async () =>
    (await findChanged(folder, places, 'stamp'))
      .map(fromLatin1)
      .filter((file) => !COMPILE_CACHE.test(file));
}

export function joinReads(one: Reads, other: Reads): Reads {
  const links = new Map(one.links);
  for (const [from, targets] of other.links)
    links.set(from, new Set([...(links.get(from) ?? []), ...targets]));
  return {
    files: new Set([...one.files, ...other.files]),
    builders: new Set([...one.builders, ...other.builders]),
    builtFrom: new Set([...one.builtFrom, ...other.builtFrom]),
    seesUnread: one.seesUnread || other.seesUnread,
    links,
    calls: joinCalls([one.calls, other.calls]),
  };
}

/** A check that ran earlier in the same copy. What could not be learnt of it is undefined. */
interface Earlier {
  readonly name: string;
  readonly reads: Reads | undefined;
  readonly written: readonly string[] | undefined;
}

function describeReads(
  read: readonly string[],
  used: readonly Earlier[],
  uses: Uses,
): Reads | undefined {
  const inherited = used.flatMap(({ reads }) => reads ?? []);
  if (inherited.length < used.length) return undefined;
  return {
    files: new Set(read.filter((file) => file !== GIT_INDEX)),
    builders: new Set([
      ...used.map(({ name }) => name),
      ...inherited.flatMap((it) => [...it.builders]),
    ]),
    builtFrom: new Set(inherited.flatMap(({ files, builtFrom }) => [...files, ...builtFrom])),
    seesUnread:
      read.includes(GIT_INDEX) ||
      read.length + used.length === 0 ||
      inherited.some(({ seesUnread }) => seesUnread),
    ...uses,
  };
}

/** Watches a job of these checks. `found` gets each one's reads, or undefined if they are not known. */
export function watchReads(
  checks: readonly Check[],
  workspace: Workspace,
  found: (check: string, reads: Reads | undefined) => void,
): WatchReads {
  const inCopies = new Map<Copy, Earlier[]>();
  const portsOf = (name: string): Check['ports'] =>
    checks.find((check) => check.name === name)?.ports ?? [];
  return async (name, copy, paths) => {
    const earlier = remember(inCopies, copy, (): Earlier[] => []);
    const watching = orUndefined(() => ({
      outputs: earlier.map(({ written }) => written && watchAccess(written)),
      listRead: watchAccess([...paths, GIT_INDEX].map((file) => `${copy.root}/${file}`)),
    }));
    const beforeLast = checks.slice(0, -1).find((check) => check.name === name);
    const listWritten = beforeLast && (await watchWrites(beforeLast, copy, workspace));
    return async (uses) => {
      const read = watching?.listRead().map((file) => file.slice(copy.root.length + 1));
      // One check may leave its work in a server of the host's, as a migration does.
      const used = earlier.filter(
        (it, at) =>
          watching?.outputs[at]?.().length !== 0 ||
          portsOf(it.name).some((port) => portsOf(name).includes(port)),
      );
      const reads = read && describeReads(read, used, uses);
      earlier.push({ name, reads, written: await listWritten?.().catch(() => undefined) });
      found(name, reads);
    };
  };
}
