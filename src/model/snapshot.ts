import type { FileChange } from './tree.js';

/** A git command that has stopped halfway, as for a conflict. */
export type Operation = 'merge' | 'rebase' | 'cherry-pick' | 'revert' | 'am';

/** A local base that lacks commits of its upstream which the change's branch already holds. */
export interface StaleBase {
  readonly upstream: string;
  readonly commits: number;
}

/** The change under test, frozen as a tree in the store. */
export interface Snapshot {
  readonly tree: string;
  /** The merge base, with the files of its submodules and of Git LFS. Changes are measured from it. */
  readonly baseTree: string;
  readonly headTree: string;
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
  /** Files whose executable bit on disk was not used, because `core.fileMode` is off. */
  readonly ignoredModes: readonly string[];
  /** Files among `changes` that may be untouched, and differ only through a git filter. */
  readonly smudged: readonly string[];
  readonly staleBase: StaleBase | null;
  readonly inProgress: Operation | null;
}
