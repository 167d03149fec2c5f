import * as fs from 'node:fs';
import path from 'node:path';
import { builtFile } from '../../lib/built-files.js';
import { isWithin } from '../../lib/paths.js';
import { NOT_OBSERVED, type Report } from '../../model/test-report.js';
import { filesEndingIn, readPlainFile } from '../../workspace/copy-files.js';
import type { Copy } from '../../workspace/copy.js';
import type { Attachments, Launcher } from '../../workspace/launch.js';
import { readObserverReport, readReports, unreadableReport } from './read-report.js';
import type { Steering, TestSelection } from '../runner.js';
import { expectStandardReports } from './standard-reports.js';
import { runnerMissedIn } from './starts.js';
import { RUNNERS } from '../table.js';

export type { Steering, TestSelection };

type Variables = Record<string, string>;

export interface Observation extends Attachments {
  collect(): Report[];
}

// Marks and mutants are not written to please these, and their objections are no test's.
const LINTERS =
  `eslint prettier biome oxlint oxfmt xo standard tslint stylelint tsd knip ruff flake8
  pylint black isort mypy pyright golangci-lint staticcheck gofmt`.split(/\s+/);
/** The sandbox sets these to make up for the home folder and the network that it takes away. */
const OWN = new RegExp(
  `^(${`TMP TMPDIR TEMP xcrun_db CLANG_MODULE_CACHE_PATH MAC_CHROMIUM_TMPDIR
  JAVA_TOOL_OPTIONS (PY|RB|NOD)ENV_ROOT NVM_DIR (VOLTA|RUSTUP|CARGO|COREPACK|PNPM|GRADLE_USER)_HOME
  ASDF_DATA_DIR MISE_(DATA_DIR|CONFIG_DIR|TRUSTED_CONFIG_PATHS) SDKMAN_DIR RUSTUP_AUTO_INSTALL
  GO(ENV|CACHE|MODCACHE|FLAGS|PROXY) GRADLE_RO_DEP_CACHE MAVEN_(OPTS|ARGS) CARGO_NET_OFFLINE
  PLAYWRIGHT_BROWSERS_PATH CYPRESS_CACHE_FOLDER PUPPETEER_CACHE_DIR PYTHONUSERBASE
  UV_PYTHON_INSTALL_DIR p?npm_config_(update_notifier|verify_deps_before_run)`.replace(
    /\s+/g,
    '|',
  )})$`,
);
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

/** Only installed programs get a stand-in: `command -v go` must keep its answer. */
function linkShims(observers: string, shims: string, searchPath: string): void {
  fs.mkdirSync(shims);
  const folders = searchPath.split(':');
  for (const name of SHIMS) {
    if (!folders.some((folder) => fs.existsSync(path.join(folder, name)))) continue;
    fs.symlinkSync(path.join(observers, 'bin', name), path.join(shims, name));
  }
}

/** An empty report for each runner that started and was not observed: see observer/README.md. */
function readMissed(reports: string): Report[] {
  const commands = filesEndingIn(reports, '.missed').map((file) =>
    readPlainFile(file, 1 << 20)
      .toString()
      .slice(0, 1000),
  );
  const names = [...new Set(commands)].slice(0, 1000).flatMap((each) => runnerMissedIn(each) ?? []);
  // A runner that writes a report of its own needs no observer.
  return [...new Set(names)]
    .filter((name) => !RUNNERS.some((runner) => runner.name === name && runner.ownReport))
    .map((name) => unreadableReport(name, NOT_OBSERVED));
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
    }),
  );
  const readStandardReports = expectStandardReports({ ...options, root: copy.root, reports });
  return {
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
      const own = Object.fromEntries(Object.entries(env).filter(([name]) => OWN.test(name)));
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
    collect() {
      const observed = readReports(filesEndingIn(reports, '.jsonl'), 'test', readObserverReport);
      return [...observed, ...readStandardReports(observed), ...readMissed(reports)];
    },
  };
}
