import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync } from 'node:fs';
import path from 'node:path';
import { createTempFolder } from '../sandbox/temp-folder.js';
import { removeTree } from '../store/files.js';
import { copyDependencies, type Dependencies } from './dependencies.js';
import type { Source } from './snapshot.js';

/** A clean checkout of one tree, which the checks of one stage share. */
export interface Copy {
  readonly root: string;
  readonly tempDir: string;
  readonly runId: string;
}

export interface Workspace extends Source {
  readonly scratch: string;
}

export async function withCopy<T>(
  workspace: Workspace,
  contents: { tree: string; dependencies: Dependencies },
  work: (copy: Copy) => Promise<T>,
): Promise<T> {
  const { host, repository, store, scratch } = workspace;
  // A random name, so that code under test cannot read its stage from its path.
  const folder = mkdtempSync(`${scratch}/`);
  const root = path.join(folder, 'copy', path.basename(repository.root) || 'repo');
  mkdirSync(root, { recursive: true });
  const tempDir = createTempFolder(host, folder);
  try {
    // Dependencies go in first, so that they never replace a file of the tree.
    await copyDependencies(contents.dependencies, root, host.platform);
    await store.checkOut(contents.tree, root);
    return await work({ root, tempDir, runId: randomBytes(6).toString('hex') });
  } finally {
    await Promise.allSettled([removeTree(tempDir), removeTree(root)]);
  }
}
