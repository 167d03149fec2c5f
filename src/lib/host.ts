export type Environment = Readonly<Record<string, string | undefined>>;

/** The folders that macOS keeps for each user under /var/folders. */
export interface UserFolders {
  readonly data: string;
  readonly temp: string;
  readonly cache: string;
}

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
  /** The folder for the copies that checks run in. It is `cacheDir`, except by default on macOS. */
  readonly copiesDir: string;
  readonly userFolders: UserFolders | undefined;
  /** The most that the cache may hold, in bytes. */
  readonly cacheLimit: number;
}

/** The folders that hold Countercheck's cache. */
export function cacheRoots({ cacheDir, copiesDir }: Host): string[] {
  return [...new Set([cacheDir, copiesDir])];
}
