import { EventEmitter } from 'node:events';
import * as path from 'node:path';
import { beforeCall } from './intercept.cjs';
import { hideObservers, Observation, peekSettings, quietly } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';

const LAUNCHER = /\/(tap\/(bin\/run\.js|dist\/esm\/run\.mjs)|@tapjs\/run\/dist\/esm\/index\.js)$/;

/** One `ok` or `not ok` line. */
interface Point {
  readonly ok: boolean;
  readonly name?: string;
  readonly skip?: unknown;
  readonly todo?: unknown;
  readonly diag?: { readonly stack?: unknown; readonly diff?: string } | null;
}

interface Parser extends EventEmitter {
  readonly ok: boolean;
  readonly name?: string;
  readonly bailedOut: unknown;
}

/** The test that stands for one file's process. */
interface Spawn {
  readonly name: string;
  readonly parser: Parser;
  readonly parent: { readonly parser: Parser };
  readonly options: { readonly exitCode?: number | null; readonly signal?: string | null };
  command: string;
  args: string[];
}

type Emitted = [event: unknown, options: { cwd?: string; env: NodeJS.ProcessEnv }];

/**
 * Listens to the parsers that tap reads each file's output with. The command may start itself
 * again, under nyc or after a build, so the process to observe is the one that starts a file.
 */
export function watchTap(entry: string): void {
  if (!LAUNCHER.test(entry)) return;
  const settings = peekSettings();
  if (settings?.keepGoing || settings?.select) process.env.TAP_BAIL = '0';
  // By default tap fails without full coverage, which neither a part of the tests nor marks can give.
  if (settings?.isMarked || (settings?.select && !settings.select.keepsThresholds)) {
    process.env.TAP_ALLOW_INCOMPLETE_COVERAGE = process.env.TAP_ALLOW_EMPTY_COVERAGE = '1';
  }
  let observation: Observation | null = null;
  const whenDone: (() => void)[] = [];
  beforeCall(EventEmitter.prototype, 'emit', (spawn: Spawn, [event, options]: Emitted) => {
    if (event !== 'preprocess') return;
    const root = spawn.parent.parser;
    const run = (observation ??= Observation.claim('tap'));
    if (!run) return;
    if (whenDone.length === 0) {
      const end = (): void => {
        for (const step of whenDone) quietly(step);
        run.end(Boolean(root.bailedOut));
      };
      root.once('complete', end).once('bailout', end);
    }
    hideObservers(options.env);
    run.start();
    whenDone.push(observeFile(run, spawn, path.resolve(options.cwd ?? '', spawn.name)));
  });
}

/** Returns what is left to do once the file's process has ended. */
function observeFile(observation: Observation, spawn: Spawn, file: string): () => void {
  if (observation.selectedFiles(true)?.has(file) === false) {
    [spawn.command, spawn.args] = ['sh', ['-c', 'echo ok; echo 1..1']];
    return () => undefined;
  }
  observation.loaded(file);
  const firstFailure = listen(observation, spawn.parser, { file, titles: [] });
  return () => {
    const { exitCode, signal } = spawn.options;
    if (firstFailure() || (spawn.parser.ok && !exitCode && !signal)) return;
    observation.error({ file, titles: [] }, { message: 'Its process or its plan failed.' });
  };
}

/** Each subtest is a test, and so is each assertion that is outside any. */
function listen(observation: Observation, parser: Parser, place: Place): () => Thrown | undefined {
  const inside = (title = ''): Place => ({ ...place, titles: [...place.titles, title] });
  let firstFailure: Thrown | undefined;
  let subtest: (() => Thrown | undefined) | undefined;
  parser.on('child', (child: Parser) => {
    // A subtest's name is known only once its first line is read.
    subtest = listen(observation, child, {
      file: place.file,
      get titles() {
        return inside(child.name).titles;
      },
    });
  });
  parser.on('assert', ({ ok, name = '', skip, todo, diag }: Point) => {
    const isExcused = Boolean(skip) || Boolean(todo);
    const isTest = subtest !== undefined || isExcused || place.titles.length === 0;
    const thrown = subtest?.() ?? { message: `${name}\n${diag?.diff ?? ''}`, stack: diag?.stack };
    subtest = undefined;
    if (!ok && !isExcused) firstFailure ??= thrown;
    if (typeof skip === 'string' && skip.startsWith('filter')) observation.deselected(inside(name));
    else if (isExcused) observation.test(inside(name), 'skipped');
    else if (isTest) observation.test(inside(name), ok ? 'passed' : 'failed', thrown);
  });
  return () => firstFailure;
}
