import Module from 'node:module';
import { fileURLToPath } from 'node:url';
import { beforeCall, onAssignment } from './intercept.cjs';
import { Observation, quietly } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';

const LIBRARY = /\/node_modules\/jasmine\/lib\/jasmine\.js$/;

/** What a reporter is told of a spec, a suite or the whole run. */
interface Result {
  readonly id: string;
  readonly description: string;
  readonly parentSuiteId?: string | null;
  readonly filename?: string;
  readonly status?: string;
  readonly failedExpectations?: readonly Thrown[];
  readonly totalSpecsDefined?: number;
}

type SpecFilter = (spec: { getFullName(): string }) => boolean;

interface Env {
  addReporter(reporter: object): void;
  topSuite(): { readonly children: readonly { readonly id: string }[] };
  configuration(): { readonly specFilter: SpecFilter };
  configure(settings: object): void;
}

interface Runner extends Pick<Env, 'addReporter'> {
  /** With `--parallel`, only the workers have one. */
  readonly env?: Env;
  specFiles: string[];
  loadSpecs: () => unknown;
}

/** Adds a reporter to the first Jasmine that this process executes, by its command or its API. */
export function watchJasmine(): void {
  const stop = beforeCall(Module.prototype, 'load', (_: unknown, [file]: [string]) => {
    if (!process.env.COUNTERCHECK_REPORTS) stop();
    if (!LIBRARY.test(file)) return;
    stop();
    onAssignment(Object.prototype, 'specFiles', (runner) => {
      beforeCall(runner, 'execute', (_: unknown, [, filter]: unknown[]) => {
        const observation = Observation.claim('jasmine');
        if (observation) observe(observation, runner as Runner, Boolean(filter));
      });
      return true;
    });
  });
}

function observe(observation: Observation, runner: Runner, hasFilter: boolean): void {
  const { env, loadSpecs } = runner;
  const files = new Map<string, string>();
  const reporter = reporterFor(
    observation,
    files,
    hasFilter || observation.selectedFiles() !== null,
  );
  if (!env) runner.addReporter(reporter);
  observation.expectRun();
  if (!env) return;

  // Older versions do not say which file a spec is in, so the files are loaded one at a time.
  const load = (file: string): unknown => {
    const fail = (thrown: unknown): never => {
      observation.error({ file, titles: [] }, thrown as Thrown);
      observation.end(true);
      throw thrown;
    };
    runner.specFiles = [file];
    const loading = loadSpecs.call(runner);
    return after(loading instanceof Promise ? loading.catch(fail) : loading, () => {
      observation.loaded(file);
      for (const { id } of env.topSuite().children) if (!files.has(id)) files.set(id, file);
    });
  };
  runner.loadSpecs = () => {
    const all = runner.specFiles;
    quietly(() => {
      steer(observation, env, all);
    });
    const loading = all.reduce<unknown>((last, file) => after(last, () => load(file)), undefined);
    // Helpers often clear the reporters, so this one is added last.
    return after(loading, () => {
      runner.specFiles = all;
      env.addReporter(reporter);
    });
  };
}

/** Older versions load without promises, and would not wait for one. */
function after(step: unknown, next: () => unknown): unknown {
  return step instanceof Promise ? step.then(next) : next();
}

function steer(observation: Observation, env: Env, files: readonly string[]): void {
  if (observation.ignoresBail) env.configure({ stopOnSpecFailure: false });
  const select = observation.selectedFiles();
  if (!select) return;
  const titles = new RegExp(observation.selectedPattern() ?? '');
  const holdsAny = files.some((file) => select.has(file));
  const { specFilter: own } = env.configuration();
  const specFilter: SpecFilter = (spec) => holdsAny && titles.test(spec.getFullName()) && own(spec);
  env.configure({ specFilter, random: false });
}

function reporterFor(
  observation: Observation,
  files: ReadonlyMap<string, string>,
  isFiltered: boolean,
): object {
  const suites = new Map<string | null | undefined, Place>();
  const open: string[] = [];
  let [specsLeft, hasFailed] = [0, false];
  const placeOf = ({ id, description, filename, parentSuiteId = open[0] }: Result): Place => {
    // With `--parallel`, an id starts with its worker's number, and the parent's id lacks that.
    const worker = /^\d+-/.exec(id)?.[0] ?? '';
    const parent = suites.get(worker + String(parentSuiteId)) ?? suites.get(parentSuiteId);
    const named = filename?.startsWith('file:') ? fileURLToPath(filename) : filename;
    return {
      file: parent?.file ?? files.get(id) ?? named,
      titles: [...(parent?.titles ?? []), description],
    };
  };
  const listeners: Record<string, (result: Result) => void> = {
    jasmineStarted({ totalSpecsDefined = 0 }) {
      specsLeft = totalSpecsDefined;
      observation.start();
    },
    suiteStarted(suite) {
      suites.set(suite.id, placeOf(suite));
      open.unshift(suite.id);
    },
    specStarted(spec) {
      observation.announce(placeOf(spec));
    },
    specDone(spec) {
      const { status, failedExpectations } = spec;
      specsLeft--;
      hasFailed ||= status === 'failed';
      observation.announce(null);
      if (status === 'passed' || status === 'failed')
        observation.test(placeOf(spec), status, failedExpectations?.[0]);
      else if (status === 'excluded' && isFiltered) observation.deselected(placeOf(spec));
      else observation.test(placeOf(spec), 'skipped');
    },
    suiteDone({ id, failedExpectations: [thrown] = [] }) {
      open.shift();
      const place = suites.get(id);
      if (thrown && place) observation.error(place, thrown);
    },
    jasmineDone({ failedExpectations: [thrown] = [] }) {
      if (thrown) observation.error({ file: undefined, titles: [] }, thrown);
      observation.end(hasFailed && specsLeft > 0);
    },
  };
  const guarded = Object.entries(listeners).map(([event, listener]): [string, unknown] => [
    event,
    (result: Result) => {
      quietly(() => {
        listener(result);
      });
    },
  ]);
  return { ...Object.fromEntries(guarded), reporterCapabilities: { parallel: true } };
}
