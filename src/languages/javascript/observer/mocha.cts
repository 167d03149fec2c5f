import { EventEmitter } from 'node:events';
import * as path from 'node:path';
import { EVERY_TEST } from '../../shared/observer/reads-file.cjs';
import { afterLoad, beforeCall, beforeSpawn, onAssignment } from './intercept.cjs';
import { Observation, quietly } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';
import { listScripts } from './module-graph.cjs';
import { Tracer } from './reads.cjs';

const LAUNCHER = /\/mocha\/(bin\/_?mocha|lib\/cli\/cli)(\.c?js)?$/;
const RUNS_NOTHING = /^(-h|-V|--help|--version|--list-(reporters|interfaces)|init)$/;

interface Runnable {
  readonly type?: string;
  readonly title: string;
  readonly file?: string;
  readonly parent?: { readonly file?: string };
  titlePath(): string[];
  fullTitle(): string;
}

interface Suite {
  readonly file?: string;
  tests: Runnable[];
  readonly suites: readonly Suite[];
  bail(value?: boolean): unknown;
}

interface Runner extends EventEmitter {
  readonly suite: Suite;
  readonly failures: number;
  readonly _grep: RegExp;
  readonly _invert?: boolean;
  readonly _opts?: { readonly dryRun?: boolean };
}

/** Listens to the first of Mocha's runners in this process. Any later one belongs to a test. */
export function watchMocha(entry: string): void {
  const isCommand = LAUNCHER.test(entry);
  if (isCommand && process.argv.some((word) => RUNS_NOTHING.test(word))) return;
  const command = isCommand ? claimCommand() : null;
  const files = new Set<string>();
  const settings = command?.observation.tracing;
  const tracer = settings && new Tracer(settings);
  tracer?.watchShared();
  const stopListening = command && listenForFiles(files, tracer);
  onAssignment(EventEmitter.prototype, '_defaultGrep', (runner) => {
    stopListening?.();
    command?.stopWatchingSpawns();
    const observation = command?.observation ?? Observation.claim('mocha');
    if (observation) observe(observation, runner as Runner);
    for (const file of files) observation?.loaded(file);
    if (tracer) trace(tracer, runner as Runner, files);
    return true;
  });
}

function skipIdleFiles(idle: ReadonlySet<string>): void {
  if (idle.size === 0) return;
  afterLoad(/\/mocha\/lib\/mocha\.c?js$/, ({ prototype }: { prototype: object }) => {
    for (const method of ['loadFiles', 'loadFilesAsync']) {
      beforeCall(prototype, method, (mocha: { files: string[] }) => {
        mocha.files = mocha.files.filter((file) => !idle.has(path.resolve(file)));
      });
    }
  });
}

/** Mocha announces each test file before it loads it. */
function listenForFiles(files: Set<string>, tracer: Tracer | undefined): () => void {
  return beforeCall(EventEmitter.prototype, 'emit', (_: unknown, [event, , file]: unknown[]) => {
    if (event !== 'pre-require' || typeof file !== 'string') return;
    const isFirst = files.size === 0;
    files.add(path.resolve(file));
    if (tracer && isFirst) for (const script of listScripts()) tracer.loaded(script);
  });
}

const HOOKS = ['_beforeAll', '_beforeEach', '_afterEach', '_afterAll'];

function trace(tracer: Tracer, runner: Runner, files: ReadonlySet<string>): void {
  let running: string | undefined;
  tracer.running = () => running;
  runner.on('suite', ({ file }: Suite) => (running = file));
  runner.on('test', ({ file }: Runnable) => (running = file));
  runner.on('start', () => {
    // A hook outside any suite runs for the tests of every file.
    const hooks = HOOKS.flatMap((kind) => (Reflect.get(runner.suite, kind) ?? []) as Runnable[]);
    for (const { file } of hooks)
      quietly(() => {
        tracer.link(EVERY_TEST, tracer.own(file));
      });
  });
  runner.on('end', () => {
    quietly(() => {
      tracer.linkModules(files);
    });
  });
}

/**
 * The command starts itself again if it is given flags for Node, and in old versions always. That
 * process is the one to observe.
 */
function claimCommand(): { observation: Observation; stopWatchingSpawns: () => void } | null {
  const { COUNTERCHECK_REPORTS = '', NODE_OPTIONS = '' } = process.env;
  const observation = Observation.claim('mocha');
  if (!observation) return null;
  skipIdleFiles(observation.idleFiles);
  let handedOver = false;
  observation.expectRun(() => !handedOver);
  const stopWatchingSpawns = beforeSpawn((options) => {
    if (!options.args.some((word) => /\/lib\/cli\/|\/_mocha$/.test(word) && LAUNCHER.test(word)))
      return;
    handedOver = true;
    options.envPairs = [
      ...options.envPairs.filter((pair) => !pair.startsWith('NODE_OPTIONS=')),
      `NODE_OPTIONS=${NODE_OPTIONS}`,
      `COUNTERCHECK_REPORTS=${COUNTERCHECK_REPORTS}`,
    ];
  });
  return { observation, stopWatchingSpawns };
}

function observe(observation: Observation, runner: Runner): void {
  const on = (event: string, listener: (test: Runnable, thrown?: Thrown) => void): void => {
    runner.on(event, (test: Runnable, thrown?: Thrown) => {
      quietly(() => {
        listener(test, thrown);
      });
    });
  };
  observation.start();
  on('start', () => {
    for (const suite of allSuites(runner.suite)) {
      if (observation.ignoresBail) suite.bail(false);
      for (const test of suite.tests) {
        const isMatch = test.fullTitle().search(runner._grep) !== -1;
        if (isMatch === Boolean(runner._invert)) observation.deselected(placeOf(test));
      }
    }
    const select = observation.selectedFiles();
    if (select) narrow(runner.suite, select, new RegExp(observation.selectedPattern() ?? ''));
  });
  on('test', (test) => {
    observation.announce(placeOf(test));
  });
  on('test end', () => {
    observation.announce(null);
  });
  on('pass', (test) => {
    observation.test(placeOf(test), runner._opts?.dryRun ? 'skipped' : 'passed');
  });
  on('pending', (test) => {
    observation.test(placeOf(test), 'skipped');
  });
  on('fail', (test, thrown) => {
    if (test.type === 'test') observation.test(placeOf(test), 'failed', thrown);
    else observation.error(placeOf(test), thrown);
  });
  on('end', () => {
    observation.end(runner.failures > 0 && Boolean(runner.suite.bail()));
  });
}

function allSuites(suite: Suite): Suite[] {
  return [suite, ...suite.suites.flatMap(allSuites)];
}

function narrow(root: Suite, files: ReadonlySet<string>, titles: RegExp): void {
  for (const suite of allSuites(root)) {
    suite.tests = suite.tests.filter(
      ({ file, title }) => (!file || files.has(path.resolve(file))) && titles.test(title),
    );
  }
}

function placeOf(test: Runnable): Place {
  const file = test.file ?? test.parent?.file;
  return {
    file: file && path.resolve(file),
    titles: quietly(() => test.titlePath()) ?? [test.title],
  };
}
