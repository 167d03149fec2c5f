// npm and pnpm take longer to start than many a runner, and proof starts them for every run. So what
// they do for a script is written down once, as a shell script that Node's stand-in runs from then on.
import { renameSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { beforeSpawn, type SpawnOptions } from './intercept.cjs';
import { quietly } from './observation.cjs';

type Variables = Readonly<Record<string, string | undefined>>;

const quoted = (word: string): string => `'${word.replace(/'/g, `'\\''`)}'`;

/** The command line that does the same in a later run. Null if it is no script of this package. */
function describe({ file, args, envPairs, cwd }: SpawnOptions, before: Variables): string | null {
  const after = new Map(envPairs.map((pair) => [pair.slice(0, pair.indexOf('=')), pair]));
  const isScript = after.has('npm_lifecycle_script') && args.length === 3 && args[1] === '-c';
  if (!isScript || path.resolve(cwd ?? '') !== process.cwd()) return null;
  const removed = Object.keys(before).filter((name) => !after.has(name));
  const changed = [...after].flatMap(([name, pair]) => {
    const old = before[name];
    if (old !== undefined && pair === `${name}=${old}`) return [];
    const isLonger = name === 'PATH' && old && pair.endsWith(`:${old}`);
    return isLonger ? `${quoted(pair.slice(0, -old.length))}"$PATH"` : quoted(pair);
  });
  const unset = removed.map((name) => `-u ${quoted(name)}`);
  return ['/usr/bin/env', ...unset, ...changed, ...[file, ...args.slice(1)].map(quoted)].join(' ');
}

export function recordScripts(): void {
  const { COUNTERCHECK_SCRIPT: file, COUNTERCHECK_REPORTS: reports = '' } = process.env;
  if (!file) return;
  delete process.env.COUNTERCHECK_SCRIPT;
  const before = { ...process.env };
  const steps: (string | null)[] = [];
  beforeSpawn((options) => steps.push(describe(options, before)));
  process.on('exit', (code) => {
    // After a failure, later steps have not been seen. The folder of the reports is new in each run.
    const isLasting = steps.every((step) => step && !step.includes(path.dirname(reports)));
    if (code !== 0 || steps.length === 0 || !isLasting) return;
    quietly(() => {
      writeFileSync(`${file}.${process.pid}`, steps.join(' &&\n'));
      renameSync(`${file}.${process.pid}`, file);
    });
  });
}
