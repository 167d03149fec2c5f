import type { SandboxFacts } from '../model/receipt.js';

export const SANDBOX_MODES = ['auto', 'required', 'none'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** One command, and all that it may touch. Paths are absolute and free of symlinks. */
export interface Command {
  readonly argv: readonly [string, ...string[]];
  readonly cwd: string;
  /** The whole environment: see `checkEnvironment`. */
  readonly env: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
  readonly network: boolean;
  /** The command's own temp folder, from `createTempFolder`. Writable. */
  readonly tempDir: string;
  readonly writable: readonly string[];
  /** Unreadable, as the host's credentials always are. */
  readonly hidden: readonly string[];
  /** Read-only exceptions inside hidden folders. Writable paths need no exception. */
  readonly readable: readonly string[];
  /** Hidden folders whose empty stand-in, under bubblewrap, takes files that vanish with it. */
  readonly unsealed?: readonly string[];
  /** Masked in all output. */
  readonly secrets: readonly string[];
  /** Sees all output as it arrives, NOT masked: a passed value such as `0` would spoil numbers. */
  readonly onOutput?: (chunk: Buffer) => void;
  /** Takes stdout for itself, NOT masked. All else that is said of output then means stderr. */
  readonly onStdout?: (chunk: Buffer) => void;
  /** Aborting ends every process of the command, and `run` then rejects with the reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface CommandResult {
  /** Null after a timeout or a signal. A missing program is 127, as in a shell. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  readonly durationMs: number;
  /** The end of stdout and stderr, interleaved as they were written, and masked. */
  readonly outputTail: string;
  readonly outputSha256: string;
}

export interface Sandbox {
  readonly facts: SandboxFacts;
  /** Rejects with a `CountercheckError` if the sandbox itself fails to start. */
  run(command: Command): Promise<CommandResult>;
}
