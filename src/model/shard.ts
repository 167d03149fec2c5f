import type { Receipt } from './receipt.js';

/** One of several machines that share the work on a change. `index` starts at 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** What one shard did. It holds no verdict, since no shard sees all of the tests. */
export interface ShardResult {
  readonly shard: Shard;
  /** What the shard was asked, so that it need not all be said again to gather the shards. */
  readonly asked: Pick<Receipt, 'agent' | 'cost'> & {
    readonly base: string;
    readonly claim: string | null;
    readonly requireClean: boolean;
  };
  /** What the runs are about, by a name for the reader. All shards must agree on each. */
  readonly subject: Readonly<Record<string, string>>;
  /** Runs of checks, by a key that names the stage, the tree and the check. */
  readonly runs: Readonly<Record<string, unknown>>;
  /** The keys of the mutants that tests caught. */
  readonly caught: readonly string[];
}
