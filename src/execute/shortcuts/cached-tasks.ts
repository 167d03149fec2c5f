// A shortcut for a workspace whose task runner has a cache. A task is skipped if the runner's own hash
// of it is the base's, and if no changed file lies in its package or in what that package names. Its
// tests are left out of both sides. It assumes that a task uses no file that it neither declares nor names.
import { counts } from '../../findings/finding.js';
import { isWithin } from '../../lib/paths.js';
import { seenIn } from '../../model/run-result.js';
import type { Task, TaskRun } from '../../model/tasks.js';
import { hasFailed, type TestResult } from '../../model/test-report.js';
import { testsOf } from '../../model/test-results.js';
import type { Change } from '../change.js';
import type { SuiteRuns } from '../evidence.js';
import { type CheckRun, isFirstWholeRun, type Job, type JobResult, reportedBy } from '../job.js';
import type { Executor } from '../run.js';
import type { Shortcut } from './settle.js';

type TasksByCheck = NonNullable<Job['cachedTasks']>;

const holds = (folder: string, path: string): boolean => folder === '.' || isWithin(path, folder);

/** The packages that hold one of these paths, or use one that does. */
function findReached({ uses }: TaskRun, paths: readonly string[]): Set<string> {
  const reached = new Set<string>();
  const packages = Object.entries(uses).filter(([folder]) => folder !== '.');
  const places = [...paths];
  for (const place of places) {
    // An import leaves out the file's extension.
    const overlaps = (used: string): boolean =>
      holds(used, place) || holds(place, used) || place.startsWith(`${used}.`);
    for (const [folder, used] of packages) {
      if (reached.has(folder) || !(holds(folder, place) || used.some(overlaps))) continue;
      reached.add(folder);
      places.push(folder);
    }
  }
  return reached;
}

/** The base's tasks that the change cannot reach. A string says why it may reach them all. */
export function findUnreached(onBase: TaskRun, paths: readonly string[]): Task[] | string {
  const withTasks = new Set(onBase.tasks.map(({ folder }) => folder));
  const folders = Object.keys(onBase.uses).filter((folder) => folder !== '.');
  const reachesTask = new Map(
    folders
      .filter((folder) => paths.some((path) => holds(folder, path)))
      .map((it) => [it, [...findReached(onBase, [it])].some((other) => withTasks.has(other))]),
  );
  // Any task may use a file at the top, or in a package that none is seen to use. Markdown goes by name.
  const stray = paths.find(
    (path) =>
      !path.endsWith('.md') && ![...reachesTask].some(([it, does]) => does && holds(it, path)),
  );
  if (stray) return `no task is skipped, since any may use ${stray}`;
  const reached = findReached(onBase, paths).add('.');
  return onBase.tasks.filter(({ entry, folder }) => entry && !reached.has(folder));
}

const cachedIn = (run: CheckRun | undefined): Task[] =>
  run?.taskRun?.tasks.filter(({ isCached }) => isCached) ?? [];

/** Notes on a run which of the base's tests it left out, and which packages it ran. */
function withLeftOut(run: CheckRun, base: CheckRun | undefined): CheckRun {
  const [cached, before] = [new Set(cachedIn(run).map(({ folder }) => folder)), base?.observed];
  if (cached.size === 0) return run;
  const innermostFirst = Object.keys(base?.taskRun?.uses ?? {}).sort((a, b) => b.length - a.length);
  const withTasks = new Set(base?.taskRun?.tasks.map(({ folder }) => folder));
  const packageOf = ({ file = '' }: TestResult): string =>
    innermostFirst.find((folder) => withTasks.has(folder) && holds(folder, file)) ?? '.';
  const now = seenIn(run.observed)?.tests;
  const leftOut = testsOf(
    seenIn(before),
    (test) => !now?.has(test.id) && !hasFailed(test) && cached.has(packageOf(test)),
  );
  const executed = run.taskRun?.tasks.filter(({ isCached }) => !isCached) ?? [];
  const ran = new Set(
    seenIn(before) ? reportedBy(run).map(packageOf) : executed.map((it) => it.folder),
  );
  const idle = seenIn(before) ? new Set(leftOut.map(packageOf)) : cached;
  const skipped = [...idle].filter((folder) => !ran.has(folder));
  const packages = {
    ran: [...ran].sort(),
    skipped: skipped.sort(),
    tests_left_out: leftOut.length,
  };
  const runners = [...(seenIn(before)?.runnerOfFile ?? [])];
  const files = new Set(leftOut.map(({ file }) => file));
  return {
    ...run,
    result: { ...run.result, packages },
    leftOut: { tests: leftOut, runnerOfFile: new Map(runners.filter(([it]) => files.has(it))) },
  };
}

function withoutLeftOut(base: CheckRun, { leftOut }: Partial<CheckRun> = {}): CheckRun {
  const { observed } = base;
  if (!leftOut || observed.status === 'exit-code-only') return base;
  const [tests, runnerOfFile] = [
    new Map(observed.tests.tests),
    new Map(observed.tests.runnerOfFile),
  ];
  for (const { id } of leftOut.tests) tests.delete(id);
  for (const file of leftOut.runnerOfFile.keys()) runnerOfFile.delete(file);
  return { ...base, observed: { ...observed, tests: { ...observed.tests, tests, runnerOfFile } } };
}

const mapRuns = (
  done: JobResult,
  convert: (run: CheckRun, name: string) => CheckRun,
): JobResult => ({
  ...done,
  runs: new Map([...done.runs].map(([name, run]) => [name, convert(run, name)])),
});

/** The tasks that the run as submitted skipped. The stages after it may skip them too. */
export function skippedIn(suite: readonly SuiteRuns[]): Pick<Job, 'cachedTasks'> {
  const skipping = suite.filter(({ submitted }) => submitted.leftOut);
  const pairs = skipping.map(({ check, submitted }) => [check.name, cachedIn(submitted)] as const);
  return pairs.length > 0 ? { cachedTasks: new Map(pairs) } : {};
}

export function cachedTasks(change: Change, { installs, taskChecks }: Executor): Shortcut {
  const { plan, rules, request, snapshot } = change;
  const checks = plan.checks.filter(({ tree }) => tree === 'both');
  const baseJob: Job = { stage: 'baseline', tree: plan.baseline, checks, dependencies: 'change' };
  const paths = snapshot.changes.map(({ path }) => path);
  const { failed, differ } = installs.facts;
  const hasBase = rules.file.baseline && !failed && !differ && !request.shards;
  // A run of only the affected tests has its own way of leaving packages out.
  const isOfUse = paths.length > 0 && request.scope !== 'affected';
  const isOn = hasBase && isOfUse && checks.some(({ name }) => taskChecks.has(name));
  let submitted: Promise<JobResult | string | undefined> | undefined;

  function findTasks({ runs }: JobResult): TasksByCheck | string {
    const tasks = new Map<string, Task[]>();
    for (const [name, { taskRun }] of runs) {
      const unreached = taskRun && taskChecks.has(name) ? findUnreached(taskRun, paths) : [];
      if (typeof unreached === 'string') return unreached;
      if (unreached.length > 0) tasks.set(name, unreached);
    }
    return tasks;
  }

  const answerChange: Shortcut['answer'] = async (job, run) => {
    const base = await run(baseJob);
    const tasks = findTasks(base);
    if (typeof tasks === 'string') return job.select ? job.reason : tasks;
    if (tasks.size === 0) return job.reason;
    const reason = job.reason ?? 'only the tasks that are not as on the base';
    const done = await run({ ...job, cachedTasks: tasks, reason });
    // A task may have put an entry into its own run's cache, for one that came after it.
    const hasOwnEntry = [...done.runs.values()].flatMap(cachedIn).some(({ entry }) => !entry);
    if (hasOwnEntry) return 'no task is skipped, since one was answered by an entry of its own';
    return mapRuns(done, (each, name) => withLeftOut(each, base.runs.get(name)));
  };

  return {
    appliesTo(job) {
      if (!isOn || job.dependencies !== 'change') return false;
      if (job.stage === 'locked' || job.stage === 'submitted') return true;
      const isCovered = job.checks.every((check) => checks.includes(check));
      return job.stage === 'baseline' && isFirstWholeRun(job) && isCovered;
    },
    async answer(job, run) {
      if (job.stage !== 'baseline') {
        const answer = answerChange(job, run);
        if (job.tree === plan.submitted && isFirstWholeRun(job)) submitted = answer;
        return answer;
      }
      const [base, own] = await Promise.all([run(baseJob), submitted]);
      const runs = typeof own === 'object' ? own.runs : undefined;
      return mapRuns(base, (each, name) => withoutLeftOut(each, runs?.get(name)));
    },
    whyNot({ suite }, found) {
      const runs = suite.flatMap(({ locked, submitted: own }) => [locked, own]);
      const isInDoubt = found.some(counts) && runs.some((run) => run?.leftOut);
      const why = 'no task is skipped, since the run of only some left a doubt';
      return Promise.resolve(isInDoubt ? why : undefined);
    },
  };
}
