import childProcess from 'node:child_process';
import { writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { beforeCall, beforeSpawn } from './intercept.cjs';

/** Writes down each command that a script starts with some of the observers' variables taken away. */
export function watchChildren(): void {
  let count = 0;
  function note(command: readonly unknown[], pairs: readonly string[]): void {
    // A runner takes the first variable away, and what its tests start is left alone.
    const { COUNTERCHECK_REPORTS: reports, COUNTERCHECK_OBSERVERS: observers } = process.env;
    if (!reports || !observers) return;
    const hasLost = (name: string, part: string): boolean =>
      process.env[name]?.includes(part) === true &&
      !pairs.some((pair) => pair.startsWith(`${name}=`) && pair.includes(part));
    const isHidden = hasLost('COUNTERCHECK_REPORTS', reports);
    if (!isHidden && !Object.keys(process.env).some((name) => hasLost(name, observers))) return;
    const file = `${process.pid}-${count++}.${isHidden ? 'missed' : 'started'}`;
    writeFileSync(path.join(reports, file), ['env', ...command].join(' '));
  }

  beforeSpawn(({ args, envPairs }) => {
    note(args, envPairs);
  });
  for (const method of ['spawnSync', 'execSync', 'execFileSync']) {
    beforeCall(childProcess, method, (_, args: ({ env?: object } | undefined)[]) => {
      const env = args.find((arg) => arg?.env)?.env;
      if (!env) return;
      note(
        args.flat().filter((arg) => typeof arg === 'string'),
        Object.entries(env).map((pair) => pair.join('=')),
      );
    });
  }
}
