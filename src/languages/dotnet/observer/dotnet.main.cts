// VSTest takes one `trx` logger, and projects that share a file name overwrite each other's results.
// So the project's own logger gives way to one with a prefix, and then gets the files that it wanted.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { attempt, fromBytes, type Plan, print, relay } from '../../shared/observer/relay.cjs';
import { type Failure, ReportFile, type Settings } from '../../shared/observer/report-file.cjs';
import { filterFor, takeFlag, usesTestingPlatform } from './arguments.cjs';
import {
  assemblyOf,
  buildErrorIn,
  findResults,
  handBack,
  hasFailure,
  isBroken,
} from './results.cjs';

const RUNS_NOTHING = /^(-[h?t]|--help|--list-tests)$/;
/** Packages that are missing, or an SDK that is, say nothing of the code. */
const NOT_OF_THE_CODE = /^(NU|NETSDK)\d/;

/** Reports the code that does not compile. `finish` is told whether the build had any error. */
function planBuild(
  args: readonly string[],
  settings: Settings,
  finish: (isBuilt: boolean) => boolean,
): Plan {
  // MSBuild prints each error twice.
  const errors = new Map<string, Failure>();
  const line = (text: string): void => {
    print(text);
    const error = buildErrorIn(fromBytes(text), settings.root);
    if (error) errors.set(JSON.stringify(error), error);
  };
  return {
    args,
    stdout: { line },
    stderr: {
      line: (text) => {
        print(text, process.stderr);
      },
    },
    finish(succeeded) {
      const own = [...errors.values()].filter(({ message = '' }) => !NOT_OF_THE_CODE.test(message));
      if (!succeeded && own.length > 0) {
        const report = new ReportFile(settings, 'dotnet');
        for (const error of own) report.error(error);
        report.end(true);
      }
      return finish(errors.size === 0);
    },
  };
}

/** Hands the reports to the engine: see standard-reports.ts. */
function deliver(reports: readonly string[], settings: Settings, prefix: string): void {
  const sorted = [...reports].sort((a, b) => assemblyOf(a).localeCompare(assemblyOf(b), 'en'));
  for (const [at, trx] of sorted.entries()) {
    const file = path.join(settings.reports, `${prefix}-${String(at).padStart(5, '0')}`);
    const error = isBroken(trx) ? 'The test run broke off, or failed outside a test.' : undefined;
    fs.writeFileSync(`${file}.xml`, trx, 'latin1');
    fs.writeFileSync(
      `${file}.start`,
      JSON.stringify({ runner: 'dotnet', folder: settings.root, bails: !!error, error }),
    );
  }
}

function planTests(given: readonly string[], settings: Settings): Plan {
  const started = Date.now();
  const prefix = `${started}-${Math.random().toString(36).slice(2)}`;
  // What follows `--` is for the test platform.
  const end = given.includes('--') ? given.indexOf('--') : given.length;
  const logger = takeFlag(given.slice(0, end), /^(-l|--logger)$/, /^trx(;|$)/i);
  const own = takeFlag(logger.rest, /^--filter$/);
  const isVSTest = !usesTestingPlatform(process.cwd());
  const canNarrow = isVSTest && !given.some((arg) => /VSTestTestCaseFilter/i.test(arg));
  const narrowing = canNarrow ? filterFor(settings) : null;
  const filter =
    narrowing && own.value ? `(${own.value})&(${narrowing})` : (narrowing ?? own.value);
  const steered = [
    ...own.rest,
    ...['--logger', `trx;LogFilePrefix=${prefix}`],
    ...(filter === undefined ? [] : ['--filter', filter]),
    ...given.slice(end),
  ];

  return planBuild(isVSTest ? steered : given, settings, (isBuilt) => {
    const named = takeFlag(given, /^--results-directory$/).value;
    const folders = [settings.root, ...(named ? [path.resolve(named)] : [])];
    const written = [...new Set(folders.flatMap((folder) => findResults(folder, started)))];
    const asked = written.filter((file) => path.basename(file).startsWith(prefix));
    // Microsoft.Testing.Platform writes a report only if the command asks for one.
    const unasked = written.filter(
      (file) => file.includes('/TestResults/') || path.dirname(file) === folders[1],
    );
    const reports = (asked.length > 0 ? asked : unasked).map((it) => fs.readFileSync(it, 'latin1'));
    deliver(reports, settings, prefix);
    for (const file of asked)
      attempt(() => {
        handBack(file, prefix, logger.value);
      });
    if (!isBuilt || reports.length === 0 || reports.some(isBroken)) return false;
    // A narrowed run may miss a coverage threshold, or match no test in some project.
    return reports.some(hasFailure) ? settings.keepGoing : narrowing !== null;
  });
}

relay((_, args, settings) => {
  if (args.some((arg) => RUNS_NOTHING.test(arg))) return null;
  if (args[0] === 'build') return planBuild(args, settings, () => false);
  const { select } = settings;
  return select && !select.runners.includes('dotnet') ? 'nothing' : planTests(args, settings);
});
