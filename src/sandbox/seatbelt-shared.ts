// Seatbelt shares the host's temp folders with a command, so what lies there is guarded by name.
import { type Dirent, readdirSync } from 'node:fs';
import path from 'node:path';
import { OWN_PREFIX } from './paths.js';

/** .NET's debugger channels open the memory of their process, which may be GitHub's runner. */
export const DEBUGGER_NAMES = '(clr-debug-pipe-|dotnet-diagnostic-)';

/** Every command waits for the search, so it gives up on a large folder. */
const MOST_SEARCHED = 500;
// A compiled profile holds 64 KiB of paths, and each costs a few bytes more than its name.
const MOST_FIFOS = 50;
const ROOM_FOR_NAMES = 32_768;
const COST_OF_A_NAME = 10;

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

export interface Fifos {
  readonly paths: readonly string[];
  /** Folders that could not be searched, where no FIFO at all may be opened. */
  readonly unsearched: readonly string[];
}

function searchTree(root: string): Fifos {
  const [folders, paths] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    const entries = entriesOf(folder);
    seen += entries?.length ?? Infinity;
    if (!entries || seen > MOST_SEARCHED) return { paths: [], unsearched: [root] };
    for (const entry of entries) {
      if (entry.isDirectory()) folders.push(path.join(folder, entry.name));
      if (entry.isFIFO()) paths.push(path.join(folder, entry.name));
    }
  }
  return { paths, unsearched: [] };
}

/** The FIFOs in a shared folder. The kernel lists only open ones, and a waiting one is not open. */
export function findFifos(folder: string): Fifos {
  const entries = entriesOf(folder);
  const found = (entries ?? []).flatMap((entry): Fifos | [] => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return searchTree(file);
    // Those have a rule of their own, and a crashed process leaves them behind.
    const isNamed = new RegExp(`^${DEBUGGER_NAMES}`).test(entry.name);
    return entry.isFIFO() && !isNamed ? { paths: [file], unsearched: [] } : [];
  });
  const paths = found.flatMap((each) => each.paths);
  if (!entries || paths.length > MOST_FIFOS) return { paths: [], unsearched: [folder] };
  return { paths, unsearched: found.flatMap((each) => each.unsearched) };
}

/** All that lies in the folders now. A folder stands for itself if its entries cannot be named. */
export function findExisting(folders: readonly string[]): string[] {
  let room = ROOM_FOR_NAMES;
  return folders.flatMap((folder) => {
    const names = entriesOf(folder)
      ?.map(({ name }) => name)
      .filter((name) => !name.startsWith(OWN_PREFIX));
    const cost = names?.reduce((sum, name) => sum + name.length + COST_OF_A_NAME, 0) ?? Infinity;
    if (!names || cost > room) return folder;
    room -= cost;
    return names.map((name) => path.join(folder, name));
  });
}
