import type { ProofDepth } from '../model/proof.js';
import type { CheckResult, Receipt, StageName } from '../model/receipt.js';
import type { SignedReceipt } from '../receipt/signature.js';
import type { ShardResult } from '../model/shard.js';
import type { FileChange } from '../model/tree.js';
import type { SandboxMode } from '../sandbox/command.js';
import type { SigningKey } from '../receipt/keys.js';
import type { Source } from '../workspace/source.js';

export type Progress =
  // A `step` is over too soon to be worth a line in a log.
  | { readonly kind: 'step' | 'proof' | 'warning'; readonly message: string }
  | {
      readonly kind: 'check_started';
      readonly name: string;
      readonly stage: StageName;
      readonly reason?: string | undefined;
    }
  | {
      readonly kind: 'check_finished';
      readonly result: CheckResult;
      readonly keepGoing?: boolean | undefined;
    };

/** A person's agreement to the test edits that a review digest stands for. */
export interface Acceptance {
  /** Null for edits that have been through the gate already, as in a merged pull request. */
  readonly digest: string | null;
  readonly by: string | null;
  /** It comes from an ordinary approving review, so it counts only for an `approvable` review. */
  readonly isApproval?: boolean;
}

/** Runs of checks, by a key that covers all of their inputs. */
export type StoredRuns = Readonly<Record<string, unknown>>;

/** Carries the runs of a verified commit to other machines of the same kind. It never throws. */
export interface SharedBaselines {
  /** Names the kind of machine, and so the programs that come with it. */
  readonly machine: string;
  load(commit: string): Promise<StoredRuns>;
  save(commit: string, runs: StoredRuns): Promise<void>;
}

/** Keeps the evidence of a run, as JSON, for a later claim about the same change. It never throws. */
export interface EvidenceStore {
  /** It serves other machines too. */
  readonly isShared: boolean;
  load(key: string): Promise<string | undefined>;
  save(key: string, json: string, receipt: Receipt): Promise<void>;
}

/** The check file that `init` would write for the base, and the files that name its commands. */
export interface FoundChecks {
  readonly text: string;
  readonly sources: readonly string[];
}

export interface VerifyRequest {
  /** Any folder inside the working tree. */
  readonly repo: string;
  readonly base: string;
  /** A check file to use in place of the base's. */
  readonly checksFile?: string | undefined;
  /** Asked where there is no check file. Without it, that is an error. */
  readonly findChecks?: ((source: Source) => Promise<FoundChecks>) | undefined;
  /** The file that sets up the gate. Unless the change adds it, found checks outrank the change's own. */
  readonly gateFile?: string | undefined;
  readonly pullRequestHead?: string | undefined;
  readonly claim: string | null;
  readonly agent: Receipt['agent'];
  readonly cost: Receipt['cost'];
  readonly acceptances: readonly Acceptance[];
  readonly sandbox: SandboxMode;
  readonly requireClean: boolean;
  /** Refuses to judge tracked files that are not as HEAD has them. */
  readonly mustMatchCommit?: boolean;
  /** Run the set-up even if the linked folders exist. */
  readonly fresh: boolean;
  /** Overrides the check file's `[proof] depth`, but cannot lower what its `require` needs. */
  readonly proof?: ProofDepth | undefined;
  /** How many copies may run checks at once. By default, stages share the cores that are idle. */
  readonly jobs?: number | undefined;
  /**
   * With either, a whole run records what its checks read. With `affected`, a long suite runs only
   * the tests that the change can reach.
   */
  readonly scope?: 'whole' | 'affected';
  /** Masked in check output and in the claim, like the values of `pass_env`. */
  readonly secrets?: readonly string[];
  readonly signingKey?: SigningKey | undefined;
  readonly evidenceStore?: EvidenceStore | undefined;
  readonly sharedBaselines?: SharedBaselines | undefined;
  /** How many machines share the work and, in the run that gathers, what they all did. */
  readonly shards?: { readonly count: number; readonly results?: readonly ShardResult[] };
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
}

export interface VerifyResult {
  readonly receipt: SignedReceipt;
  readonly receiptPath: string;
  readonly changes: readonly FileChange[];
}
