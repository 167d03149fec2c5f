import type { FileChange } from './tree.js';

/** The change under test, frozen as a tree in the store. */
export interface Snapshot {
  readonly tree: string;
  /** The merge base, with the files of its submodules and of Git LFS. Changes are measured from it. */
  readonly baseTree: string;
  readonly basePaths: readonly string[];
  readonly changes: readonly FileChange[];
  readonly dirty: boolean;
  readonly outsideLinks: readonly string[];
  readonly nestedRepositories: readonly string[];
  /** Submodules that are not checked out, and so are empty folders in every stage. */
  readonly emptySubmodules: readonly string[];
  /** LFS files that checks see as pointers, since their content was never fetched. */
  readonly lfsPointers: readonly string[];
  /** LFS files that only the baseline sees as pointers: its failures may come from that. */
  readonly lfsMissingFromBase: readonly string[];
}
