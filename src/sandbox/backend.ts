import type { Sandbox } from './command.js';

/** A sandbox whose facts are only a promise, until the self-test has passed. */
export interface Candidate extends Sandbox {
  /** Whether a server on the host's loopback must be out of a command's reach. */
  readonly hasPrivateLoopback: boolean;
}
