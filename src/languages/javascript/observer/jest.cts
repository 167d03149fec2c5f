import { afterLoad, beforeCall } from './intercept.cjs';
import { Observation, peekSettings, quietly } from './observation.cjs';
import type { Thrown } from './observation.cjs';
import { traceJest, Tracer, traceWorkers } from './reads.cjs';

// Jest's own command, and the programs that are known to run it in their own process.
const LAUNCHER = /\/(jest[^/]*|scripts\/test\.[cm]?js|(vue-cli-service|ng|nx|run-executor)\.js)$/;
const CORE = /\/@jest\/core\/build\/(index|jest)\.js$/;
const RUNS_NOTHING =
  /^(-h|-v|--(help|version|init|(list|collect)-?tests|show-?config|clear-?cache))(=true)?$/i;

interface Core {
  createTestScheduler?(config: object, options: object, context: object): Promise<object>;
}

interface Reporter {
  _checkThreshold?: () => void;
  _addUntestedFiles?: () => Promise<void>;
}

interface Scheduler {
  _globalConfig: {
    readonly bail?: number;
    readonly collectCoverage?: boolean;
    readonly coverageThreshold?: object;
    readonly noStackTrace?: boolean;
    readonly testNamePattern?: string;
  };
  readonly _dispatcher: { readonly _reporters: Reporter[] };
  addReporter(reporter: object): void;
}

interface FileResult {
  readonly testFilePath: string;
  readonly testExecError?: Thrown;
  readonly failureMessage?: string | null;
  readonly testResults: readonly {
    readonly ancestorTitles: readonly string[];
    readonly title: string;
    readonly status: string;
    readonly failing?: boolean;
    readonly failureMessages?: readonly string[];
  }[];
}

type Scheduled = [tests: { readonly path: string }[]];

/** Adds a reporter to Jest's scheduler, beside whichever the project chose. */
export function watchJest(entry: string): void {
  if (!LAUNCHER.test(entry) || process.argv.some((word) => RUNS_NOTHING.test(word))) return;
  const settings = peekSettings();
  // Jest keeps its own copy of `fs` from when it loads, which is before it claims the process.
  if (settings?.tracesReads) {
    const tracer = new Tracer(settings);
    traceJest(tracer);
    traceWorkers('jest', settings);
    process.on('exit', () => {
      quietly(() => {
        tracer.shareModules();
      });
    });
  }
  afterLoad(CORE, (core: Core) => {
    observe(core).catch(() => undefined);
  });
}

async function observe(core: Core): Promise<void> {
  if (!core.createTestScheduler) return;
  const observation = Observation.claim('jest');
  if (!observation) return;
  // The class is not exported, so an idle scheduler is made to reach it.
  const idle = await core.createTestScheduler({ reporters: [] }, {}, {});
  observation.expectRun();
  const schedulers = Object.getPrototypeOf(idle) as object;
  const undo = beforeCall(schedulers, 'scheduleTests', (scheduler: Scheduler, args: Scheduled) => {
    undo();
    observation.start();
    const { collectCoverage = false, coverageThreshold } = scheduler._globalConfig;
    const hasThreshold = collectCoverage && coverageThreshold !== undefined;
    if (hasThreshold) observation.start().traits.add('coverage-threshold');
    const select = observation.selectedFiles(hasThreshold);
    const { skipsCoverage } = observation;
    if (select) args[0] = args[0].filter((test) => select.has(test.path));
    if (select || skipsCoverage) {
      scheduler._dispatcher._reporters.forEach(liftThreshold);
      // Newer versions make their reporters only once the tests are scheduled.
      beforeCall(scheduler, 'addReporter', (_: unknown, [reporter]: [Reporter]) => {
        liftThreshold(reporter);
      });
    }
    const testNamePattern = select && observation.selectedPattern();
    scheduler._globalConfig = {
      ...scheduler._globalConfig,
      ...(testNamePattern && { testNamePattern }),
      ...(skipsCoverage && { collectCoverage: false }),
      ...(observation.ignoresBail && { bail: 0 }),
      // To quote one failure, Jest colours its whole file.
      ...(observation.expectsFailures && { noStackTrace: true }),
    };
    scheduler.addReporter(createReporter(observation, args[0].length));
  });
}

function liftThreshold(reporter: Reporter): void {
  if (!reporter._checkThreshold) return;
  reporter._checkThreshold = () => undefined;
  // It would compile every source file that the tests did not load.
  reporter._addUntestedFiles = () => Promise.resolve();
}

function createReporter(observation: Observation, files: number): object {
  let finished = 0;
  return {
    onTestResult(_: unknown, result: FileResult): void {
      finished++;
      quietly(() => {
        record(observation, result);
      });
    },
    onRunComplete(_: unknown, { runExecError }: { runExecError?: Thrown }): void {
      if (runExecError) observation.error({ file: undefined, titles: [] }, runExecError);
      observation.end(finished < files);
    },
  };
}

function record(observation: Observation, result: FileResult): void {
  const { testFilePath: file, testExecError } = result;
  for (const test of result.testResults) {
    const place = { file, titles: [...test.ancestorTitles, test.title] };
    const stack = test.failureMessages?.[0];
    if (test.status === 'failed') observation.test(place, 'failed', { message: stack, stack });
    else observation.test(place, test.status === 'passed' && !test.failing ? 'passed' : 'skipped');
  }
  if (!testExecError) return;
  const message = testExecError.message || result.failureMessage;
  observation.error({ file, titles: [] }, { message, stack: testExecError.stack });
}
