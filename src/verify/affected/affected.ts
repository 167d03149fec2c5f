// For a suite that is too long to wait for: runs the tests that a change can reach, the likeliest to
// fail first, until one does. A pass of these is never `verified`. Whatever they leave in doubt is
// settled by a whole run, which also renews the record that they are chosen by.
import type { Check } from '../../config/schema.js';
import { retryJob } from '../../execute/attempts.js';
import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  flakyIn,
  loadErrorsOf,
  outcomeOf,
  reportedBy,
  selectTests,
  withPrerequisites,
} from '../../execute/job.js';
import type { Executor } from '../../execute/run.js';
import { counts } from '../../findings/finding.js';
import { isolateFiles } from '../../languages/table.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasRun, type TestResult } from '../../model/test-report.js';
import { judgeStages } from '../conclude/findings.js';
import { examine } from '../examine.js';
import { suiteJob } from '../tests/compare.js';
import { findReached } from './functions.js';
import { failsAsBefore, learnFromParts, learnFromWhole } from './learn.js';
import { findLikeliest } from './likeliest.js';
import { examineParts, type RanPart, runFairly, runPart, type Suite } from './narrowed.js';
import { findImportedModules } from './new-modules.js';
import { isIn, join, type Part } from './partial-runs.js';
import { editsSince, isNewTest, reachesEverything, testFilesOf } from './reach.js';
import { joinReads, notesReads, type Reads, watchReads } from './reads.js';
import { type Known, Records } from './record.js';

/** Reads are recorded from this share of the budget on, so that a growing suite has them in time. */
const RECORDED_FROM = 0.5;
/** Tests that take less than this share of the budget run in one part. */
const ONE_PART_BELOW = 0.5;

interface Order {
  readonly parts: readonly Part[];
  /** These parts only look for an early failure, since the whole suite is reached. */
  readonly precedesWhole: boolean;
  readonly newTests: readonly string[];
}

/** One check's share of the order. Its `later` part is all that the `first` leaves. */
interface Share {
  readonly first: Part | undefined;
  readonly later: Part | undefined;
  readonly reach: 'some' | 'all' | 'in doubt';
  readonly newTests: readonly string[];
}

async function planCheck(
  { change, known }: Suite,
  check: Check,
  durationMs: number,
): Promise<Share> {
  const [own, whole] = [known.get(check.name), { check, files: undefined }];
  if (!own) return { first: undefined, later: whole, reach: 'in doubt', newTests: [] };
  const now = await change.trees.list(change.plan.submitted);
  const edits = editsSince(own, now, change.snapshot.changes);
  const imported = await findImportedModules(change, own, edits);
  const isInDoubt = edits.some((edit) => !imported.has(edit) && reachesEverything(edit, change));
  const { files: near, ...cut } = await findReached(change, check, own, edits);
  const tests = testFilesOf(check, own);
  const added = tests ? edits.filter(isNewTest).map(({ path }) => path) : [];
  const files = near === 'all' ? new Set([...(tests ?? []), ...added]) : near;
  const reached = [...files].filter((file) => now.has(file));
  // Each part costs a start of the runner, which a few tests are not worth.
  const countIn = (part: Omit<Part, 'check'>): number =>
    reportedBy(own.run, (test) => isIn(part, test)).length;
  const share = countIn({ ...cut, files: reached }) / countIn({ files: undefined });
  const budgetMs = change.rules.file.hooks.budget_secs * 1000;
  const isBrief = !isInDoubt && share * durationMs < budgetMs * ONE_PART_BELOW;
  const likely = !tests ? [] : isBrief ? reached : await findLikeliest(change, own, edits, reached);
  const rest = reached.filter((file) => !likely.includes(file));
  const reach = isInDoubt ? 'in doubt' : near === 'all' ? 'all' : 'some';
  const isSplit =
    likely.length > 0 && (reach === 'some' || tests?.some((it) => !likely.includes(it)));
  // What failed outside any test may not fail in a part.
  const runsWhole = isInDoubt || (reach === 'all' && (!isSplit || own.red === 'all'));
  return {
    first: isSplit ? { ...cut, check, files: likely } : undefined,
    later: runsWhole ? whole : rest.length > 0 ? { ...cut, check, files: rest } : undefined,
    reach,
    newTests: added.filter((file) => reached.includes(file)),
  };
}

/** With the base's run stored and no test to put back, a whole run costs little more than its tests. */
async function isWholeCheap({ change: { plan }, executor }: Suite): Promise<boolean> {
  const checks = withPrerequisites(plan.checks, plan.testChecks);
  if (plan.locked !== plan.submitted) return false;
  return checks.length === 0 || !!(await executor.cache.load({ tree: plan.baseline, checks }));
}

async function planParts(suite: Suite, records: Records): Promise<Order> {
  const durationOf = (check: Check): number => records.of(check)?.durationMs ?? 0;
  const shares: Share[] = [];
  for (const check of suite.change.plan.checks.toSorted((a, b) => durationOf(a) - durationOf(b)))
    shares.push(await planCheck(suite, check, durationOf(check)));
  const precedesWhole =
    shares.every(({ reach }) => reach !== 'some') &&
    (shares.some(({ reach }) => reach === 'in doubt') ||
      shares.every(({ first }) => !first) ||
      (await isWholeCheap(suite)));
  const first = shares.flatMap((share) => share.first ?? []);
  const later = precedesWhole ? [] : shares.flatMap((share) => share.later ?? []);
  return {
    parts: [...first, ...later],
    precedesWhole,
    newTests: shares.flatMap((it) => it.newTests),
  };
}

/** Runs the parts in turn, until one fails in a way that the base did not. That one is `failed`. */
async function runInTurn(
  suite: Suite,
  parts: readonly Part[],
): Promise<{ ran: RanPart[]; failed?: RanPart }> {
  const { change, known } = suite;
  const { plan } = change;
  const job = suiteJob(change, plan.locked === plan.submitted ? 'locked' : 'submitted');
  const ran = new Map<string, RanPart>();
  const inOrder = (): RanPart[] => plan.checks.flatMap(({ name }) => ran.get(name) ?? []);
  for (const planned of parts) {
    const { check } = planned;
    const earlier = planned.files && ran.get(check.name);
    if (earlier && planned.files.every((file) => earlier.files?.includes(file))) continue;
    const asked = { ...planned, spared: (earlier ?? planned).spared };
    let done = await runFairly(suite, job, asked);
    // Where files share a process, one may not load without another, which declares a type, say.
    const sharesProcess = asked.files && done && !isolateFiles(done.run.result.runners);
    if (sharesProcess && !asked.loadsAll && loadErrorsOf(done?.run).length > 0) {
      // Such a start costs so much that the check's later parts join this one.
      const rest = parts.slice(parts.indexOf(planned)).filter((it) => it.check === check);
      const files = rest.flatMap((it) => it.files ?? []);
      done = await runFairly(suite, job, { ...asked, files, loadsAll: true });
    }
    if (!done) continue;
    const { files, run } = done;
    // A new test file is offered to each check that may be the one to run it.
    const hadTests = reportedBy(known.get(check.name)?.run, (test) => isIn({ files }, test));
    if (files && run.result.passed && reportedBy(run).length + hadTests.length === 0) continue;
    const part = earlier
      ? {
          ...done,
          files: [...(earlier.files ?? []), ...(files ?? [])],
          run: join(earlier.run, run),
        }
      : done;
    ran.set(check.name, part);
    if (!failsAsBefore(run, known.get(check.name)?.redOnBase))
      return { ran: inOrder(), failed: part };
  }
  return { ran: inOrder() };
}

/** A part may fail only for want of what was left out: a build, another test file, or coverage. */
async function failsInFullSetting(suite: Suite, part: RanPart): Promise<boolean> {
  const { plan } = suite.change;
  const { check, files, run } = part;
  const [results, failures] = [seenIn(run.observed), failuresOf(run)];
  if (files && failures.length === 0 && reportedBy(run).length > 0) return false;
  if (!files && plan.checks[0] === check) return true;
  // Where files share a process, nothing shows that a new test ever passes without the others.
  const before = suite.known.get(check.name)?.run;
  const isNew = ({ id }: TestResult): boolean => !before || outcomeOf(before, id) === 'absent';
  const mayNeedOthers = files && !isolateFiles(run.result.runners) && failures.length > 0;
  if (mayNeedOthers && failures.every(isNew)) return false;
  // The engine's own retry is this very job, so it is not run twice.
  const byName = results && loadErrorsOf(run).length === 0 && failures.length > 0;
  const select = (byName && selectTests(results, reportedBy(run, hasFailed))) || undefined;
  const side = plan.locked === plan.submitted ? 'locked' : 'submitted';
  const job = { ...retryJob(plan, check, side, run), ...(select && { select }) };
  const again = (await runPart(suite, job, part)).runs.get(check.name);
  return !!again && !failsAsBefore(again, suite.known.get(check.name)?.redOnBase);
}

/** Whether what was found would be found by a whole run too. The base must fail no more than it did in one. */
function stands({ change, known }: Suite, evidence: Evidence, hasStopped: boolean): boolean {
  const found = judgeStages(change, evidence).filter(counts);
  if (evidence.reportedTests?.length) return false;
  if (found.length === 0) return !hasStopped;
  return byCheck(evidence).every(({ check, locked, submitted, baseline }) => {
    const own = found.filter((each) => each.check === check.name);
    const isFlaky = [locked, submitted].flatMap(flakyIn).length > 0;
    const isBaseAsBefore =
      baseline && failsAsBefore(baseline.run, known.get(check.name)?.redOnBase);
    const isSure = own.every(({ verdict, isObjection }) => verdict === 'failed' || isObjection);
    return own.length === 0 || (isSure && !isFlaky && isBaseAsBefore);
  });
}

function countLeftOut(
  { change, known }: Suite,
  parts: readonly RanPart[],
  hasStopped: boolean,
): NonNullable<Evidence['affected']> {
  const countRun = (run: CheckRun | undefined, except?: Part): number =>
    reportedBy(run, (test) => hasRun(test) && !(except && isIn(except, test))).length;
  const left = change.plan.checks.map(({ name }) => {
    const part = parts.find(({ check }) => check.name === name);
    const tests = countRun(known.get(name)?.run, part);
    return { name, tests, isUnnamed: !part && tests === 0 };
  });
  return {
    ran: parts.reduce((sum, { run }) => sum + countRun(run), 0),
    notRun: left.reduce((sum, { tests }) => sum + tests, 0),
    checksRun: parts.length,
    otherChecks: left.flatMap(({ name, isUnnamed }) => (isUnnamed ? name : [])),
    hasStopped,
  };
}

/** Undefined if the whole suite must run. */
async function examineAffected(
  change: Change,
  executor: Executor,
  records: Records,
): Promise<Evidence | undefined> {
  const known = new Map<string, Known>();
  for (const check of change.plan.checks) {
    const own = await records.known(check);
    if (own) known.set(check.name, own);
  }
  const reads = new Map<string, Reads | undefined>();
  const suite = { change, known, executor: recording(executor, reads) };
  const { parts, precedesWhole, newTests } = await planParts(suite, records);
  const { ran, failed } = await runInTurn(suite, parts);
  const isReported = (test: string): boolean =>
    ran.some(({ run }) => reportedBy(run, (it) => it.file === test && hasRun(it)).length > 0);
  if (
    failed
      ? !(await failsInFullSetting(suite, failed))
      : precedesWhole || !newTests.every(isReported)
  )
    return undefined;
  const evidence = await examineParts(suite, ran);
  if (!stands(suite, evidence, !!failed)) return undefined;
  await learnFromParts({ change, evidence, records, reads }, ran, !!failed);
  return { ...evidence, affected: countLeftOut(suite, ran, !!failed) };
}

/** Gathers in `reads` what the checks read on the change, with its own tests and with the base's. */
function recording(executor: Executor, reads: Map<string, Reads | undefined>): Executor {
  const add = (name: string, own: Reads | undefined): void => {
    const earlier = reads.has(name) ? reads.get(name) : own;
    reads.set(name, earlier && own && joinReads(earlier, own));
  };
  const run: Executor['run'] = (job) => {
    const isOfChange = job.stage === 'locked' || job.stage === 'submitted';
    if (!isOfChange || job.keepGoing || job.attempt) return executor.run(job);
    return executor.run({
      ...job,
      watchReads: watchReads(job.checks, executor.workspace, add),
    });
  };
  return { ...executor, run };
}

/** Examines a change as its request's `scope` asks. */
export async function examineInScope(change: Change, executor: Executor): Promise<Evidence> {
  const { request, rules, plan } = change;
  const { source, differ, embedsProject } = executor.installs.facts;
  // A set-up reads files that no check does, and may build the project from them.
  const isBuiltApart = source === 'setup' || embedsProject;
  if (!request.scope || request.shards || isBuiltApart) return examine(change, executor);
  const records = new Records(
    change,
    executor,
    await executor.workspace.store.treeOf(plan.baseline),
  );
  const budgetMs = rules.file.hooks.budget_secs * 1000;
  const totalMs = plan.checks.reduce(
    (sum, check) => sum + (records.of(check)?.durationMs ?? Infinity),
    0,
  );
  const isRecorded = totalMs > budgetMs * RECORDED_FROM && notesReads(executor.workspace.scratch);
  const isTooLong = totalMs > budgetMs && totalMs < Infinity;
  // An acceptance is of what a whole run found.
  const mayNarrow = request.scope === 'affected' && !differ && request.acceptances.length === 0;
  const partial =
    mayNarrow && isTooLong && isRecorded && (await examineAffected(change, executor, records));
  if (partial) return partial;

  const reads = new Map<string, Reads | undefined>();
  const evidence = await examine(change, isRecorded ? recording(executor, reads) : executor);
  if (!evidence.hasOwnRules) await learnFromWhole({ change, evidence, records, reads });
  return evidence;
}
