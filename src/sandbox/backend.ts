import type { Sandbox } from './command.js';

/** A sandbox whose facts are only a promise, until the self-test has passed. */
export interface Candidate extends Sandbox {
  /** Whether a command must have a loopback and a process table of its own. */
  readonly hasNamespaces: boolean;
}
