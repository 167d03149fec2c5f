import { afterLoad, beforeCall, beforeMain } from './intercept.cjs';
import { Observation } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';

const LAUNCHER = /\/ava\/(entrypoints\/)?cli\.m?js$/;
const RUNS_NOTHING = /^(--help|--version|reset-cache)$/;
const FAULT =
  /^(hook-failed|worker-failed|uncaught-exception|unhandled-rejection|(internal|shared-worker)-error)$/;

interface Api {
  readonly options: { failFast?: boolean; readonly match?: readonly string[] };
}

interface Plan {
  readonly files: string[];
  readonly status: object;
}

interface StateChange {
  readonly type: string;
  readonly testFile?: string;
  readonly title?: string;
  readonly skip?: boolean;
  readonly todo?: boolean;
  readonly knownFailing?: boolean;
  readonly err?: Thrown & { readonly formattedDetails?: { label: string; formatted: string }[] };
}

/** Listens to the events that AVA's workers send to its reporter. It takes no reporter of ours. */
export function watchAva(entry: string): void {
  if (!LAUNCHER.test(entry) || process.argv.some((word) => RUNS_NOTHING.test(word))) return;
  const attach = ({ prototype }: { prototype: object }): void => {
    beforeCall(prototype, 'run', (api: Api) => {
      const observation = Observation.claim('ava');
      if (!observation) return;
      if (observation.ignoresBail) api.options.failFast = false;
      beforeCall(api, 'emit', (_: unknown, [event, plan]: [unknown, Plan]) => {
        if (event !== 'run') return;
        observe(observation, api, plan.status);
        narrow(observation, plan.files);
      });
    });
  };
  // Before version 4, AVA is CommonJS, and its API cannot be loaded ahead of its command.
  if (!entry.includes('/ava/entrypoints/')) afterLoad(/\/ava\/lib\/api\.js$/, attach);
  else {
    beforeMain(entry.replace(LAUNCHER, '/ava/lib/api.js'), (api: { default: typeof Object }) => {
      attach(api.default);
    });
  }
}

/** AVA runs the very list that it announces. */
function narrow(observation: Observation, files: string[]): void {
  const select = observation.selectedFiles();
  if (!select) return;
  files.splice(0, Infinity, ...files.filter((file) => select.has(file)));
  if (files.length > 0) return;
  observation.end();
  process.exit(0);
}

function observe(observation: Observation, { options }: Api, status: object): void {
  const [unselected, unfinished] = [new Map<string, StateChange>(), new Map<string, StateChange>()];
  const placeOf = ({ testFile, title }: StateChange): Place => ({
    file: testFile,
    titles: title === undefined ? [] : [title],
  });
  let [hasFailed, hasExited] = [false, false];

  beforeCall(status, 'emitStateChange', (_: unknown, [event]: [StateChange]) => {
    const { type, testFile, err } = event;
    const [place, key] = [placeOf(event), JSON.stringify([testFile, event.title])];
    const details = err?.formattedDetails?.map(({ label, formatted }) => `${label} ${formatted}`);
    const thrown = {
      stack: err?.stack,
      message: details?.length ? details.join('\n') : err?.message,
    };
    hasFailed ||= type === 'test-failed' || type === 'timeout' || FAULT.test(type);
    hasExited ||= type === 'process-exit';
    if (FAULT.test(type)) observation.error(place, thrown);
    else if (type === 'worker-finished' && testFile) observation.loaded(testFile);
    else if (type === 'declared-test') unselected.set(key, event);
    else if (type === 'selected-test') {
      unselected.delete(key);
      if (event.skip || event.todo) observation.test(place, 'skipped');
      else unfinished.set(key, event);
    } else if (type === 'test-passed' || type === 'test-failed') {
      unfinished.delete(key);
      if (type === 'test-failed') observation.test(place, 'failed', thrown);
      else observation.test(place, event.knownFailing ? 'skipped' : 'passed');
    } else if (type === 'timeout') {
      for (const test of unfinished.values())
        observation.test(placeOf(test), 'failed', { message: 'It was pending at the timeout.' });
      unfinished.clear();
    }
  });
  beforeCall(status, 'suggestExitCode', () => {
    for (const test of unselected.values()) {
      if (options.match?.length) observation.deselected(placeOf(test));
      else observation.test(placeOf(test), 'skipped');
    }
    // Only newer versions say that a worker was made to exit. In older ones its tests never finish.
    if (hasExited || (unfinished.size > 0 && !hasFailed)) return;
    observation.end(hasFailed && options.failFast === true);
  });
  observation.start();
}
