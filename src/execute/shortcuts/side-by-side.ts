// A shortcut that starts a job while others run, on the cores that they leave idle. It assumes only
// that a run which ends cleanly beside others would do so alone. Any other is run again alone.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Check } from '../../config/schema.js';
import { counts, type Finding } from '../../findings/finding.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, type TestResult } from '../../model/test-report.js';
import type { Change } from '../change.js';
import { type Compared, lostInSubmitted } from '../evidence.js';
import {
  type CheckRun,
  endsAlike,
  failuresOf,
  flakyIn,
  hasStopped,
  hitLimit,
  isContained,
  isFirstWholeRun,
  type Job,
  type JobResult,
  loadErrorsOf,
  reportedBy,
  type Run,
  selectTests,
  withoutExpectations,
  withPrerequisites,
} from '../job.js';
import { type Capacity, hasRoom, type Load, needOf } from '../load.js';
import type { Tools } from '../tools.js';

/** What decides which jobs may run at once. */
export interface Machine extends Pick<Tools, 'jobs'> {
  readonly backend: Tools['launcher']['sandbox']['facts']['backend'];
  readonly capacity: Capacity;
  readonly loads: ReadonlyMap<string, Load>;
}

/** A run that is under way is measured as it goes, so a waiting job looks again this often. */
const LOOK_AGAIN_MS = 100;
/** A suite that needs the loopback may wait for it without end. */
const CONFINED_LIMIT = { factor: 3, seconds: 30 };

/** Other jobs are there to look into a failure, so they would only be run again. */
function expectsCleanEnd(job: Job): boolean {
  if (job.isAlone) return false;
  return job.stage === 'canary' || (isFirstWholeRun(job) && job.stage !== 'review');
}

/**
 * Seatbelt leaves the loopback and the temp folders shared, so a second run must do without them. A test
 * may then skip itself, which only the base can show. So the base is never confined, nor is a canary.
 */
function confine(
  { plan, rules }: Change,
  { loads }: Machine,
  job: Job,
  running: readonly Job[],
): Job | undefined {
  const isBesideSubmitted = running.every((it) => it.isConfined ?? it.tree === plan.submitted);
  const isKnown = job.checks.some(({ name }) => loads.get(name)?.durationMs !== undefined);
  const hasService = job.checks.some(({ services = [] }) => services.length > 0);
  const isCompared = job.stage === 'locked' && rules.file.baseline;
  if (!isCompared || !isBesideSubmitted || !isKnown || hasService) return undefined;
  const limited = (check: Check): Check => {
    const { factor, seconds } = CONFINED_LIMIT;
    const limit = seconds + (factor * (loads.get(check.name)?.durationMs ?? 0)) / 1000;
    return { ...check, timeout_secs: Math.min(check.timeout_secs, limit) };
  };
  return { ...job, checks: job.checks.map(limited), isConfined: true };
}

/** The job as it may start beside those that run, if it may. */
function admit(change: Change, machine: Machine, job: Job, running: Job[]): Job | undefined {
  const { jobs, backend, capacity, loads } = machine;
  const all = [job, ...running];
  if (!all.every(expectsCleanEnd)) return undefined;
  if (jobs !== undefined) return all.length <= jobs ? job : undefined;
  if (backend === 'none' || !all.every(({ checks }) => checks.every(isContained))) return undefined;
  const [next, ...others] = all.flatMap(({ checks }) => needOf(checks, loads) ?? []);
  if (!next || others.length < running.length || !hasRoom(capacity, others, next)) return undefined;
  return backend === 'seatbelt' ? confine(change, machine, job, running) : job;
}

/** Starts jobs in the order in which they are asked for, each as soon as it is admitted. */
function queued(change: Change, machine: Machine, execute: Run): Run {
  const running = new Map<Job, Promise<unknown>>();
  const overlapped = new Set<Job>();
  let turn: Promise<unknown> = Promise.resolve();

  async function waitForRoom(job: Job): Promise<Job> {
    while (running.size > 0) {
      const admitted = admit(change, machine, job, [...running.keys()]);
      if (admitted) return admitted;
      const timers = machine.jobs ? [] : [sleep(LOOK_AGAIN_MS, undefined, { ref: false })];
      await Promise.race([...running.values(), ...timers]);
    }
    return job;
  }

  function start(job: Job): Promise<JobResult> {
    if (running.size > 0) for (const each of [job, ...running.keys()]) overlapped.add(each);
    const done = execute(job).finally(() => running.delete(job));
    running.set(job, Promise.allSettled([done]));
    return done.then((result) => ({ ...result, ...(overlapped.has(job) && { wasBeside: true }) }));
  }

  return async (job) => {
    // The first to start is not confined, and that is to be the change as submitted.
    const yields = machine.backend === 'seatbelt' && machine.jobs === undefined;
    if (yields && job.tree !== change.plan.submitted) await nextTurn();
    const started = turn.then(async () => ({ done: start(await waitForRoom(job)) }));
    turn = started;
    return { ...(await (await started).done), job };
  };
}

/** A canary's job ends cleanly if the last check fails, and only in the tests that were asked for. */
function isClean({ stage, select, checks }: Job, name: string, run: CheckRun): boolean {
  if (hitLimit(run) || run.result.attempts > 1 || flakyIn(run).length > 0) return false;
  const failures = failuresOf(run);
  if (stage !== 'canary' || name !== checks.at(-1)?.name)
    return run.result.passed && failures.length === 0;
  const isPlanted = ({ id }: TestResult): boolean =>
    select?.words.some((word) => id.includes(word)) ?? false;
  return (
    !run.result.passed &&
    failures.length > 0 &&
    failures.every((test) => isPlanted(test) || select?.tests.includes(test.id)) &&
    !reportedBy(run, hasPassed).some(isPlanted)
  );
}

/** Whether a run failed only in tests that fail in the same way with the machine to themselves. */
async function failsAlone(job: Job, name: string, run: CheckRun, next: Run): Promise<boolean> {
  const [results, failed] = [seenIn(run.observed), reportedBy(run, hasFailed)];
  const hasEnded = run.observed.status === 'complete' || hasStopped(run);
  const isTold = failed.length > 0 && loadErrorsOf(run).length + flakyIn(run).length === 0;
  const select = !job.select && hasEnded && isTold && results && selectTests(results, failed);
  if (!select) return false;
  const { runs } = await next({
    ...job,
    checks: withPrerequisites(job.checks, new Set([name])).map(withoutExpectations),
    select,
    isAlone: true,
    reason: 'only the tests that failed, to see that they fail with no other run beside them',
  });
  return failed.every((test) => endsAlike(test, runs.get(name)));
}

export function sideBySide(change: Change, machine: Machine, execute: Run): Run {
  const next = queued(change, machine, execute);
  return async (job) => {
    const done = await next(job);
    for (const [name, run] of done.wasBeside ? done.runs : []) {
      if (isClean(job, name, run) || (await failsAlone(job, name, run, next))) continue;
      const reason = `again alone, since "${name}" did not end cleanly beside another run`;
      return next({ ...job, isAlone: true, reason });
    }
    return done;
  };
}

/** Whether a stage lacks a test that ran in another, which has the same version of its file. */
function losesTests({ plan }: Change, { suite, baselines }: Compared, { stage }: Job): boolean {
  const edited = new Set(plan.protectedChanges.map(({ path }) => path));
  const inLocked = [...baselines.values()].flatMap(({ inLocked: compared, unexplained }) => [
    ...(compared?.gone ?? []),
    ...(compared?.skipped ?? []),
    ...unexplained,
  ]);
  const inSubmitted = suite
    .flatMap(lostInSubmitted)
    .filter(({ file }) => file && !edited.has(file));
  if (stage === 'baseline') return false;
  return stage === 'submitted' ? inSubmitted.length > 0 : inLocked.length + inSubmitted.length > 0;
}

/** A run can pass and still lack tests, which only the judge sees. It is then gathered again alone. */
export async function settleAlone(
  change: Change,
  run: Run,
  gather: (run: Run) => Promise<Compared>,
  judge: (compared: Compared) => Finding[],
): Promise<Compared> {
  const overlapped: Job[] = [];
  const compared = await gather(async (job) => {
    const done = await run(job);
    if (done.wasBeside) overlapped.push(job);
    return done;
  });
  const isInQuestion = overlapped.some((job) => losesTests(change, compared, job));
  if (!isInQuestion || !judge(compared).some(counts)) return compared;
  const reason = 'again alone, since some tests did not run beside another run';
  return gather(async (job) => {
    const done = await run(job);
    // The base's run is blamed for nothing that it lacks.
    const isSuspect = done.wasBeside && job.stage !== 'baseline';
    return isSuspect ? run({ ...job, isAlone: true, reason }) : done;
  });
}
