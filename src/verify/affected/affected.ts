// For a suite that is too long to wait for: runs the tests that a change can reach, the likeliest to
// fail first, until one does. A pass of these is never `verified`. Whatever they leave in doubt is
// settled by a whole run, which also renews the record that they are chosen by.
import { retryJob } from '../../execute/attempts.js';
import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  flakyIn,
  loadErrorsOf,
  reportedBy,
  selectTests,
} from '../../execute/job.js';
import type { Executor } from '../../execute/run.js';
import { counts } from '../../findings/finding.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasRun } from '../../model/test-report.js';
import { judgeStages } from '../conclude/findings.js';
import { examine } from '../examine.js';
import { suiteJob } from '../tests/compare.js';
import { failsAsBefore, learnFromParts, learnFromWhole } from './learn.js';
import { examineParts, type RanPart, runPart, type Suite } from './narrowed.js';
import { join, type Part } from './partial-runs.js';
import {
  editsSince,
  findLikeliest,
  findReach,
  isNewTest,
  reachesEverything,
  testFilesOf,
} from './reach.js';
import { joinReads, notesReads, type Reads, watchReads } from './reads.js';
import { type Known, Records } from './record.js';

/** Reads are recorded from this share of the budget on, so that a growing suite has them in time. */
const RECORDED_FROM = 0.5;

interface Order {
  readonly parts: readonly Part[];
  /** These parts only look for an early failure, since the whole suite is reached. */
  readonly precedesWhole: boolean;
  readonly newTests: readonly string[];
}

async function planParts({ change, known }: Suite, records: Records): Promise<Order> {
  const { plan, snapshot, trees } = change;
  const now = await trees.list(plan.submitted);
  const durationOf = (check: Part['check']): number => records.of(check)?.durationMs ?? 0;
  const [first, later, newTests]: [Part[], Part[], string[]] = [[], [], []];
  for (const check of plan.checks.toSorted((a, b) => durationOf(a) - durationOf(b))) {
    const own = known.get(check.name);
    const edits = own ? editsSince(own, now, snapshot.changes) : [];
    const isInDoubt = !own || edits.some((edit) => reachesEverything(edit, change));
    const near = own ? findReach(check, own, edits) : 'all';
    const tests = own && testFilesOf(check, own);
    const added = edits.filter(isNewTest).map(({ path }) => path);
    const reached = (near === 'all' ? [...(tests ?? []), ...added] : near).filter((it) =>
      now.has(it),
    );
    const likely = own && tests ? findLikeliest(own, edits, reached) : [];
    const rest = reached.filter((file) => !likely.includes(file));
    const isAll = isInDoubt || near === 'all';
    if (likely.length > 0 && !tests?.every((it) => likely.includes(it)))
      first.push({ check, files: likely });
    if (isAll) later.push({ check, files: undefined });
    else if (rest.length > 0) later.push({ check, files: rest });
    if (tests) newTests.push(...added.filter((file) => reached.includes(file)));
  }
  const precedesWhole = later.filter(({ files }) => !files).length === plan.checks.length;
  return { parts: precedesWhole ? first : [...first, ...later], precedesWhole, newTests };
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
  for (const { check, files } of parts) {
    const run = (await runPart(suite, job, { check, files })).runs.get(check.name);
    // A new test file is offered to each check that may be the one to run it.
    const hadTests = reportedBy(
      known.get(check.name)?.run,
      ({ file = '' }) => !!files?.includes(file),
    );
    if (!run || (files && run.result.passed && reportedBy(run).length + hadTests.length === 0))
      continue;
    const earlier = files && ran.get(check.name);
    const part = earlier
      ? { check, files: [...(earlier.files ?? []), ...files], run: join(earlier.run, run) }
      : { check, files, run };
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
  const countRun = (run: CheckRun | undefined, except: readonly string[] = []): number =>
    reportedBy(run, (test) => hasRun(test) && !except.includes(test.file ?? '')).length;
  const left = change.plan.checks.map(({ name }) => {
    const part = parts.find(({ check }) => check.name === name);
    const tests = part && !part.files ? 0 : countRun(known.get(name)?.run, part?.files);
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
  const suite = { change, known, executor: recording(change, executor, reads) };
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
  await learnFromParts({ change, evidence, records, reads }, ran);
  return { ...evidence, affected: countLeftOut(suite, ran, !!failed) };
}

/** Gathers in `reads` what the checks read when they run on the change as submitted. */
function recording(
  { plan }: Change,
  executor: Executor,
  reads: Map<string, Reads | undefined>,
): Executor {
  const add = (name: string, own: Reads | undefined): void => {
    const earlier = reads.has(name) ? reads.get(name) : own;
    reads.set(name, earlier && own && joinReads(earlier, own));
  };
  const run: Executor['run'] = (job) => {
    const isOfChange =
      job.tree === plan.submitted && (job.stage === 'locked' || job.stage === 'submitted');
    if (!isOfChange || job.keepGoing || job.attempt) return executor.run(job);
    return executor.run({
      ...job,
      watchReads: watchReads(job.checks, executor.workspace.scratch, add),
    });
  };
  return { ...executor, run };
}

/** Examines a change as its request's `scope` asks. */
export async function examineInScope(change: Change, executor: Executor): Promise<Evidence> {
  const { request, rules, plan } = change;
  const { source, differ } = executor.installs.facts;
  // A set-up reads files that no check does, and may build the project from them.
  if (!request.scope || request.shards || source === 'setup') return examine(change, executor);
  const records = new Records(change, executor);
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
  const evidence = await examine(
    change,
    isRecorded ? recording(change, executor, reads) : executor,
  );
  if (!evidence.hasOwnRules) await learnFromWhole({ change, evidence, records, reads });
  return evidence;
}
