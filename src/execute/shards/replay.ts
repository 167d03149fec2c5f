// Shards judge nothing. Each records its part of the long runs, and the gathering run goes through
// every stage as usual, with those records in place of running. What no shard recorded, it runs itself.
import type { Check } from '../../config/schema.js';
import { groupBy } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { fromJson } from '../../lib/json.js';
import type { StageName } from '../../model/receipt.js';
import { INTERRUPTIONS, type RunResult, seenIn } from '../../model/run-result.js';
import type { ShardResult } from '../../model/shard.js';
import { hasFailed, hasRun, type TestResult } from '../../model/test-report.js';
import { type RecordedTest, type TestResults, testsOf } from '../../model/test-results.js';
import type { Change } from '../change.js';
import {
  allRewrites,
  type CheckRun,
  hitLimit,
  isFirstWholeRun,
  type Job,
  type JobResult,
  loadErrorsOf,
  reportedBy,
  type Run,
} from '../job.js';
import type { Tools } from '../tools.js';

const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/**
 * A test is in several slices if its step of the command is not sliced, or if the other slices skip
 * it. Undefined where such an id may stand for several tests, which a whole run would number, and
 * where the runner met a coverage threshold that no file of the project shows.
 */
function poolResults(parts: readonly TestResults[]): TestResults | undefined {
  const traits = distinct(parts.flatMap((part) => part.traits));
  if (traits.includes('coverage-threshold')) return undefined;
  const tests = new Map<string, RecordedTest>();
  const all = parts.flatMap((part) => testsOf(part));
  for (const [id, same] of groupBy(all, (test) => test.id)) {
    const test =
      same.find(hasFailed) ?? same.find(({ flaky }) => flaky) ?? same.find(hasRun) ?? same[0];
    const isOneTest = same.every(({ file }) => file !== undefined && file === test?.file);
    if (!test || (same.length > 1 && !isOneTest)) return undefined;
    tests.set(id, test);
  }
  const isLeftOut = ({ id }: TestResult): boolean => !tests.has(id);
  return {
    runners: distinct(parts.flatMap(({ runners }) => runners)).sort(),
    tests,
    traits,
    errors: distinct(parts.flatMap(({ errors }) => errors)),
    deselected: distinct(parts.flatMap(({ deselected }) => deselected.filter(isLeftOut))),
    runnerOfFile: new Map(parts.flatMap(({ runnerOfFile }) => [...runnerOfFile])),
  };
}

/** A slice that holds no test, or too few to meet a coverage threshold, fails and names no cause. */
const failsUnexplained = (run: CheckRun): boolean =>
  !run.result.passed &&
  !hitLimit(run) &&
  reportedBy(run, hasFailed).length === 0 &&
  loadErrorsOf(run).every(({ file }) => file === undefined);

const passesUnseen = ({ result, observed }: CheckRun): boolean =>
  result.passed && !seenIn(observed);

function poolObserved(slices: readonly CheckRun[]): RunResult | undefined {
  if (slices.some(failsUnexplained)) return undefined;
  const parts = slices.flatMap(({ observed }) => seenIn(observed) ?? []);
  if (parts.length === 0) return { status: 'exit-code-only' };
  const seen = !slices.some(passesUnseen) && poolResults(parts);
  if (!seen) return undefined;
  const broken = slices.flatMap(({ observed }) => {
    if (observed.status === 'complete') return [];
    return observed.status === 'partial' ? observed : { why: 'killed' as const, problems: [] };
  });
  const why = INTERRUPTIONS.find((cause) => broken.some((each) => each.why === cause));
  const problems = distinct(broken.flatMap((each) => each.problems));
  return why
    ? { status: 'partial', tests: seen, why, problems }
    : { status: 'complete', tests: seen };
}

/**
 * Joins the slices of a check into the run that the whole would have been. Undefined where they do not
 * show that. `check` is as the check file has it, with its placeholders.
 */
export function poolSlices(check: Check, slices: readonly CheckRun[]): CheckRun | undefined {
  const pooled = poolObserved(slices);
  const unobserved = distinct(slices.flatMap((slice) => slice.observed.unobserved ?? []));
  const observed = pooled && { ...pooled, ...(unobserved.length > 0 && { unobserved }) };
  const results = slices.map(({ result }) => result);
  const failing = results.filter(({ passed }) => !passed);
  const worst = slices.find(hitLimit)?.result ?? failing[0] ?? results[0];
  if (!observed || !worst) return undefined;
  const shown = failing.length > 0 ? failing : [worst];
  return {
    result: {
      ...worst,
      command: check.run,
      shards: slices.length,
      attempts: Math.max(...results.map(({ attempts }) => attempts)),
      runners: [...(seenIn(observed)?.runners ?? [])],
      duration_ms: results.reduce((sum, { duration_ms }) => sum + duration_ms, 0),
      output_tail: shown.map(({ output_tail }) => output_tail).join('\n'),
      output_sha256: digestOf(results.map(({ output_sha256 }) => output_sha256)),
    },
    observed,
    shortcomings: [],
    rewritten: allRewrites(slices),
    ...(slices.some((it) => it.created) && { created: slices.flatMap((it) => it.created ?? []) }),
  };
}

export interface ShardRecord
  extends Pick<Job, 'dependencies'>, Pick<JobResult, 'hasBaseDependencies'> {
  /** A `CheckRun`, as JSON. */
  readonly run: string;
}

export async function recordKey({ workspace }: Tools, job: Job, check: Check): Promise<string> {
  return digestOf([job.stage, await workspace.store.treeOf(job.tree), check]);
}

const RECORDED_STAGES: readonly StageName[] = ['locked', 'submitted', 'baseline'];

/** Answers a job from the shards' records, and runs only the checks that they leave open. */
export function replayShards(
  change: Change,
  tools: Tools,
  shards: readonly ShardResult[],
  execute: Run,
): Run {
  async function replay(job: Job, check: Check): Promise<JobResult | undefined> {
    const key = await recordKey(tools, job, check);
    const records = shards
      .flatMap(({ runs }) => (runs[key] as ShardRecord | undefined) ?? [])
      .filter(({ dependencies }) => dependencies === 'base' || job.dependencies === 'change');
    const runs = records.map((record) => fromJson(record.run) as CheckRun);
    const written = change.plan.sliceable.get(check.name);
    const run = written
      ? runs.length === shards.length && poolSlices(written, runs)
      : (runs.find(({ result }) => !result.passed) ?? runs[0]);
    const hasBaseDependencies = records.every((record) => record.hasBaseDependencies);
    return run ? { job, runs: new Map([[check.name, run]]), hasBaseDependencies } : undefined;
  }

  return async (job) => {
    if (!RECORDED_STAGES.includes(job.stage) || !isFirstWholeRun(job)) return execute(job);
    const replayed = await Promise.all(job.checks.map((check) => replay(job, check)));
    const open = job.checks.slice(0, replayed.lastIndexOf(undefined) + 1);
    const parts = replayed.slice(open.length).filter((part) => part !== undefined);
    if (open.length > 0) parts.unshift(await execute({ ...job, checks: open }));
    return {
      job,
      runs: new Map(parts.flatMap(({ runs }) => [...runs])),
      hasBaseDependencies: parts.every((part) => part.hasBaseDependencies),
    };
  };
}
