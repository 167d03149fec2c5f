// Gives Turborepo and Nx a new cache that holds only the tasks which the engine hands over, and writes
// down the tasks that they run: see "Task caches" in the observers' README.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { afterLoad } from './intercept.cjs';
import { peekSettings, quietly } from './observation.cjs';
import { findUses, listPackages, type Package } from './package-uses.cjs';
import { watchTurbo } from './turbo.cjs';

interface Task {
  readonly id: string;
  readonly hash: string;
  readonly folder: string;
  readonly isCached: boolean;
}

/** One start of a tool. */
interface Start {
  readonly root: string;
  /** By their hash, the ids of the tasks that may be skipped. */
  readonly given: Readonly<Record<string, string>>;
  readonly isRecorded: boolean;
  /** An empty folder of its own. */
  readonly own: string;
  givenFile(hash: string): string;
  record(tasks: readonly Task[], packages: readonly Package[]): void;
}

const readJson = (file: string): unknown => JSON.parse(fs.readFileSync(file, 'utf8'));

function begin(): Start | undefined {
  const [folder, settings] = [process.env.COUNTERCHECK_TASKS, peekSettings()];
  if (!folder || !settings) return undefined;
  const { root } = settings;
  const order = readJson(`${folder}/given/order.json`) as Pick<Start, 'given' | 'isRecorded'>;
  const own = fs.mkdtempSync(`${folder}/made/`);
  return {
    ...order,
    root,
    own,
    givenFile: (hash) => `${folder}/given/${hash}`,
    record(tasks, packages) {
      const uses = findUses(root, packages);
      fs.writeFileSync(`${own}.json`, JSON.stringify({ tasks, uses }));
    },
  };
}

function atExit(start: Start, action: () => void): void {
  if (!start.isRecorded) return;
  process.on('exit', () => {
    quietly(action);
  });
}

/** The folders from the working one up to the copy's root. */
function foldersUpTo(root: string, folder = process.cwd()): string[] {
  return folder.startsWith(`${root}/`)
    ? [folder, ...foldersUpTo(root, path.dirname(folder))]
    : [root];
}

const TURBO = /\/turbo\/bin\/turbo$/;
/** The project has turned the cache off or moved it, as its CI then has too. */
const OWN_CACHE_FLAG =
  /^--(force|no-cache|remote-only|cache-dir|cache(?![-=])|cache=(?!.*local:r))/;

interface TurboSummary {
  readonly tasks: readonly {
    readonly taskId: string;
    readonly hash: string;
    readonly directory?: string;
    readonly dependencies: readonly string[];
    readonly cache: { readonly status: string };
  }[];
}

function recordTurbo(start: Start, file: string): void {
  const top = path.relative(start.root, path.resolve(file, '../../..'));
  const ran = (readJson(file) as TurboSummary).tasks.map((task) => ({
    ...task,
    folder: path.join(top, task.directory ?? ''),
  }));
  const tasks = ran.map(({ taskId: id, hash, folder, cache }): Task => {
    quietly(() => {
      fs.renameSync(`${start.own}/${hash}.tar.zst`, `${start.own}/${hash}`);
    });
    return { id, hash, folder, isCached: cache.status === 'HIT' };
  });
  const folders = new Map(ran.map(({ taskId, folder }) => [taskId, folder]));
  const ordered = ran.map(({ folder, dependencies }) => ({
    folder,
    uses: dependencies.flatMap((id) => folders.get(id) ?? []),
  }));
  start.record(tasks, [...listPackages(start.root), ...ordered]);
}

/** Answers a function that is to be called once `watchTurbo` has forced every task to run. */
function prepareTurbo(): (() => void) | undefined {
  const { argv, env } = process;
  const flags = argv.slice(2, argv.includes('--') ? argv.indexOf('--') : undefined);
  const isOff = env.TURBO_FORCE ?? env.TURBO_CACHE ?? flags.find((it) => OWN_CACHE_FLAG.test(it));
  const start = isOff ? undefined : begin();
  if (!start) return undefined;
  const summaries = (): string[] =>
    foldersUpTo(start.root).flatMap((folder) => {
      const runs = `${folder}/.turbo/runs`;
      return quietly(() => fs.readdirSync(runs).map((name) => `${runs}/${name}`)) ?? [];
    });
  const [older, isAsked] = [summaries(), env.TURBO_RUN_SUMMARY ?? flags.includes('--summarize')];
  atExit(start, () => {
    for (const file of summaries().filter((each) => !older.includes(each))) {
      recordTurbo(start, file);
      if (!isAsked) fs.rmSync(file);
    }
  });
  const names = Object.values(start.given).map((id) => id.replace(/^.*#/, ''));
  return () => {
    env.TURBO_CACHE_DIR = start.own;
    if (start.isRecorded) env.TURBO_RUN_SUMMARY = 'true';
    if (!flags.some((word) => names.includes(word.replace(/^.*#/, '')))) return;
    for (const hash of Object.keys(start.given)) {
      fs.copyFileSync(start.givenFile(hash), `${start.own}/${hash}.tar.zst`);
      fs.writeFileSync(`${start.own}/${hash}-meta.json`, JSON.stringify({ hash, duration: 0 }));
    }
    delete env.TURBO_FORCE;
    // A runner's replayed summary would pass for that of a runner which no observer saw.
    if (flags.some((word) => word.startsWith('--output-logs'))) return;
    argv.splice(
      argv.includes('--') ? argv.indexOf('--') : argv.length,
      0,
      '--output-logs=new-only',
    );
  };
}

const NX = /\/nx\/(dist\/)?bin\/nx\.js$/;
const NX_CACHE = /\/nx\/(dist\/)?src\/tasks-runner\/cache\.js$/;

interface NxTask {
  readonly id: string;
  readonly hash: string;
  readonly projectRoot: string;
}

interface NxResult {
  readonly code: number;
  readonly outputsPath: string;
}

interface NxCache {
  get: (this: NxCache, task: NxTask) => Promise<NxResult | null>;
  getBatch?: (tasks: readonly NxTask[]) => Promise<Map<string, NxResult>>;
  put: (this: NxCache, task: NxTask, ...rest: unknown[]) => Promise<unknown>;
}

interface NxGraph {
  readonly nodes: Readonly<Record<string, { readonly data: { readonly root: string } }>>;
  readonly dependencies: Readonly<Record<string, readonly { readonly target: string }[]>>;
}

/** Nx keeps its cache in a database that is bound to one machine, so its look-ups are answered here. */
function replaceCache(
  cache: NxCache,
  start: Start,
  note: (task: NxTask, is: boolean) => void,
): void {
  const { get, put } = cache;
  const tar = (...args: string[]): unknown => execFileSync('tar', args, { stdio: 'ignore' });
  const lookUp = (task: NxTask): NxResult | undefined => {
    if (start.given[task.hash] !== task.id) return undefined;
    const outputsPath = fs.mkdtempSync(`${start.own}/outputs-`);
    tar('-xzf', start.givenFile(task.hash), '-C', outputsPath);
    note(task, true);
    const result = { code: 0, outputsPath, terminalOutput: '', remote: false };
    return result;
  };
  cache.get = (task) => Promise.resolve(quietly(() => lookUp(task)) ?? null);
  cache.getBatch = (tasks) => {
    const found = tasks.flatMap((task) => {
      const result = quietly(() => lookUp(task));
      return result ? [[task.hash, result] as const] : [];
    });
    return Promise.resolve(new Map(found));
  };
  cache.put = async function (task, ...rest) {
    const answer = await put.call(this, task, ...rest);
    const stored = start.isRecorded && (await get.call(this, task).catch(() => null));
    if (stored && stored.code === 0) {
      quietly(() => {
        fs.mkdirSync(stored.outputsPath, { recursive: true });
        tar('-czf', `${start.own}/${task.hash}`, '-C', stored.outputsPath, '.');
        note(task, false);
      });
    }
    return answer;
  };
}

function watchNx(): void {
  const { env } = process;
  const start = env.npm_lifecycle_script?.includes('NX_SKIP_NX_CACHE') ? undefined : begin();
  const top = start && foldersUpTo(start.root).find((it) => fs.existsSync(`${it}/nx.json`));
  if (!start || !top) return;
  const inCopy = (folder: string): string => path.join(path.relative(start.root, top), folder);
  const tasks = new Map<string, Task>();
  const note = ({ id, hash, projectRoot }: NxTask, isCached: boolean): unknown =>
    tasks.set(hash, { id, hash, folder: inCopy(projectRoot), isCached });
  env.NX_CACHE_DIRECTORY = `${start.own}/cache`;
  env.NX_WORKSPACE_DATA_DIRECTORY = env.NX_PROJECT_GRAPH_CACHE_DIRECTORY = `${start.own}/data`;
  delete env.NX_SKIP_NX_CACHE;
  afterLoad(NX_CACHE, (classes: Record<string, { prototype: NxCache } | undefined>) => {
    for (const each of [classes.DbCache, classes.Cache])
      if (each) replaceCache(each.prototype, start, note);
  });
  atExit(start, () => {
    const { nodes, dependencies } = readJson(`${start.own}/data/project-graph.json`) as NxGraph;
    const foldersOf = (name: string): string[] =>
      nodes[name] ? [inCopy(nodes[name].data.root)] : [];
    const projects = Object.keys(nodes).flatMap((name) => {
      const uses = (dependencies[name] ?? []).flatMap(({ target }) => foldersOf(target));
      return foldersOf(name).map((folder) => ({ folder, uses }));
    });
    start.record([...tasks.values()], [...listPackages(start.root), ...projects]);
  });
}

export function watchTaskRunners(entry: string): void {
  if (NX.test(entry)) watchNx();
  const giveCache = TURBO.test(entry) ? quietly(prepareTurbo) : undefined;
  watchTurbo(entry);
  giveCache?.();
}
