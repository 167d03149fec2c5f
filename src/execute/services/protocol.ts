// What the engine and the starter tell each other. The starter runs in the sandbox: see services.main.ts.

/** A server for the starter to run. In its command and variables, `{port}` and `{dir}` are replaced. */
export interface Server {
  readonly name: string;
  readonly run: string;
  readonly env: Readonly<Record<string, string>>;
  /** Zero for any free port. */
  readonly port: number;
  /** The port that its clients expect. Where it gets another, the variables that name this one follow. */
  readonly usualPort?: number;
  readonly timeoutMs: number;
  /** Its log holds this once it is up. Otherwise it is up once its port answers. */
  readonly readyText?: string | undefined;
  readonly stopSignal: NodeJS.Signals;
  /** A folder whose content `{dir}` starts with. */
  readonly template?: string | undefined;
  /** It refuses to run as root, and needs nothing of the project's. */
  readonly refusesRoot: boolean;
}

export interface Order {
  readonly servers: readonly Server[];
  /** No other run shares the loopback, so a server may take its usual port. */
  readonly hasOwnLoopback?: boolean;
  /** The host's ports, to listen on inside the sandbox. */
  readonly relayed: readonly number[];
  /** The command to run once all are up. With none, each server's `run` makes its template instead. */
  readonly argv: readonly string[];
  /** The check's own variables, which no server's may replace. */
  readonly ownVariables: readonly string[];
}

export type Failure = 'missing' | 'ended' | 'slow' | 'port_taken';

/** A `relay` comes with the listening socket of that port. */
export type Message =
  { readonly relay: number } | { readonly failed: number; readonly why: Failure };

/** The command's variables reach the starter under this prefix, so that none can steer the starter. */
export const VARIABLE_PREFIX = 'COUNTERCHECK_FOR_COMMAND_';
