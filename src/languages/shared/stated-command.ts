// What the project's own automation runs, as plain data.

/** A server that CI starts. One that is no container has no `env`, and its unit's name as `image`. */
export interface Container {
  /** The host name that other containers know it by. */
  readonly name: string;
  readonly image: string;
  readonly env?: Readonly<Record<string, string>>;
  /** As Docker takes them, such as `5433:5432`. */
  readonly ports: readonly string[];
}

/** Shell text that the project's automation runs. What cannot be resolved still holds `${{`. */
export interface StatedScript {
  readonly text: string;
  readonly env: Readonly<Record<string, string>>;
  /** From the root, which is empty. */
  readonly folder: string;
  /** The file that says so. */
  readonly source: string;
  /** Scripts with the same value run one after another on one machine. */
  readonly job: string;
  /** The task runner, if any, from whose settings it was read. */
  readonly taskRunner?: string;
  /** The servers that are up while it runs. */
  readonly containers?: readonly Container[];
  /** Why it should not become a check while there is another command to take. */
  readonly obstacle?: string | undefined;
}

/** A simple command that the project itself runs: in CI, under a task runner or from its Makefile. */
export interface StatedCommand extends Omit<StatedScript, 'text'>, Sifted {
  /** Assignments that only a shell can work out, to be exported first. */
  readonly exports: readonly string[];
  /** What it comes down to, if it starts Make or a shell script of the project's. */
  readonly inner: readonly StatedCommand[];
  /** It has lost words that cannot be resolved. */
  readonly isCut?: boolean;
  /** The earlier steps of its job that prepare the tests. */
  readonly before?: readonly StatedCommand[];
}

export interface Sifted {
  readonly words: readonly string[];
  readonly dropped: readonly string[];
}
