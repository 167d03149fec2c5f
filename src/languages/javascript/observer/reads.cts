// Writes down which of the project's files each test file loads and reads: see shared/observer/README.md.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import * as path from 'node:path';
import { fileURLToPath } from 'node:url';
import vm from 'node:vm';
import threads, { type WorkerOptions } from 'node:worker_threads';
import { ANYTHING, EVERY_TEST, ReadsFile } from '../../shared/observer/reads-file.cjs';
import type { Settings } from '../../shared/observer/report-file.cjs';
import { CallCounter } from './calls.cjs';
import { afterLoad, beforeCall, beforeSpawn } from './intercept.cjs';
import { findCaller, listImports, listScripts } from './module-graph.cjs';
import { hideObservers, PRELOAD, quietly } from './observation.cjs';

const VARIABLE = 'COUNTERCHECK_READS';
const READERS = ['readFile', 'readFileSync', 'open', 'openSync', 'copyFile', 'copyFileSync'];
const WORKER =
  /\/(jest-worker\/.*Child|tinypool\/.*(process|worker)|vitest\/dist\/workers\/\w+)\.js$/;
/** Loaders start it to compile what they load, and it reads nothing else. */
const COMPILER = /\/node_modules\/@?esbuild\//;

// Tests replace these with mocks.
const [realPath, statOf] = [fs.realpathSync.native, fs.statSync];

type Call = (...args: unknown[]) => unknown;

/** A proxy keeps the function's name and properties, which `promisify` and mocks look at. */
function spy(owner: object, name: string, listener: (...args: unknown[]) => void): void {
  const methods = owner as Record<string, Call | undefined>;
  const original = methods[name];
  if (!original) return;
  const tell = (args: unknown[]): void => {
    quietly(() => {
      listener(...args);
    });
  };
  methods[name] = new Proxy(original, {
    apply: (target, self, args: unknown[]) => (tell(args), Reflect.apply(target, self, args)),
    construct: (target, args: unknown[], heir) => (
      tell(args),
      Reflect.construct(target, args, heir) as object
    ),
  });
}

/** A port, or the path of a socket. */
function placeOf(address: unknown): string {
  const { port, path: file } = Object(address) as { port?: unknown; path?: unknown };
  return String(file ?? port ?? address);
}

/** Tells of each connection to a server that is not this process's own. */
function watchConnections(onForeign: () => void): void {
  // Jest looks for leaks, and a server holds on to its test file's modules.
  const servers = new Set<WeakRef<net.Server>>();
  const address = Reflect.get(net.Server.prototype, 'address');
  beforeCall(net.Server.prototype, 'listen', (it: net.Server) => servers.add(new WeakRef(it)));
  beforeCall(net.Socket.prototype, 'connect', (_: unknown, args: unknown[]) => {
    const wanted = placeOf(args.flat()[0]);
    for (const each of servers) {
      const server = each.deref();
      if (!server) servers.delete(each);
      else if (placeOf(address.call(server)) === wanted) return;
    }
    onForeign();
  });
}

export class Tracer {
  /** The absolute path of the test file that is running. */
  running: () => string | undefined = () => undefined;
  isMuted = false;
  private calls: CallCounter | undefined;
  private readonly file: ReadsFile;
  private readonly root: string;
  private readonly startedAt = Date.now();
  private readonly known = new Map<string, string | undefined>();

  constructor(settings: Pick<Settings, 'root' | 'reports'>) {
    this.file = new ReadsFile(settings.reports);
    this.root = `${settings.root}/`;
  }

  /** A file's path in the project. A dependency has none, nor has a file that the tests made. */
  readonly own = (given: unknown): string | undefined => {
    if (given === undefined || typeof given === 'number') return undefined;
    const text = (given as { toString(): string }).toString();
    const absolute = path.resolve(text.startsWith('file:') ? fileURLToPath(text) : text);
    if (!absolute.startsWith(this.root)) return undefined;
    if (this.known.has(absolute)) return this.known.get(absolute);
    const real = quietly(() => realPath(absolute));
    if (real === undefined) return undefined;
    const isInside =
      real.startsWith(this.root) && !real.includes('/node_modules/', this.root.length - 1);
    const stats = isInside ? statOf(real) : undefined;
    const isOwn = stats?.isFile() && stats.ctimeMs <= this.startedAt;
    this.known.set(absolute, isOwn ? real.slice(this.root.length) : undefined);
    return this.known.get(absolute);
  };

  link(from: string | undefined, to: string | undefined): void {
    if (from !== undefined && to !== undefined) this.file.link(from, to);
  }

  loaded(file: unknown): void {
    const own = this.own(file);
    this.link(this.own(this.running()) ?? EVERY_TEST, own);
    if (own !== undefined) this.calls?.load(own);
  }

  /** This must come before the project can start a coverage of its own. */
  watchCalls(): void {
    this.calls = quietly(() => new CallCounter(this.file, this.own));
  }

  creditCalls(): void {
    quietly(() => this.calls?.credit(this.own(this.running())));
  }

  /** Tells `used` of each file that is read, and of `ANYTHING` once other processes may read some. */
  watch(
    used = (file: string): void => {
      const test = this.own(this.running());
      if (test !== file) this.link(test, file);
      if (!this.calls) return;
      const caller = findCaller(this.own);
      const isOwnRead = caller.file !== undefined && !caller.usesLibrary;
      if (file === ANYTHING || isOwnRead) this.calls.need(file);
      else this.calls.load(file);
    },
  ): void {
    const read = (given: unknown): void => {
      const file = this.isMuted ? undefined : this.own(given);
      if (file !== undefined) used(file);
    };
    const escape = (...words: unknown[]): void => {
      if (!this.isMuted && !COMPILER.test(words.flat().map(String).join(' '))) used(ANYTHING);
    };
    for (const owner of [fs, fs.promises]) {
      for (const name of READERS) spy(owner, name, read);
      for (const name of ['cp', 'cpSync'])
        spy(owner, name, () => {
          escape();
        });
    }
    for (const name of ['spawnSync', 'execSync', 'execFileSync'])
      spy(childProcess, name, (program, args) => {
        escape(program, Array.isArray(args) ? args : []);
      });
    beforeSpawn(({ args }) => {
      escape(args);
    });
    spy(threads, 'Worker', (script) => {
      escape(script);
    });
    // A server that this process did not start may have loaded any of the project's code.
    watchConnections(escape);
    syncBuiltinESMExports();
  }

  /** For test files that share a process, where one may be served what another had read or loaded. */
  watchShared(): void {
    this.watch((file) => {
      const caller = findCaller(this.own);
      if (caller.isLoader) return;
      const test = this.own(this.running());
      // A template engine, say, keeps what it has read, and serves it to any other caller.
      if (caller.usesLibrary && file !== ANYTHING) this.link(EVERY_TEST, file);
      if (file !== (caller.file ?? test))
        this.link(caller.file ?? (file === ANYTHING ? test : EVERY_TEST), file);
      if (file !== test) this.link(test, file);
    });
  }

  /** Links each module of this process to those that it imports. */
  linkModules(testFiles: ReadonlySet<string>): void {
    this.isMuted = true;
    const tests = new Set([...testFiles].map(this.own));
    for (const [from, to] of listImports(this.own)) {
      if (from !== EVERY_TEST || !tests.has(to)) this.link(from, to);
    }
  }

  /** What the runner has loaded for itself, such as its configuration, counts for every test. */
  shareModules(): void {
    for (const file of Object.keys(require.cache)) this.link(EVERY_TEST, this.own(file));
  }
}

/** Notes each module that a test file's transformer is given. */
function traceTransformer(tracer: Tracer, transformer: Record<string, Call>): void {
  const { transform } = transformer;
  if (!transform) return;
  // A compiler reads many files for the first test file, and keeps them for the others.
  transformer.transform = (...args) => {
    tracer.isMuted = true;
    try {
      return transform.apply(transformer, args);
    } finally {
      tracer.isMuted = false;
    }
  };
  for (const method of ['transform', 'transformAsync', 'transformJson']) {
    spy(transformer, method, (file) => {
      tracer.loaded(file);
    });
  }
}

/** Jest makes a runtime and a transformer for each test file, which load every module anew. */
export function traceJest(tracer: Tracer): void {
  let running: string | undefined;
  tracer.running = () => running;
  tracer.watch();
  const watchRuntimes = (exported: { default: { prototype: object } }): void => {
    spy(exported.default.prototype, 'teardown', () => (running = undefined));
    spy(exported, 'default', (...args) => {
      const [transformer, testPath] = [args[3], args[6]];
      tracer.shareModules();
      running = typeof testPath === 'string' ? testPath : undefined;
      traceTransformer(tracer, transformer as Record<string, Call>);
    });
  };
  afterLoad(/\/jest-runtime\/build\/index\.js$/, (exported) => {
    quietly(() => {
      watchRuntimes(exported);
    });
  });
}

/** Vitest kills a worker once it has told of its file's result. Only a file's id has no `_`. */
function beforeFileEnds(rpc: object, listener: () => void): object {
  const endsFile = ([id, result]: [string, { state?: string }?]): boolean =>
    !id.includes('_') && /^(pass|fail|skip)/.test(result?.state ?? '');
  return new Proxy(rpc, {
    get(target, method): unknown {
      const own = { send: Reflect.get(target, method) as unknown };
      if (method === 'onTaskUpdate')
        spy(own, 'send', (updates) => {
          if ((updates as [string][]).some(endsFile)) listener();
        });
      return own.send;
    },
  });
}

function traceVitest(tracer: Tracer): void {
  const shared = globalThis as { __vitest_worker__?: { filepath?: string; rpc: object } };
  const watched = new WeakSet<object>();
  tracer.watchCalls();
  tracer.running = () => shared.__vitest_worker__?.filepath;
  spy(vm, 'runInThisContext', (_, options) => {
    const state = shared.__vitest_worker__;
    if (state && !watched.has(state)) {
      watched.add(state);
      state.rpc = beforeFileEnds(state.rpc, () => {
        tracer.creditCalls();
      });
    }
    tracer.loaded((options as { filename?: string }).filename?.replace(/\?.*/, ''));
  });
  tracer.watch();
}

function traceNodeTest(tracer: Tracer): void {
  const entry = process.argv[1];
  tracer.running = () => entry;
  tracer.watch();
  tracer.watchCalls();
  process.on('exit', () => {
    tracer.creditCalls();
    quietly(() => {
      for (const file of [...listScripts(), ...Object.keys(require.cache)]) tracer.loaded(file);
    });
  });
}

const IN_WORKERS = { jest: traceJest, vitest: traceVitest, 'node:test': traceNodeTest };

/** Makes the processes and threads that run a runner's test files trace them. */
export function traceWorkers(runner: keyof typeof IN_WORKERS, { root, reports }: Settings): void {
  const variables = (options = ''): Record<string, string> => ({
    [VARIABLE]: JSON.stringify({ runner, root, reports }),
    NODE_OPTIONS: `${options} --require "${PRELOAD}"`.trim(),
  });
  beforeSpawn((options) => {
    const { args, envPairs } = options;
    const isWorker =
      runner === 'node:test'
        ? envPairs.includes('NODE_TEST_CONTEXT=child-v8')
        : args.some((word) => WORKER.test(word));
    if (!isWorker) return;
    const given = envPairs.find((pair) => pair.startsWith('NODE_OPTIONS='));
    const added = Object.entries(variables(given?.slice('NODE_OPTIONS='.length)));
    options.envPairs = [
      ...envPairs.filter((pair) => pair !== given),
      ...added.map((pair) => pair.join('=')),
    ];
  });
  spy(threads, 'Worker', (script, given) => {
    const options = given as WorkerOptions;
    const { env = process.env } = options;
    if (WORKER.test(String(script)) && typeof env === 'object')
      options.env = { ...env, ...variables(env.NODE_OPTIONS) };
  });
  syncBuiltinESMExports();
}

/** Starts to trace, if this is such a worker. Its tests get an environment without the observers. */
export function traceThisWorker(): void {
  const given = process.env[VARIABLE];
  if (!given) return;
  Reflect.deleteProperty(process.env, VARIABLE);
  hideObservers(process.env);
  const settings = JSON.parse(given) as Settings & { runner: keyof typeof IN_WORKERS };
  IN_WORKERS[settings.runner](new Tracer(settings));
}
