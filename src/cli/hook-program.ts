import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import { isWithin } from '../lib/paths.js';
import { shellWord } from '../lib/shell.js';

const IN_PROJECT = 'node_modules/.bin/countercheck';

export interface HookProgram {
  /**
   * The command, quoted for a shell. It never uses `npx`, which would download any package of that
   * name.
   */
  readonly words: string;
  readonly isPortable: boolean;
}

/** Whether a program is on PATH, leaving out the folders that npm and npx add for one command. */
export function isOnPath(name: string): boolean {
  return (process.env.PATH ?? '')
    .split(':')
    .some(
      (folder) =>
        folder.startsWith('/') &&
        !folder.includes('/node_modules/') &&
        existsSync(path.join(folder, name)),
    );
}

/** The shell words that start this very copy of Countercheck. */
export function thisProgram(): string {
  return [process.execPath, realpathSync(process.argv[1] ?? '')].map(shellWord).join(' ');
}

/** How a hook is to start Countercheck. `root` is null for the user's own settings. */
export function findHookProgram(root: string | null): HookProgram {
  if (isOnPath('countercheck')) return { words: 'countercheck', isPortable: true };
  const script = realpathSync(process.argv[1] ?? '');
  if (root !== null && existsSync(path.join(root, IN_PROJECT)) && isWithin(script, root)) {
    // The agent may be in a folder below the root.
    return { words: `"$(git rev-parse --show-toplevel)/${IN_PROJECT}"`, isPortable: true };
  }
  if (script.includes('/_npx/')) {
    throw new CountercheckError(
      'not_installed',
      "Countercheck is running from npx's cache, which may be gone when the hook runs. Install it with `npm install --global` or in the project, then run again.",
    );
  }
  return { words: thisProgram(), isPortable: false };
}
