import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync } from 'node:fs';
import path from 'node:path';
import type { PathTest } from '../core/globs.js';
import { checkOutStage } from '../git/check-out.js';
import { writeCopyRepository } from '../git/copy-repository.js';
import { createTempFolder } from '../sandbox/temp-folder.js';
import { removeTree } from '../store/files.js';
import { copyDependencies, type Dependencies } from './dependencies.js';
import type { Source } from './snapshot.js';

/** A clean checkout of one tree, which the checks of one stage share. */
export interface Copy {
  readonly root: string;
  readonly tempDir: string;
  readonly runId: string;
  /** What its files refer to outside it, in places that the sandbox would hide. */
  readonly readable: readonly string[];
  readonly packageCaches: string | undefined;
}

export interface Workspace extends Source {
  readonly scratch: string;
}

export interface Contents {
  readonly tree: string;
  /** The commit that git in the copy takes for HEAD. */
  readonly head: string;
  /** Files that the change's .gitattributes must not convert. Default: all unchanged ones. */
  readonly isPinned?: PathTest | undefined;
  readonly dependencies: Dependencies;
  /** Leaves the files in the scratch folder, for what a set-up installs. */
  readonly keep?: boolean;
}

export async function withCopy<T>(
  workspace: Workspace,
  contents: Contents,
  work: (copy: Copy) => Promise<T>,
): Promise<T> {
  const { host, repository, store, scratch } = workspace;
  const { dependencies } = contents;
  // A random name, so that code under test cannot read its stage from its path.
  const folder = mkdtempSync(`${scratch}/`);
  const root = path.join(folder, 'copy', path.basename(repository.root) || 'repo');
  mkdirSync(root, { recursive: true });
  const tempDir = createTempFolder(host, folder);
  try {
    // Dependencies go in first, so that they never replace a file of the tree.
    const borrowed = await copyDependencies(dependencies, root, host.platform);
    const index = await checkOutStage(store, contents, root);
    const objects = await writeCopyRepository(workspace, { root, head: contents.head, index });
    const runId = randomBytes(6).toString('hex');
    return await work({
      root,
      tempDir,
      runId,
      readable: [...borrowed, ...objects],
      packageCaches: dependencies.packageCaches,
    });
  } finally {
    await Promise.allSettled([tempDir, ...(contents.keep ? [] : [root])].map(removeTree));
  }
}
