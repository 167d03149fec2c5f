import * as fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isWithin } from '../lib/paths.js';
import { JUNIT, type Report } from '../model/test-report.js';
import { findFiles, readPlainFile } from '../workspace/copy-files.js';
import type { Copy } from '../workspace/copy.js';
import type { Attachments, Launcher } from '../workspace/launch.js';
import { withoutEchoes } from './junit-echoes.js';
import { readJUnit } from './junit.js';
import { readObserverReport, unreadableReport } from './read-report.js';
import { RUNNERS } from './table.js';

/** Narrows a run to some of its tests: see observer/README.md. */
export interface TestSelection {
  /** The runners that hold the tests. */
  readonly runners: readonly string[];
  readonly files: readonly string[];
  /** The files are quick enough to run whole, where a runner can tell files apart. */
  readonly wholeFiles: boolean;
  /** A test is selected if its name holds one of the `words`, or its id is in `tests`. */
  readonly words: readonly string[];
  readonly tests: readonly string[];
}

/** How the observers are to steer their runners. */
export interface Steering {
  readonly select?: TestSelection | undefined;
  /** A runner goes on past failures and then exits 0, so that the command's later steps run too. */
  readonly keepGoing?: boolean | undefined;
  /** Where marks in the source write. They are told which test is running, and linters do nothing. */
  readonly traceFolder?: string | undefined;
}

export interface Observation extends Attachments {
  collect(): Report[];
}

const REPORTS_LIMIT_MIB = 64;
// Marks and mutants are not written to please these, and their objections are no test's.
const LINTERS =
  `eslint prettier biome oxlint oxfmt xo standard tslint stylelint tsd knip ruff flake8
  pylint black isort mypy pyright golangci-lint staticcheck gofmt`.split(/\s+/);
const OBSERVERS = [...new Set(RUNNERS.map((runner) => runner.observer))];
const SHIMS = new Set(OBSERVERS.flatMap((observer) => observer.shims));

/** The observers where they are installed, if a sandbox keeps them safe there, or else a copy. */
export function installObservers(scratch: string, { sandbox, repository }: Launcher): string {
  const folder = path.join(scratch, 'observers');
  if (fs.existsSync(folder)) return folder;
  const bundle = path.dirname(fileURLToPath(import.meta.url));
  const installed = path.join(path.dirname(bundle), path.basename(folder));
  const isUsable =
    sandbox.facts.backend !== 'none' &&
    !isWithin(installed, repository.root) &&
    /^[\w@+./-]+$/.test(installed) &&
    [...SHIMS].every((name) => fs.statSync(`${installed}/bin/${name}`).mode & 0o100);
  if (isUsable) return installed;
  fs.cpSync(installed, folder, { recursive: true });
  // An archive of the Action or the package may have lost the modes.
  for (const name of SHIMS) fs.chmodSync(`${folder}/bin/${name}`, 0o755);
  return folder;
}

/** Only installed programs get a stand-in: `command -v go` must keep its answer. */
function linkShims(observers: string, shims: string, searchPath: string): void {
  fs.mkdirSync(shims);
  const folders = searchPath.split(':');
  for (const name of SHIMS) {
    if (!folders.some((folder) => fs.existsSync(path.join(folder, name)))) continue;
    fs.symlinkSync(path.join(observers, 'bin', name), path.join(shims, name));
  }
}

function readReports(
  files: readonly string[],
  runner: string,
  read: (bytes: Buffer) => Report,
): Report[] {
  const reports: Report[] = [];
  let room = REPORTS_LIMIT_MIB * 1024 * 1024;
  for (const file of files) {
    const content = readPlainFile(file, room);
    if (typeof content === 'string') {
      const problem = content === 'too large' ? `larger than ${REPORTS_LIMIT_MIB} MiB` : content;
      return [...reports, unreadableReport(runner, `is ${problem}`)];
    }
    room -= Math.max(content.length, 4096);
    reports.push(read(content));
  }
  return reports;
}

/** Deletes old JUnit files, and returns the function that reads the new ones. */
function expectJUnit(glob: string, roots: readonly string[]): () => Report[] {
  const find = (): string[] => [...new Set(roots.flatMap((root) => findFiles(root, glob)))];
  for (const stale of find()) fs.rmSync(stale, { force: true });
  return () => {
    const reports = readReports(find(), JUNIT, (bytes) => readJUnit(bytes, roots[0]));
    return reports.length > 0
      ? reports
      : [unreadableReport(JUNIT, `is missing: the command wrote no ${glob}`)];
  };
}

/** Prepares to record the tests of one command. */
export function observe(
  observers: string,
  copy: Copy,
  options: {
    readonly scratch: string;
    readonly report: string | undefined;
    readonly cwd: string;
    readonly steering: Steering;
  },
): Observation {
  const folder = fs.mkdtempSync(path.join(options.scratch, 'run-'));
  const [reports, shims] = [path.join(folder, 'reports'), path.join(folder, 'bin')];
  fs.mkdirSync(reports);
  const { select = null, keepGoing = false, traceFolder } = options.steering;
  fs.writeFileSync(
    path.join(reports, 'settings.json'),
    JSON.stringify({ root: copy.root, select, keepGoing, isMarked: traceFolder !== undefined }),
  );
  const readJUnitFiles = options.report && expectJUnit(options.report, [copy.root, options.cwd]);
  return {
    readable: [observers, shims],
    writable: [reports, ...(traceFolder ? [traceFolder] : [])],
    variables(env) {
      linkShims(observers, shims, env.PATH ?? '');
      for (const name of traceFolder ? LINTERS : []) {
        fs.writeFileSync(path.join(shims, name), '#!/bin/sh\n', { mode: 0o755 });
      }
      const own = OBSERVERS.flatMap((observer) =>
        Object.entries(observer.variables(observers, env)),
      );
      return {
        ...Object.fromEntries(own),
        PATH: `${shims}:${env.PATH ?? ''}`,
        COUNTERCHECK_OBSERVERS: observers,
        ...(traceFolder && { COUNTERCHECK_LINTERS: LINTERS.join(' ') }),
        COUNTERCHECK_SHIMS: shims,
        COUNTERCHECK_NODE: process.execPath,
        COUNTERCHECK_REPORTS: reports,
      };
    },
    collect() {
      const observed = readReports(findFiles(reports, './*.jsonl'), 'test', readObserverReport);
      const junit = readJUnitFiles ? readJUnitFiles() : [];
      return [...observed, ...withoutEchoes(junit, observed)];
    },
  };
}
