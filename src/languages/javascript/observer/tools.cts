// What the preload does in the programs around a runner: coverage tools, linters and launchers.
import { ChildProcess, execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import * as path from 'node:path';
import { noteMissed } from '../../shared/observer/report-file.cjs';
import { afterLoad, beforeSpawn } from './intercept.cjs';
import { Observation, peekSettings, quietly } from './observation.cjs';

// A part of the tests cannot meet a coverage threshold, so a narrowed run is freed of it. Jest and
// Vitest hold their own thresholds. These tools hold theirs in a process around the runner.
const LAUNCHER = /\/(c8|nyc)\/bin\/\1\.js$/;
const CHECKER = /\/(c8\/lib\/commands\/check-coverage|nyc\/index)\.js$/;

interface Checker {
  checkCoverages?: () => Promise<void>;
  readonly prototype?: { checkCoverage?: () => Promise<void> };
}

export function liftThresholds(entry: string): void {
  if (!LAUNCHER.test(entry)) return;
  const { select, isMarked } = peekSettings() ?? {};
  if (!isMarked && (!select || select.keepsThresholds)) return;
  // Proof reads no coverage report, so c8 is left with nothing to convert.
  if (isMarked) {
    beforeSpawn((options) => {
      options.envPairs = options.envPairs.filter((pair) => !pair.startsWith('NODE_V8_COVERAGE='));
    });
  }
  afterLoad(CHECKER, (checker: Checker) => {
    const pass = (): Promise<void> => Promise.resolve();
    if (checker.prototype) checker.prototype.checkCoverage = pass;
    else checker.checkCoverages = pass;
  });
}

/** `noEmit` may stand in a config that another extends, so the compiler itself is asked. */
function emitsNothing(): boolean {
  const args = process.argv.slice(1);
  if (args.includes('--showConfig')) return false;
  if (args.includes('--noEmit')) return true;
  const shown = execFileSync(process.execPath, [...args, '--showConfig'], { stdio: 'pipe' });
  const config = JSON.parse(shown.toString()) as { compilerOptions?: { noEmit?: boolean } };
  return config.compilerOptions?.noEmit === true;
}

/** A package's own programs come first on a script's PATH, so they cannot be given stand-ins. */
export function skipLinter(entry: string): void {
  const linters = process.env.COUNTERCHECK_LINTERS?.split(' ');
  if (!linters || !entry.includes('/node_modules/')) return;
  const name = path.basename(process.argv[1] ?? '').replace(/\.[cm]?js$/, '');
  const onlyChecksTypes = /^(vue-)?ts(c|go)$/.test(name) && emitsNothing();
  if (linters.includes(name) || onlyChecksTypes) process.exit(0);
}

/** Yarn puts a `node` of its own first on a script's PATH, which would hide the stand-in. */
export function watchYarn(entry: string): void {
  const shims = process.env.COUNTERCHECK_SHIMS;
  if (!shims || !/\/yarn[^/]*$/.test(entry)) return;
  beforeSpawn((options) => {
    options.envPairs = options.envPairs.map((pair) => {
      if (!pair.startsWith('PATH=')) return pair;
      const folders = pair.slice('PATH='.length).split(':');
      return `PATH=${[shims, ...folders.filter((folder) => folder !== shims)].join(':')}`;
    });
  });
}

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

// A new release may move its files, so its package's name decides. The others claim their process
// at once, and leave a report that is cut off.
const PROGRAM = /^(vitest|jest|ava|jasmine|tap)(\.[cm]?js)?$/;
const PACKAGE = /\/node_modules\/(vitest|jest|ava|jasmine|tap)(?:-cli)?\/(?!.*node_modules\/)/;

/** Notices a runner's command that ends with no observer attached, as under an unknown release. */
export function watchLaunchers(entry: string): void {
  const reports = process.env.COUNTERCHECK_REPORTS;
  const [, program = '', ...args] = process.argv;
  const runner = PACKAGE.exec(entry)?.[1];
  const name = path.basename(program);
  if (!reports || !runner || !(PROGRAM.test(name) || /^(cli|run)\.m?js$/.test(name))) return;
  const count = (): number => readdirSync(reports).filter((each) => each.endsWith('.jsonl')).length;
  const before = count();
  process.on('exit', () => {
    quietly(() => {
      // tap may start itself again, and that process reports.
      if (Observation.isReporting || (runner === 'tap' && count() > before)) return;
      noteMissed(reports, [runner, ...args]);
    });
  });
}
