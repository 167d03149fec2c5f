import { lstatSync, type Stats } from 'node:fs';
import type { Repository } from './repository.js';

/** The path of a file that git named. Names are `latin1`, since they need not be UTF-8. */
export function onDisk({ root }: Repository, latin1: string): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(latin1, 'latin1')]);
}

export function statOf(repository: Repository, name: string): Stats | undefined {
  try {
    return lstatSync(onDisk(repository, name));
  } catch {
    return undefined;
  }
}
