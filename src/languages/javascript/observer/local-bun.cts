import { ChildProcess } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import * as path from 'node:path';
import { quietly } from './observation.cjs';

type Spawn = (this: unknown, options: { envPairs?: string[] }) => unknown;

/** A package manager puts `node_modules/.bin` first on PATH. If Bun is there, its stand-in goes before. */
export function watchLocalBun(): void {
  const { COUNTERCHECK_REPORTS: reports = '', COUNTERCHECK_OBSERVERS: observers = '' } =
    process.env;
  const front = path.join(reports, 'bin');
  const withStandIn = (pair: string): string => {
    const folders = pair.startsWith('PATH=') ? pair.slice('PATH='.length).split(':') : [];
    const first = folders.find((folder) => existsSync(path.join(folder, 'bun')));
    if (!first?.endsWith('/node_modules/.bin')) return pair;
    if (!existsSync(front)) {
      mkdirSync(front);
      symlinkSync(path.join(observers, 'bin/bun'), path.join(front, 'bun'));
    }
    return `PATH=${[front, ...folders].join(':')}`;
  };
  const prototype = ChildProcess.prototype as unknown as { spawn: Spawn };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    // A runner takes the variable away, and what its tests start is left alone.
    const pairs =
      process.env.COUNTERCHECK_REPORTS && quietly(() => options.envPairs?.map(withStandIn));
    if (pairs) options.envPairs = pairs;
    return spawn.call(this, options);
  };
}
