import * as fs from 'node:fs';
import path from 'node:path';
import { builtFile } from '../../lib/built-files.js';
import { isWithin } from '../../lib/paths.js';
import { NOT_OBSERVED, type Report } from '../../model/test-report.js';
import { essentialVariables, splitNames, type Variables } from '../../sandbox/toolchains.js';
import { filesEndingIn, readPlainFile } from '../../workspace/copy-files.js';
import type { Copy } from '../../workspace/copy.js';
import type { Attachments, Launcher } from '../../workspace/launch.js';
import type { Uses, Steering, TestSelection } from '../runner.js';
import { RUNNERS, TOOLCHAINS } from '../table.js';
import { readUses, readObserverReport, readReports, unreadableReport } from './read-report.js';
import { expectStandardReports } from './standard-reports.js';
import { isAmong, runnerIn, runnerMissedIn, runsNoTests } from './starts.js';
import { watchSummaries } from './summaries.js';

export type { Steering, TestSelection };

export interface Observation extends Attachments {
  collect(): Report[];
  readUses(): Uses;
}

const LINTERS = splitNames(TOOLCHAINS.map(({ linters }) => linters));
const ESSENTIAL = essentialVariables(TOOLCHAINS);
const OBSERVERS = [...new Set(RUNNERS.map((runner) => runner.observer))];
const SHIMS = new Set(['env', ...OBSERVERS.flatMap((observer) => observer.shims)]);

/** The observers where they are installed, if a sandbox keeps them safe there, or else a copy. */
export function installObservers(scratch: string, { sandbox, repository }: Launcher): string {
  const folder = path.join(scratch, 'observers');
  if (fs.existsSync(folder)) return folder;
  const installed = builtFile('observers');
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

/** A program that is bundled beside the observers, from its `NAME.main` source. */
export const bundledProgram = (observers: string, name: string): string =>
  path.join(observers, `${name}.main.cjs`);

/** Only installed programs get a stand-in: `command -v go` must keep its answer. */
function linkShims(observers: string, shims: string, searchPath: string): void {
  fs.mkdirSync(shims);
  const folders = searchPath.split(':');
  for (const name of SHIMS) {
    if (!folders.some((folder) => fs.existsSync(path.join(folder, name)))) continue;
    fs.symlinkSync(path.join(observers, 'bin', name), path.join(shims, name));
  }
}

function readNotes(reports: string, ending: string): string[] {
  const commands = filesEndingIn(reports, ending).map((file) =>
    readPlainFile(file, 1 << 20)
      .toString()
      .slice(0, 1000),
  );
  return [...new Set(commands)].slice(0, 1000);
}

/** The runners that started and were not observed: see observer/README.md. */
function findMissed(
  reports: string,
  summarized: Iterable<string>,
  seen: readonly string[],
  named: readonly string[],
): string[] {
  const notes = readNotes(reports, '.missed');
  // A runner that writes a report of its own needs no observer.
  const noted = notes
    .flatMap((note) => runnerMissedIn(note) ?? [])
    .filter((name) => !RUNNERS.some((runner) => runner.name === name && runner.ownReport));
  const started = readNotes(reports, '.started')
    .flatMap((note) => runnerMissedIn(note) ?? [])
    .filter((name) => RUNNERS.some((runner) => runner.name === name && !runner.ownReport));
  // `go test -bench` ends with the same line as a run of tests.
  const idle = notes.filter(runsNoTests).map(runnerIn);
  const likely = [...started, ...[...summarized].filter((name) => !idle.includes(name))]
    .filter((name) => !isAmong(name, seen))
    // An observed test may print another runner's summary.
    .filter((name) => seen.length === 0 || named.includes(name));
  return [...new Set([...noted, ...likely])];
}

/** Prepares to record the tests of one command. */
export function observe(
  observers: string,
  copy: Copy,
  options: {
    readonly scratch: string;
    readonly report: string | undefined;
    readonly cwd: string;
    /** The files of the tree that the copy was made from. */
    readonly paths: readonly string[];
    readonly steering: Steering;
    /** The runners that the check's scripts may lead to. */
    readonly named: readonly string[];
  },
): Observation {
  const folder = fs.mkdtempSync(path.join(options.scratch, 'run-'));
  const [reports, shims] = [path.join(folder, 'reports'), path.join(folder, 'bin')];
  fs.mkdirSync(reports);
  const { select = null, keepGoing = false, buildOnly = false, traceFolder } = options.steering;
  fs.writeFileSync(
    path.join(reports, 'settings.json'),
    JSON.stringify({
      root: copy.root,
      select,
      keepGoing,
      buildOnly,
      isMarked: traceFolder !== undefined,
      tracesReads: options.steering.watchReads !== undefined,
    }),
  );
  const readStandardReports = expectStandardReports({ ...options, root: copy.root, reports });
  const summaries = watchSummaries();
  return {
    onOutput: summaries.onOutput,
    readable: [observers, shims],
    writable: [reports, ...(traceFolder ? [traceFolder] : [])],
    variables(env) {
      linkShims(observers, shims, env.PATH ?? '');
      for (const name of traceFolder ? LINTERS : []) {
        fs.writeFileSync(path.join(shims, name), '#!/bin/sh\n', { mode: 0o755 });
      }
      const attachedTo = (given: Variables): Variables =>
        Object.fromEntries(
          OBSERVERS.flatMap((observer) =>
            Object.entries(observer.variables(observers, given, options.steering)),
          ),
        );
      const own = Object.fromEntries(Object.entries(env).filter(([name]) => ESSENTIAL.test(name)));
      return {
        ...attachedTo(env),
        COUNTERCHECK_VARIABLES: JSON.stringify({ ...own, ...attachedTo(own) }),
        PATH: `${shims}:${env.PATH ?? ''}`,
        COUNTERCHECK_OBSERVERS: observers,
        ...(traceFolder && { COUNTERCHECK_LINTERS: LINTERS.join(' ') }),
        COUNTERCHECK_SHIMS: shims,
        COUNTERCHECK_NODE: process.execPath,
        COUNTERCHECK_REPORTS: reports,
      };
    },
    readUses: () => readUses(filesEndingIn(reports, '.reads')),
    collect() {
      const observed = readReports(filesEndingIn(reports, '.jsonl'), 'test', readObserverReport);
      const all = [...observed, ...readStandardReports(observed)];
      const seen = all.map(({ runner }) => runner);
      const missed = findMissed(reports, summaries.found, seen, options.named);
      return [...all, ...missed.map((name) => unreadableReport(name, NOT_OBSERVED))];
    },
  };
}
