import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { CountercheckError } from '../core/errors.js';
import type { Environment, Host } from '../core/host.js';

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
  return { platform, env, home, uid, user: env.USER || userName(uid), cacheDir };
}

function userName(uid: number): string {
  try {
    return userInfo().username;
  } catch {
    // Containers often run under a uid that has no passwd entry.
    return String(uid);
  }
}
