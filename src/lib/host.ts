import { spawnSync } from 'node:child_process';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { CountercheckError, orUndefined } from './errors.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The folders that macOS keeps for each user under /var/folders. */
interface UserFolders {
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

/** The folders of PATH. A relative entry would let the change supply any program. */
export function pathFolders(env: Environment): string[] {
  return (env.PATH ?? '').split(':').filter((entry) => entry.startsWith('/'));
}

const DEFAULT_CACHE_MB = 5000;

export function describeHost(env: Environment, platform = process.platform): Host {
  if (platform === 'win32') {
    throw new CountercheckError(
      'unsupported_platform',
      'Countercheck runs on macOS and Linux. On Windows, run it inside WSL 2 (`wsl --install`), with the repository on the Linux file system.',
    );
  }
  const home = env.HOME || homedir();
  const uid = process.getuid?.() ?? 0;
  const caches =
    platform === 'darwin'
      ? path.join(home, 'Library/Caches')
      : env.XDG_CACHE_HOME || path.join(home, '.cache');
  const cacheDir = path.resolve(env.COUNTERCHECK_CACHE_DIR || path.join(caches, 'countercheck'));
  // Containers often run under a uid that has no passwd entry.
  const user = env.USER || (orUndefined(() => userInfo().username) ?? String(uid));
  const userFolders = platform === 'darwin' ? findUserFolders() : undefined;
  // Tools such as Yarn 1 read settings from every folder above a project, and crash when Seatbelt
  // refuses them one in the home folder.
  const copiesDir =
    userFolders && !env.COUNTERCHECK_CACHE_DIR
      ? path.join(userFolders.data, 'countercheck')
      : cacheDir;
  const cacheLimit = cacheLimitOf(env);
  return { platform, env, home, uid, user, cacheDir, copiesDir, userFolders, cacheLimit };
}

function findUserFolders(): UserFolders | undefined {
  const asked = spawnSync('/usr/bin/getconf', ['DARWIN_USER_DIR'], { encoding: 'utf8', env: {} });
  if (asked.status !== 0 || !asked.stdout.startsWith('/')) return undefined;
  const data = path.resolve(asked.stdout.trim());
  return { data, temp: path.resolve(data, '../T'), cache: path.resolve(data, '../C') };
}

function cacheLimitOf({ COUNTERCHECK_CACHE_MAX_MB: given }: Environment): number {
  const megabytes = given?.trim() ? Number(given) : DEFAULT_CACHE_MB;
  if (megabytes >= 0) return megabytes * 2 ** 20;
  throw new CountercheckError(
    'invalid_cache_limit',
    `COUNTERCHECK_CACHE_MAX_MB is "${given ?? ''}". Set it to a number of megabytes, such as ${DEFAULT_CACHE_MB}.`,
  );
}
