export type Environment = Readonly<Record<string, string | undefined>>;

/** The machine that a run happens on. The entry points read it once and pass it down. */
export interface Host {
  readonly platform: NodeJS.Platform;
  /** Countercheck's own environment, secrets included. Never hand it to a check. */
  readonly env: Environment;
  readonly home: string;
  readonly user: string;
  readonly uid: number;
  /** The folder for everything that Countercheck stores, except receipts. It may not exist yet. */
  readonly cacheDir: string;
  /** The most that the cache may hold, in bytes. */
  readonly cacheLimit: number;
}
