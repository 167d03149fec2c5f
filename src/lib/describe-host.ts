import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { CountercheckError } from './errors.js';
import type { Environment, Host } from './host.js';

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
  const user = env.USER || userName(uid);
  return { platform, env, home, uid, user, cacheDir, cacheLimit: cacheLimitOf(env) };
}

function cacheLimitOf({ COUNTERCHECK_CACHE_MAX_MB: given }: Environment): number {
  const megabytes = given?.trim() ? Number(given) : DEFAULT_CACHE_MB;
  if (megabytes >= 0) return megabytes * 2 ** 20;
  throw new CountercheckError(
    'invalid_cache_limit',
    `COUNTERCHECK_CACHE_MAX_MB is "${given ?? ''}". Set it to a number of megabytes, such as ${DEFAULT_CACHE_MB}.`,
  );
}

function userName(uid: number): string {
  try {
    return userInfo().username;
  } catch {
    // Containers often run under a uid that has no passwd entry.
    return String(uid);
  }
}
