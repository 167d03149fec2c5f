import * as path from 'node:path';
import { beforeCall, onAssignment } from './intercept.cjs';
import { Observation, peekSettings, PRELOAD, quietly } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';
import { isServedFrom } from './own-server.cjs';

const LAUNCHER = /\/(playwright|@playwright\/[\w-]+)\/cli\.js$/;
const RUNS_NOTHING = /^(-h|--(help|list|ui(-host|-port)?)(=.*)?)$/;
const TEST_FILE = /\/[^\s:()'"]+\.(spec|test|setup)\.[cm]?[jt]sx?/;

interface Project {
  readonly name: string;
  readonly dependencies?: readonly string[];
  readonly teardown?: string;
  grepInvert?: RegExp | readonly RegExp[] | null;
  retries: unknown;
}

interface Config {
  readonly projects: readonly Project[];
  readonly failOnFlakyTests?: boolean;
  maxFailures: number;
  shard: unknown;
}

interface Suite {
  readonly parent?: Suite;
  readonly location?: { readonly file: string };
  allTests(): TestCase[];
}

interface TestCase {
  readonly parent: Suite;
  readonly expectedStatus: string;
  readonly results: readonly { readonly status: string; readonly errors: readonly Thrown[] }[];
  /** An empty root, the project, the file, and then the titles. */
  titlePath(): string[];
  outcome(): 'expected' | 'unexpected' | 'flaky' | 'skipped';
}

interface WebServer {
  readonly _options: { readonly url?: string; readonly reuseExistingServer?: boolean };
}

/** Has Playwright Test load the preload as one more reporter, after those that the project chose. */
export function watchPlaywright(entry: string): void {
  const [, , command, ...args] = process.argv;
  if (!LAUNCHER.test(entry) || command !== 'test' || args.some((word) => RUNS_NOTHING.test(word)))
    return;
  const settings = peekSettings();
  if (!settings) return;
  if (settings.select && !settings.select.runners.includes('playwright')) {
    // Even a run of no tests would build the application and start its servers.
    Observation.claim('playwright')?.end();
    process.exit(0);
  }
  if (settings.select) process.argv.splice(3, 0, '--pass-with-no-tests');
  // The reporter claims the process, since older releases start themselves again for ES modules.
  process.env.PW_TEST_REPORTER = PRELOAD;
  onAssignment(Object.prototype, '_checkPortOnly', (server) => {
    beforeCall(Object.getPrototypeOf(server) as object, 'setup', (each: WebServer) => {
      reuseOnlyOwn(each, settings.root);
    });
    return true;
  });
}

/** A server that the check did not start holds other code. Playwright asks only once it has found one. */
function reuseOnlyOwn({ _options: options }: WebServer, root: string): void {
  if (!options.reuseExistingServer) return;
  Object.defineProperty(options, 'reuseExistingServer', {
    get: () => quietly(() => isServedFrom(root, new URL(options.url ?? ''))) ?? false,
  });
}

export class PlaywrightReporter {
  private readonly isCanary = Boolean(peekSettings()?.select?.words.length);
  private readonly observation = Observation.claim('playwright');
  private tests: readonly TestCase[] = [];
  private failsOnFlaky = false;
  private hasError = false;

  constructor() {
    delete process.env.PW_TEST_REPORTER;
    this.observation?.start();
    // Older releases call every method of a reporter in the second form.
    for (const name of 'TestBegin TestEnd StepBegin StepEnd StdOut StdErr Exit'.split(' '))
      Object.assign(this, { [`on${name}`]: () => undefined });
  }

  /** Only a reporter in this form sees the configuration before the tests are chosen. */
  version(): string {
    return 'v2';
  }

  printsToStdio(): boolean {
    return false;
  }

  onConfigure(config: Config): void {
    const { observation } = this;
    if (!observation) return;
    this.failsOnFlaky = config.failOnFlakyTests === true;
    if (observation.ignoresBail) config.maxFailures = 0;
    if (this.isCanary) for (const project of config.projects) project.retries = 0;
    quietly(() => {
      narrow(config, observation);
    });
  }

  onBegin(suite: Suite): void {
    this.tests = quietly(() => suite.allTests()) ?? [];
  }

  onError(error: Thrown): void {
    if (/^(Error: )?No tests found/.test(String(error.message))) return;
    this.hasError = true;
    const file = TEST_FILE.exec(`${String(error.stack)} ${String(error.message)}`)?.[0];
    this.observation?.error({ file: file && path.resolve(file), titles: [] }, error);
  }

  /** A serial suite is retried whole, so no test's outcome is final before the end. */
  onEnd(): void {
    quietly(() => {
      const reached = this.tests.filter(wasReached);
      for (const test of reached) this.record(test);
      const neverBegan = this.hasError && reached.length === 0;
      this.observation?.end(neverBegan || reached.length < this.tests.length);
    });
  }

  private record(test: TestCase): void {
    const [place, outcome] = [placeOf(test), test.outcome()];
    if (outcome === 'unexpected' || (outcome === 'flaky' && this.failsOnFlaky)) {
      const thrown = test.results.flatMap(({ errors }) => errors)[0];
      this.observation?.test(
        place,
        'failed',
        thrown ?? { message: 'Expected to fail, but passed.' },
      );
    } else if (outcome === 'skipped' || test.expectedStatus !== 'passed') {
      this.observation?.test(place, 'skipped');
    } else {
      this.observation?.test(place, outcome === 'flaky' ? 'flaky' : 'passed');
    }
  }
}

/** After a failure, Playwright calls skipped the rest of a serial suite, and the projects that depend on it. */
function wasReached(test: TestCase): boolean {
  return test.outcome() !== 'skipped' || test.expectedStatus === 'skipped';
}

function placeOf(test: TestCase): Place {
  const [, project, , ...titles] = test.titlePath();
  // A test's own location may be that of a helper which declares it.
  let file = test.parent;
  while (file.parent?.parent?.parent) file = file.parent;
  const title = `${titles.pop() ?? ''}${project ? ` [${project}]` : ''}`;
  return { file: file.location?.file, titles: [...titles.filter(Boolean), title] };
}

/** Adds to each project's own filter. A project that sets others up, or cleans up, runs whole. */
function narrow(config: Config, observation: Observation): void {
  const files = observation.selectedFiles();
  if (!files) return;
  const names = [...files].map((file) => path.basename(file).replace(/\W/g, '\\$&'));
  const titles = observation.selectedPattern((all) =>
    all.slice(-1).map((title) => title.replace(/( \[[^\]]*\])?( #\d+)?$/, '')),
  );
  const others = new RegExp(`^(?![^]*(${names.join('|')})[^]*(${titles ?? ''}))`);
  const needed = config.projects.flatMap((it) => [...(it.dependencies ?? []), it.teardown]);
  for (const project of config.projects.filter(({ name }) => !needed.includes(name)))
    project.grepInvert = [project.grepInvert ?? [], others].flat();
  // Fewer tests would be dealt to other shards.
  config.shard = null;
}
