import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { beforeCall, beforeSpawn, type SpawnOptions } from './intercept.cjs';
import { Observation, PRELOAD, quietly } from './observation.cjs';
import type { Place, Thrown } from './observation.cjs';
import { traceWorkers } from './reads.cjs';

interface EventData {
  readonly name: string;
  readonly nesting: number;
  readonly file?: string;
  readonly message?: string;
  readonly skip?: unknown;
  readonly todo?: unknown;
  readonly expectFailure?: unknown;
  readonly details?: {
    readonly type?: string;
    readonly error?: Thrown & { readonly failureType?: string; readonly cause?: Thrown };
  };
}

/** Listens to the stream that feeds Node's reporters, so that the choice of them is untouched. */
export function watchNodeTest(entry: string): void {
  // The process that runs this file for `node --test` reports its tests.
  if (process.env.NODE_TEST_CONTEXT) return;
  if (process.execArgv.includes('--test')) {
    observe(undefined);
    return;
  }
  // A file that is run directly shows itself when its first test makes Node wait for the exit.
  process.on('newListener', function onListener(event: string | symbol) {
    if (event !== 'beforeExit') return;
    const { moduleLoadList } = process as { moduleLoadList?: string[] };
    if (!moduleLoadList?.includes('NativeModule internal/test_runner/harness')) return;
    process.off('newListener', onListener);
    quietly(() => {
      observe(entry);
    });
  });
}

function observe(entry: string | undefined): void {
  const observation = Observation.claim('node:test');
  if (!observation) return;
  if (entry === undefined) observation.expectRun();
  const run = new Run(observation, entry);
  const undo = beforeCall(Readable.prototype, 'emit', (stream: object, args: Emitted) => {
    if (stream.constructor.name !== 'TestsStream') return;
    undo();
    observation.start();
    beforeCall(stream, 'emit', (_: unknown, event: Emitted) => {
      run.take(...event);
    });
    beforeCall(stream, 'push', (_: unknown, [chunk]: [unknown]) => {
      if (chunk === null) run.end();
    });
    run.take(...args);
  });
  if (entry === undefined) steerChildren(observation, run);
}

type Emitted = [type: string, data: EventData];

/** Node starts its first files before it has listed the others, so a shell waits to be told. */
function skipIf(isSkipped: () => boolean, options: SpawnOptions, child: ChildProcess): void {
  options.file = '/bin/sh';
  options.args = ['sh', '-c', 'read -r it; [ "$it" = skip ] || exec "$@"', 'sh', ...options.args];
  setImmediate(() =>
    child.stdin?.on('error', () => undefined).write(isSkipped() ? 'skip\n' : '\n'),
  );
}

function steerChildren(observation: Observation, run: Run): void {
  // Node's own coverage thresholds cannot be lifted.
  const hasThresholds = process.execArgv.some((flag) =>
    /^--test-coverage-(lin|bra|fun)/.test(flag),
  );
  if (observation.tracing) traceWorkers('node:test', observation.tracing);
  const select = hasThresholds ? null : observation.selectedFiles();
  beforeSpawn((options, child) => {
    if (!options.envPairs.includes('NODE_TEST_CONTEXT=child-v8')) return;
    // Newer Nodes hand their options on as flags.
    options.args = options.args.filter((argument) => argument !== `--require=${PRELOAD}`);
    const file = path.resolve(options.args[options.args.length - 1] ?? '');
    run.started.add(file);
    if (!select) return;
    // Tests that were compiled, or declared in an imported module, may be in any of the files.
    const isSkipped = (): boolean => [file, ...select].every((each) => run.files.has(each));
    if (!select.has(file)) skipIf(isSkipped, options, child);
    // A subtest runs only if the test around it does.
    const pattern = select.has(file) && observation.selectedPattern((titles) => titles);
    if (pattern) options.args.splice(1, 0, `--test-name-pattern=${pattern}`);
  });
}

class Run {
  /** The files that Node runs, each as a test of its own. */
  readonly files = new Set<string>();
  /** The files that got a process of their own. */
  readonly started = new Set<string>();
  private readonly observation: Observation;
  private readonly entry: string | undefined;
  private readonly ancestors: EventData[] = [];
  private readonly printedErrors = new Map<string | undefined, string>();
  private readonly filesWithoutTests: string[] = [];
  private sawTest = false;

  constructor(observation: Observation, entry: string | undefined) {
    this.observation = observation;
    this.entry = entry;
  }

  take(type: string, data: EventData): void {
    if (type === 'test:enqueue' && isWholeFile(data)) this.files.add(path.resolve(data.name));
    if (type === 'test:start') this.ancestors.splice(data.nesting, Infinity, data);
    if (type === 'test:pass' || type === 'test:fail') this.finish(data, type === 'test:fail');
    if (type === 'test:stderr' && data.message && /^\w*Error\b/.test(data.message)) {
      this.printedErrors.set(fileOf(data), data.message);
    }
  }

  end(): void {
    for (const file of this.filesWithoutTests) this.observation.loaded(file);
    // In a project of plain scripts with assertions, the files are the only tests there are.
    for (const file of this.sawTest ? [] : this.filesWithoutTests) {
      const source = quietly(() => readFileSync(file, 'utf8')) ?? '';
      if (/\b(assert|expect)\b/.test(source) && !/node:test|\b(test|it|describe)\(/.test(source)) {
        this.observation.test({ file, titles: [] }, 'passed');
      }
    }
    this.observation.end();
  }

  private finish(data: EventData, failed: boolean): void {
    const error = data.details?.error;
    const thrown = error?.cause?.message ? error.cause : error;
    if (isWholeFile(data)) {
      const file = path.resolve(data.name);
      const message = this.printedErrors.get(file) ?? thrown?.message;
      if (failed) this.observation.error({ file, titles: [] }, { message });
      else this.filesWithoutTests.push(file);
      return;
    }
    const excused = [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false);
    if (data.details?.type === 'suite') {
      const ownFault = failed && !excused && error?.failureType !== 'subtestsFailed';
      if (ownFault) this.observation.error(this.placeOf(data), thrown);
      return;
    }
    this.sawTest = true;
    const { file = '' } = this.placeOf(data);
    const isApart = file === this.entry || this.started.has(file);
    if (!isApart) this.observation.start().traits.add('shares-process');
    const skipped = excused || (!failed && Boolean(data.expectFailure));
    const outcome = failed ? 'failed' : 'passed';
    this.observation.test(this.placeOf(data), skipped ? 'skipped' : outcome, thrown);
  }

  private placeOf(data: EventData): Place {
    const line = [...this.ancestors.slice(0, data.nesting), data];
    return { file: fileOf(line[0] ?? data) ?? this.entry, titles: line.map(({ name }) => name) };
  }
}

function fileOf({ file }: EventData): string | undefined {
  if (!file) return undefined;
  return file.startsWith('file:') ? fileURLToPath(file) : path.resolve(file);
}

function isWholeFile(data: EventData): boolean {
  if (data.nesting !== 0) return false;
  return data.file ? path.resolve(data.name) === fileOf(data) : path.isAbsolute(data.name);
}
