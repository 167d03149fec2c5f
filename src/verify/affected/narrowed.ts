// The engine's view of a suite that holds only the affected tests. Every stage and judge then works
// as it does on a whole one, and nothing that they run is stored.
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import {
  type CheckRun,
  isFirstWholeRun,
  type Job,
  type JobResult,
  NO_TESTS,
  outcomeOf,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { skipped } from '../../execute/journal.js';
import type { Executor } from '../../execute/run.js';
import { groupBy } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { seenIn } from '../../model/run-result.js';
import {
  hasFailed,
  hasPassed,
  hasRun,
  idsOf,
  isSkipped,
  type TestResult,
} from '../../model/test-report.js';
import { isSameVersion } from '../../model/tree.js';
import { examine } from '../examine.js';
import { isIn, join, only, type Part, type Test } from './partial-runs.js';
import { findReach, findShared, reachesEverything, testFilesOf } from './reach.js';
import type { Known } from './record.js';

const REASON = 'only the tests that the change can reach';

export interface Suite {
  readonly change: Change;
  readonly executor: Executor;
  /** By the name of the check. */
  readonly known: ReadonlyMap<string, Known>;
}

/** A part that has run on the change as submitted. */
export interface RanPart extends Part {
  readonly run: CheckRun;
}

/**
 * Runs a job for one part, after the checks that build what it needs. A retry settles whose fault a
 * failure is, so it has every earlier check and loads every test file, as a whole run would.
 */
export async function runPart(
  { change, executor, known }: Suite,
  job: Job,
  { check, files, spared = new Set(), loadsAll }: Part,
): Promise<JobResult> {
  const [own, isRetry] = [known.get(check.name), job.stage === 'retry'];
  const isNeeded = ({ name }: Check): boolean =>
    isRetry || !own || name === check.name || own.reads.builders.has(name);
  const checks = withPrerequisites(change.plan.checks, new Set([check.name])).filter(isNeeded);
  const inTree = await change.trees.list(job.tree);
  const tests = (own && testFilesOf(check, own)) ?? [];
  const runners = (own && seenIn(own.run.observed)?.runners) ?? [];
  const given = job.narrowed?.has(check.name) === false ? undefined : job.select;
  const wanted = given ?? {
    ...NO_TESTS,
    runners,
    files: files?.filter((file) => inTree.has(file)) ?? [],
    spared: [...spared],
  };
  const loaded = new Set([...wanted.files, ...(own ? findShared(own.reads.links, tests) : [])]);
  const idle = isRetry || loadsAll ? [] : tests.filter((file) => !loaded.has(file));
  const isNarrowed = (each: Check): boolean => {
    const its = known.get(each.name);
    return each === check ? !!(given ?? files) : !!its && !!testFilesOf(each, its);
  };
  const narrowed = new Set(checks.filter(isNarrowed).map(({ name }) => name));
  const done = await executor.run({
    ...job,
    checks,
    select: { ...wanted, idle, buildsUntested: true },
    narrowed,
    reason: job.reason ?? REASON,
  });
  // A runner that selects by file runs the spared tests too.
  const run = given ? undefined : done.runs.get(check.name);
  if (!run || spared.size === 0) return done;
  const cut = only(run, ({ id }) => !spared.has(id));
  return { ...done, runs: new Map([...done.runs, [check.name, cut]]) };
}

/** A test may fail or skip for want of one before it, so its file then runs again with none spared. */
export async function runFairly(suite: Suite, job: Job, part: Part): Promise<RanPart | undefined> {
  const { check, spared = new Set() } = part;
  const run = (await runPart(suite, job, part)).runs.get(check.name);
  const before = suite.known.get(check.name);
  const isWorse = (test: TestResult): boolean =>
    hasFailed(test)
      ? !before?.redOnBase?.includes(test.id)
      : isSkipped(test) && outcomeOf(before?.run, test.id) === 'passed';
  const worse = new Set(reportedBy(run, isWorse).map(({ file }) => file));
  const wanted = reportedBy(
    before?.run,
    (it) => spared.has(it.id) && worse.has(it.file) && hasRun(it),
  );
  if (!run || wanted.length === 0) return run && { ...part, run };
  const files = [...new Set(wanted.flatMap(({ file }) => file ?? []))];
  const ids = new Set(idsOf(wanted));
  const wider = { ...part, spared: new Set([...spared].filter((id) => !ids.has(id))) };
  const again = (await runPart(suite, job, { ...wider, files })).runs.get(check.name);
  const rest = only(run, (test) => !isIn({ files }, test));
  return again && { ...wider, run: join(rest, again) };
}

/** The base's tests need a run of their own only where they differ from the change's. */
async function runLocked(suite: Suite, job: Job, part: RanPart): Promise<CheckRun | undefined> {
  const { change, known } = suite;
  const { check, files, run } = part;
  const [own, edits] = [
    known.get(check.name),
    await change.trees.diff(job.tree, change.plan.submitted),
  ];
  const undone = edits.filter(({ before }) => before);
  const isInDoubt =
    !own || !run.result.passed || undone.some((edit) => reachesEverything(edit, change));
  const reach = isInDoubt ? 'all' : findReach(check, { ...own, red: [] }, undone);
  // Only those tests can be compared that ran as submitted too.
  const runOf = async (asked: Part): Promise<CheckRun | undefined> => {
    const done = await runFairly(suite, job, asked);
    return done && only(done.run, ({ id }) => !part.spared?.has(id));
  };
  if (reach === 'all' || !files) return runOf(part);
  const inLocked = await change.trees.list(job.tree);
  const again = files.filter((file) => reach.includes(file));
  const same = only(run, ({ file = '' }) => inLocked.has(file) && !again.includes(file));
  const kept = { ...same, result: { ...same.result, stage: 'locked' as const, duration_ms: 0 } };
  if (again.length === 0) return { ...kept, wasNotRun: true };
  const rest = await runOf({ ...part, files: again });
  return rest && join(kept, rest);
}

function narrowRun(suite: Suite, parts: readonly RanPart[]): Run {
  const { plan } = suite.change;
  return async (job) => {
    const runs = new Map<string, CheckRun>();
    let hasBaseDependencies = true;
    const isFirst = isFirstWholeRun(job) && (job.stage === 'locked' || job.stage === 'submitted');
    // What is planted to see whether a check minds says nothing of a part of the suite.
    for (const part of job.stage === 'canary' ? [] : parts) {
      const { name } = part.check;
      // A retry is of its last check, and the others only prepare for it.
      const asked = job.stage === 'retry' ? job.checks.slice(-1) : job.checks;
      if (!asked.some((check) => check.name === name)) continue;
      let run: CheckRun | undefined = part.run;
      if (!isFirst) {
        const done = await runPart(suite, job, part);
        hasBaseDependencies &&= done.hasBaseDependencies;
        run = done.runs.get(name);
      } else if (job.tree !== plan.submitted) run = await runLocked(suite, job, part);
      if (run) runs.set(name, run);
    }
    const select = job.select ?? NO_TESTS;
    return { job: { ...job, select, reason: job.reason ?? REASON }, runs, hasBaseDependencies };
  };
}

/**
 * A record may stand in for the base's stored run, since the engine confirms on the real base all
 * that is not green on both sides. It may not if it holds edits that never passed against this base.
 */
function recordAsBase({ change, known }: Suite, name: string): CheckRun | undefined {
  const own = known.get(name);
  const hidesEdit = change.snapshot.changes.some(
    (edit) =>
      isSameVersion(own?.listing.get(edit.path), edit.after) &&
      !own?.settled.includes(digestOf(edit)),
  );
  if (!own || hidesEdit) return undefined;
  return { ...own.run, result: { ...own.run.result, stage: 'baseline', cached: true } };
}

/** The base's results for these checks, as far as they are known without a run. */
async function loadBase(suite: Suite, checks: readonly Check[]): Promise<Map<string, CheckRun>> {
  const { plan } = suite.change;
  const names = new Set(checks.map(({ name }) => name));
  const stored = await suite.executor.cache.load({
    tree: plan.baseline,
    checks: withPrerequisites(plan.checks, names),
  });
  return new Map(
    [...names].flatMap((name) => {
      const run = stored?.get(name) ?? recordAsBase(suite, name);
      return run ? [[name, run]] : [];
    }),
  );
}

async function loadBaseOfParts(
  suite: Suite,
  parts: readonly RanPart[],
  checks: readonly Check[],
): Promise<Map<string, CheckRun> | undefined> {
  const { plan, trees } = suite.change;
  const [whole, inBase] = [await loadBase(suite, checks), await trees.list(plan.baseline)];
  const runs = new Map<string, CheckRun>();
  for (const part of parts.filter(({ check }) => checks.some(({ name }) => name === check.name))) {
    const run = whole.get(part.check.name);
    if (!run) return undefined;
    const isKept = (test: Test): boolean => isIn(part, test) && inBase.has(test.file ?? '');
    runs.set(part.check.name, part.files ? only(run, isKept) : run);
  }
  return runs;
}

/** The ids that differ in unedited files with no fewer tests than before, all passing. They hold a date, say. */
function findVarying({ change }: Suite, was: TestResult[], is: TestResult[]): string[] {
  const edited = new Set(change.snapshot.changes.map(({ path }) => path));
  const onlyIn = (own: TestResult[], other: TestResult[]): Map<string, TestResult[]> => {
    const shared = new Set(idsOf(other));
    return groupBy(
      own.filter(({ id }) => !shared.has(id)),
      ({ file = '' }) => file,
    );
  };
  const gone = onlyIn(was, is);
  return [...onlyIn(is, was)].flatMap(([file, fresh]) => {
    const both = [...fresh, ...(gone.get(file) ?? [])];
    const isRenamed = both.length <= 2 * fresh.length && both.every(hasPassed);
    return isRenamed && !edited.has(file) ? idsOf(both) : [];
  });
}

/** Leaves out what only a run of the base could confirm: its own skips, and names that vary. */
async function withoutOldNews(suite: Suite, part: RanPart): Promise<RanPart> {
  const { check, files, spared = [], run } = part;
  const base = files && (await loadBase(suite, [check])).get(check.name);
  if (!base) return part;
  const old = new Set([
    ...idsOf(reportedBy(run, isSkipped)).filter((id) => outcomeOf(base, id) === 'skipped'),
    ...findVarying(
      suite,
      reportedBy(base, (test) => isIn(part, test)),
      reportedBy(run),
    ),
  ]);
  return {
    ...part,
    spared: new Set([...spared, ...old]),
    run: only(run, ({ id }) => !old.has(id)),
  };
}

/** Examines the change as if these parts were all of its suite, with no canary and no proof. */
export async function examineParts(suite: Suite, ran: readonly RanPart[]): Promise<Evidence> {
  const parts = await Promise.all(ran.map((part) => withoutOldNews(suite, part)));
  const { change, executor } = suite;
  const { plan, rules, request, trees } = change;
  const inLocked = await trees.list(plan.locked);
  // Where only new test files ran, there are no tests of the base's to put back.
  const checks = parts.map(({ check, files }): Check =>
    files?.every((file) => !inLocked.has(file)) ? { ...check, tree: 'submitted' } : check,
  );
  const proof = { ...rules.file.proof, depth: 'none', require: undefined } as const;
  const evidence = await examine(
    {
      ...change,
      plan: { ...plan, checks },
      rules: { ...rules, file: { ...rules.file, canary: false, narrow: false, proof } },
      request: { ...request, proof: 'none' },
    },
    {
      ...executor,
      run: narrowRun(suite, parts),
      cache: {
        ...executor.cache,
        load: (job) => loadBaseOfParts(suite, parts, job.checks),
        save: () => Promise.resolve({}),
      },
    },
  );
  const stages = evidence.stages.map((stage) =>
    stage.name === 'canary' || stage.name === 'proof'
      ? skipped(stage.name, 'only the affected tests ran')
      : stage,
  );
  return { ...evidence, stages, unrun: { projects: [], steps: [] } };
}
