import type { SandboxFacts } from '../model/receipt.js';

export const SANDBOX_MODES = ['auto', 'required', 'none'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** `unwatched` means that the processes could not be listed, so there was no limit. */
export type MemoryOutcome = 'within' | 'exceeded' | 'unwatched';

/** The memory that a command holds, RAM-backed folders included, and how much it writes. */
export interface Usage {
  readonly memoryMb: number;
  readonly diskMb: number;
}

/** One command, and all that it may touch. Paths are absolute and free of symlinks. */
export interface Command {
  readonly argv: readonly [string, ...string[]];
  readonly cwd: string;
  /** The whole environment: see `checkEnvironment`. */
  readonly env: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
  /** The most memory that all of its processes may hold together. */
  readonly memoryMb?: number | undefined;
  /** The result is to give the command's `peak`. */
  readonly isMetered?: boolean;
  /** Receives what a watched command has used so far, with the CPU time of all of its processes. */
  readonly onUsage?: (usage: Usage & { readonly cpuMs: number }) => void;
  /** A command that uses more is ended as if its time had run out. */
  readonly bounds?: Usage | undefined;
  readonly network: boolean;
  /** Ports of the host's that stay open to it in quarantine. */
  readonly ports?: readonly number[];
  /** Ports of the host's that Seatbelt shuts to it, since a server of its own stands in for them. */
  readonly shutPorts?: readonly number[];
  /** Under bubblewrap, root then appears as `nobody`, with the same rights as before. */
  readonly isNeverRoot?: boolean;
  /**
   * The command runs code that was altered on purpose. It must reach no port, and alter no shared
   * file, that was there before it.
   */
  readonly isQuarantined?: boolean;
  /** Another command runs meanwhile, so Seatbelt shuts the loopback and the shared temp folders. */
  readonly isConfined?: boolean | undefined;
  /** The command's own temp folder, from `createTempFolder`. Writable. */
  readonly tempDir: string;
  readonly writable: readonly string[];
  /**
   * Throwaway folders, by the folder that each stands in for. Only bubblewrap can put one in the
   * other's place; other sandboxes ignore them.
   */
  readonly standIns?: ReadonlyMap<string, string>;
  /** Paths that the command cannot read. The host's credentials are always hidden as well. */
  readonly hidden: readonly string[];
  /** Read-only exceptions inside hidden folders. Writable paths need no exception. */
  readonly readable: readonly string[];
  /** From `toolPaths`. They stay readable in a private or credential folder, but not in `hidden`. */
  readonly tools?: readonly string[];
  /** Hidden folders that stay writable under bubblewrap. What is written there is discarded. */
  readonly unsealed?: readonly string[];
  /** Values that are masked in the recorded output. */
  readonly secrets: readonly string[];
  /** Receives output as it arrives, NOT masked, since masking `0` would corrupt numbers. */
  readonly onOutput?: (chunk: Buffer) => void;
  /** Receives stdout, NOT masked. If it is set, `onOutput` and the result cover only stderr. */
  readonly onStdout?: (chunk: Buffer) => void;
  /** Receives what the command sends over an IPC channel, which it has only if this is set. */
  readonly onMessage?: (message: unknown, socket: unknown) => void;
  /** The command never opens /dev/stdout or /dev/stderr by name, so it needs no FIFO. */
  readonly writesToDescriptors?: boolean;
  /** Aborting ends every process of the command, and `run` then rejects with the reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface CommandResult {
  /** Null after a timeout or a signal. A missing program is 127, as in a shell. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  /** Absent for a command with no memory limit. */
  readonly memory?: MemoryOutcome;
  readonly peak?: Usage;
  /** It was ended at its `bounds`. `unattributed`: the disk filled, perhaps through another program. */
  readonly overrun?: 'own' | 'unattributed' | undefined;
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
