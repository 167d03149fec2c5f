import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { CountercheckError, errorMessage } from '../core/errors.js';
import { tidyPattern } from '../core/globs.js';
import { oneLine, truncate } from '../core/text.js';

/** Dependency folders, and the tree that they are taken from. */
export interface Dependencies {
  readonly root: string;
  readonly folders: readonly string[];
  readonly missing: readonly string[];
  /** What a set-up downloaded for cargo, Go and Maven. */
  readonly packageCaches?: string;
}

export function findDependencies(root: string, link: readonly string[]): Dependencies {
  const named = [...new Set(link.map(tidyPattern))];
  const exists = (folder: string): boolean => existsSync(path.join(root, folder));
  return { root, folders: named.filter(exists), missing: named.filter((name) => !exists(name)) };
}

/** Clones where the file system can. Never links: a write through a link reaches the original. */
export async function copyDependencies(
  { root, folders }: Dependencies,
  copy: string,
  platform: NodeJS.Platform,
): Promise<string[]> {
  const flags =
    platform === 'darwin' ? ['-cRp'] : ['-a', '--no-preserve=ownership', '--reflink=auto'];
  for (const folder of folders) {
    const target = path.join(copy, folder);
    if (existsSync(target)) continue;
    mkdirSync(path.dirname(target), { recursive: true });
    try {
      await promisify(execFile)('/bin/cp', [
        ...flags,
        realpathSync(path.join(root, folder)),
        target,
      ]);
    } catch (error) {
      throw new CountercheckError(
        'link_failed',
        `The linked folder ${folder} could not be copied (${truncate(oneLine(errorMessage(error)), 400)}). Make it readable, or take it out of "link".`,
        error,
      );
    }
  }
  return [];
}

export function embedsProject(dependencies: Dependencies): boolean {
  return dependencies.folders.length < 0;
}
