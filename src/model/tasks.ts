/** One script of one package, as a workspace's task runner has it. */
export interface Task {
  readonly id: string;
  /** The task runner's own. */
  readonly hash: string;
  /** That of its package. */
  readonly folder: string;
  /** It was skipped, and its outputs were taken from the cache. */
  readonly isCached: boolean;
  /** The digest of its cache entry. Absent if it failed, or is never cached. */
  readonly entry?: string | undefined;
}

/** What the task runners of one run did. */
export interface TaskRun {
  readonly tasks: readonly Task[];
  /** By the folder of each package, the other packages and the paths outside it that it may use. */
  readonly uses: Readonly<Record<string, readonly string[]>>;
}
