// Cypress runs in a program of its own, which takes one reporter. So the project keeps its reporter,
// and the results are read from the file that the program writes for `cypress.run()`.
import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { beforeSpawn } from './intercept.cjs';
import { hideObservers, Observation, quietly } from './observation.cjs';

interface Results {
  readonly runs?: readonly {
    readonly spec: { readonly absolute: string };
    readonly error?: string | null;
    readonly tests?: readonly {
      readonly title: readonly string[];
      readonly state: string;
      readonly displayError?: string | null;
      readonly attempts?: readonly unknown[];
    }[];
  }[];
}

export function watchCypress(): void {
  beforeSpawn((options, child) => {
    const { args } = options;
    if (!args.includes('--run-project')) return;
    const own = { ...process.env };
    const observation = Observation.claim('cypress');
    if (!observation) return;
    observation.start();
    const pairs = options.envPairs.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]);
    const env = Object.fromEntries(pairs);
    hideObservers(env);
    options.envPairs = Object.entries(env).map((pair) => pair.join('='));

    const selected = observation.selectedFiles();
    // Cypress takes one list of specs, and a selected one may lie outside the command's own.
    const files = selected?.size && args.includes('--spec') ? null : selected;
    if (files) {
      if (args.includes('--spec')) args.splice(args.indexOf('--spec'), 2);
      args.push('--spec', [...files].join(',') || 'countercheck-no-spec');
    }
    const output = path.join(
      own.COUNTERCHECK_REPORTS ?? '',
      `${process.pid}-${Date.now()}.cypress`,
    );
    if (!args.includes('--output-path')) args.push('--output-path', output);
    child.prependOnceListener('exit', (code) => {
      const file = args[args.indexOf('--output-path') + 1] ?? '';
      const { runs } = quietly(() => JSON.parse(readFileSync(file, 'utf8')) as Results) ?? {};
      quietly(() => {
        if (runs) record(observation, runs);
        else endWithoutResults(observation, code, files !== null);
      });
      // A script may start Cypress again.
      Object.assign(process.env, own);
    });
  });
}

function record(observation: Observation, runs: NonNullable<Results['runs']>): void {
  let stoppedEarly = false;
  for (const { spec, error, tests } of runs) {
    const file = spec.absolute;
    observation.loaded(file);
    if (error) observation.error({ file, titles: [] }, { message: error });
    for (const { title: titles, state, displayError: stack, attempts = [] } of tests ?? []) {
      const place = { file, titles };
      if (state === 'failed') observation.test(place, 'failed', { message: stack, stack });
      else if (state === 'passed')
        observation.test(place, attempts.length > 1 ? 'flaky' : 'passed');
      else if (state === 'pending') observation.test(place, 'skipped');
      // What Cypress calls skipped was not reached, because a hook failed.
      else stoppedEarly = true;
    }
  }
  observation.end(stoppedEarly);
}

/** After a success with no results, the report stays cut off. */
function endWithoutResults(
  observation: Observation,
  code: number | null,
  isNarrowed: boolean,
): void {
  if (isNarrowed) {
    // Cypress fails if none of the selected files is a spec of this start.
    process.on('exit', () => (process.exitCode = 0));
    observation.end();
  } else if (code !== 0) {
    observation.error(
      { file: undefined, titles: [] },
      { message: 'It stopped before any test ran.' },
    );
    observation.end(true);
  }
}
