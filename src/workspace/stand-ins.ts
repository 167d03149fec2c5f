import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { promisify } from 'node:util';
import { cloneFiles } from '../lib/clone.js';
import { removeTree } from '../lib/files.js';
import { isBelow } from '../lib/paths.js';
import type { Workspace } from './copy.js';

/** A large folder is nearly always a build cache. It is copied once, or left to be filled again. */
const LARGEST_KB = { renewed: 64 * 1024, copied: 2 * 1024 * 1024 };

/** Throwaway copies of `writes` folders. */
export class StandIns {
  readonly #workspace: Workspace;
  readonly #made = new Map<string, string>();
  readonly #large = new Set<string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The stand-in of each outermost folder, by the folder. One that cannot be copied starts empty. */
  async renew(folders: readonly string[]): Promise<ReadonlyMap<string, string>> {
    const { scratch, host } = this.#workspace;
    for (const folder of new Set(folders)) {
      if (this.#large.has(folder) || folders.some((other) => isBelow(folder, other))) continue;
      const standIn = this.#made.get(folder) ?? mkdtempSync(`${scratch}/writes-`);
      this.#made.set(folder, standIn);
      await removeTree(standIn);
      mkdirSync(standIn, { mode: 0o700 });
      try {
        const size = parseInt((await promisify(execFile)('/usr/bin/du', ['-sk', folder])).stdout);
        if (size > LARGEST_KB.renewed) this.#large.add(folder);
        if (size <= LARGEST_KB.copied)
          await cloneFiles(() => [`${folder}/.`, standIn], host.platform);
      } catch {
        // The folder is missing, or a program is changing it. Tests that need it are then not measured.
      }
    }
    return this.#made;
  }

  async remove(): Promise<void> {
    await Promise.all([...this.#made.values()].map(removeTree));
  }
}
