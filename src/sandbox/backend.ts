import type { Sandbox } from './command.js';

/** A sandbox that has not passed the self-test yet, so its `facts` are unconfirmed. */
export interface Candidate extends Sandbox {
  /** Whether a command must have a loopback and a process table of its own. */
  readonly hasNamespaces: boolean;
}
