import type { VerifyRequest } from './request.js';

/** What the commits of one replay share. */
export interface Checkout {
  /** The commit that the installed dependencies are taken to be for. */
  readonly head: string;
  /** A private folder that lasts until the replay ends. */
  readonly scratch: string;
}

/** A key of the check file that a replay leaves out, and the check that had it. */
export interface Withheld {
  readonly key: string;
  readonly check?: string;
}

export interface CommitRequest extends VerifyRequest {
  readonly replay?: { readonly checkout: Checkout; readonly withheld: readonly Withheld[] };
}

/** Undefined unless the change is a commit of history. */
export const replayOf = ({ replay }: CommitRequest): CommitRequest['replay'] => replay;
