import { readFileSync } from 'node:fs';
import { beforeCall, beforeMain, onAssignment } from './intercept.cjs';
import { Observation, quietly } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';
import { traceWorkers } from './reads.cjs';

const LAUNCHER = /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/;
const RUNS_NOTHING = /^--(merge-?reports|clear-?cache|list-?tags)\b/i;
const OTHER_COMMANDS = ['list', 'bench', 'init', 'doctor'];

interface Task {
  readonly name: string;
  readonly mode: string;
  readonly fails?: boolean;
  readonly tasks?: readonly Task[];
  readonly result?: { readonly state: string; readonly errors?: readonly Thrown[] };
}

interface ProjectConfig {
  bail?: number;
  readonly coverage?: { enabled?: boolean };
  readonly isolate?: boolean;
  readonly pool?: string;
  readonly poolOptions?: Record<string, { readonly isolate?: boolean } | undefined>;
}

interface Vitest {
  readonly config: ProjectConfig & {
    readonly shard?: { readonly count: number };
    readonly dangerouslyIgnoreUnhandledErrors?: boolean;
    passWithNoTests?: boolean;
  };
  readonly reporters: object[];
  readonly coverageProvider?: { readonly options?: { thresholds?: unknown } } | null;
  readonly projects?: readonly { readonly config: ProjectConfig }[];
  readonly configOverride?: { testNamePattern?: RegExp };
  readonly state: {
    getFiles(): readonly (Task & { readonly filepath: string })[];
    getUnhandledErrors(): readonly (Thrown | undefined)[];
  };
}

/** Before version 2, a file to run is a pair of its project and its path. */
type Specifications = [{ readonly moduleId?: string; readonly 1?: string }[]];

/** Adds a reporter to the instance, since `--reporter` would replace those that the project chose. */
export function watchVitest(entry: string): void {
  if (!LAUNCHER.test(entry) || OTHER_COMMANDS.includes(process.argv[2] ?? '')) return;
  if (process.argv.some((word) => RUNS_NOTHING.test(word))) return;
  const inPackage = (file: string): string => entry.replace(LAUNCHER, `/vitest/${file}`);
  const manifest = readFileSync(inPackage('package.json'), 'utf8');
  if (Number.parseInt((JSON.parse(manifest) as { version: string }).version, 10) >= 5) {
    beforeMain(inPackage('dist/node.js'), (api: { Logger: { prototype: object } }) => {
      beforeCall(api.Logger.prototype, 'setVitest', (logger: object, [vitest]: [Vitest]) => {
        observe(vitest, logger);
      });
    });
    return;
  }
  // Older versions hand the instance to a logger that they do not export.
  onAssignment(Object.prototype, 'ctx', (logger, value) => {
    if (!(value instanceof Object && 'runFiles' in value && 'report' in value)) return false;
    observe(value as unknown as Vitest, logger);
    return true;
  });
}

function isolates({ isolate, pool = '', poolOptions }: ProjectConfig): boolean {
  return isolate !== false && poolOptions?.[pool]?.isolate !== false;
}

function observe(vitest: Vitest, logger: object): void {
  const observation = Observation.claim('vitest');
  if (!observation) return;
  observation.expectRun();
  if (observation.tracing) traceWorkers('vitest', observation.tracing);
  // Older versions then exit without a word to their reporters.
  beforeCall(logger, 'printNoTestFound', () => {
    observation.end();
  });
  const onEnd = (): void => {
    quietly(() => {
      record(observation, vitest);
    });
  };
  beforeCall(vitest, 'start', () => {
    vitest.reporters.unshift({ onTestRunEnd: onEnd, onFinished: onEnd });
    for (const { config } of observation.skipsCoverage ? [vitest, ...(vitest.projects ?? [])] : [])
      if (config.coverage) config.coverage.enabled = false;
  });
  beforeCall(vitest, 'runFiles', (_: unknown, args: Specifications) => {
    const { traits } = observation.start();
    const { config, projects = [] } = vitest;
    if ([vitest, ...projects].some((each) => !isolates(each.config))) traits.add('shares-process');
    if (observation.ignoresBail) for (const each of [vitest, ...projects]) each.config.bail = 0;
    const isSliced = (config.shard?.count ?? 1) > 1;
    const coverage = config.coverage?.enabled ? vitest.coverageProvider?.options : {};
    if (coverage?.thresholds) traits.add('coverage-threshold');
    // Before version 1, the thresholds lie elsewhere.
    if (isSliced || !coverage || 'lines' in coverage) return;
    const select = observation.selectedFiles(coverage.thresholds !== undefined);
    if (!select) return;
    coverage.thresholds = undefined;
    args[0] = args[0].filter((file) => select.has(file.moduleId ?? file[1] ?? ''));
    if (args[0].length === 0) config.passWithNoTests = true;
    const pattern = observation.selectedPattern();
    if (pattern && vitest.configOverride)
      vitest.configOverride.testNamePattern = new RegExp(pattern);
  });
}

function* walk(task: Task, place: Place): Generator<[Task, Place]> {
  yield [task, place];
  for (const child of task.tasks ?? []) {
    yield* walk(child, { file: place.file, titles: [...place.titles, child.name] });
  }
}

function record(observation: Observation, { config, state }: Vitest): void {
  const all = state
    .getFiles()
    .flatMap((file) => [...walk(file, { file: file.filepath, titles: [] })]);
  for (const file of state.getFiles()) observation.loaded(file.filepath);
  const failures = all.filter(([task]) => !task.tasks && task.result?.state === 'fail').length;
  const bailed = failures >= (config.bail || Infinity);
  for (const [task, place] of all) {
    const outcome = task.result?.state ?? task.mode;
    const thrown = task.result?.errors?.[0];
    if (task.tasks) {
      if (outcome === 'fail' && thrown) observation.error(place, thrown);
    } else if (outcome === 'fail') {
      observation.test(place, 'failed', thrown);
    } else if (outcome === 'pass') {
      observation.test(place, task.fails ? 'skipped' : 'passed');
    } else if ((outcome === 'skip' || outcome === 'todo') && !bailed) {
      // After a bail, the tests that were never reached are marked as skipped too.
      observation.test(place, 'skipped');
    }
  }
  for (const error of config.dangerouslyIgnoreUnhandledErrors ? [] : state.getUnhandledErrors()) {
    observation.error({ file: undefined, titles: ['Unhandled error'] }, error);
  }
  observation.end(bailed);
}
