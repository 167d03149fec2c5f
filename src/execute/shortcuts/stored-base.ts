// A shortcut that answers for the base with an earlier run of it. It assumes only that a test which
// passed there, and passes with the change, would pass on the base today. All else runs again.
import { hasTrait } from '../../findings/catalogue.js';
import { RUNNERS } from '../../languages/table.js';
import { digestOf } from '../../lib/digest.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, idsOf, isSkipped, type TestResult } from '../../model/test-report.js';
import { type RecordedTest, repeatsOf, testsOf } from '../../model/test-results.js';
import { retryJob } from '../attempts.js';
import type { Change } from '../change.js';
import { sidesOf, type SuiteRuns } from '../evidence.js';
import {
  type CheckRun,
  endsAlike,
  failuresOf,
  hitLimit,
  isFirstWholeRun,
  type JobResult,
  loadErrorsOf,
  NO_TESTS,
  outcomeOf,
  type Run,
  selectTests,
  withPrerequisites,
} from '../job.js';
import type { Executor } from '../run.js';
import type { RunCache } from './run-cache.js';
import type { Shortcut } from './settle.js';

/** What must run again on the base: some of a check's tests, or all of the check. */
type Question = readonly RecordedTest[] | 'whole';

const alwaysPassed = (test: RecordedTest | undefined): boolean =>
  test !== undefined && repeatsOf(test).every((outcome) => outcome === 'passed');

/** The stored tests that are not green on every side. */
export function findQuestion(
  { snapshot }: Change,
  { locked, submitted }: SuiteRuns,
  stored: CheckRun,
): Question {
  const runs = locked ? [locked, submitted] : [submitted];
  const isUntold = (run: CheckRun): boolean =>
    run.rewritten.length > 0 ||
    hitLimit(run) ||
    (!run.result.passed && failuresOf(run).length === 0);
  if (runs.some(isUntold)) return 'whole';
  const [was, is] = [seenIn(stored.observed), seenIn((locked ?? submitted).observed)];
  if (!was) return is ? 'whole' : [];
  const added = new Set(snapshot.changes.flatMap(({ path, before }) => (before ? [] : path)));
  const isNews = ({ id, file = '' }: TestResult): boolean => !was.tests.has(id) && !added.has(file);
  if (locked && testsOf(is, isNews).length > 0) return 'whole';

  const runners = RUNNERS.filter(({ name }) => was.runners.includes(name));
  const leftOut = new Set(idsOf(submitted.leftOut?.tests ?? []));
  const question = testsOf(was, (test) => {
    if (leftOut.has(test.id)) return false;
    const now = is?.tests.get(test.id);
    if (outcomeOf(submitted, test.id) === 'failed') return true;
    if (alwaysPassed(test))
      return !alwaysPassed(now) || repeatsOf(test).length !== repeatsOf(now ?? test).length;
    const isLasting = runners.some(({ skippedOnlyByText }) => skippedOnlyByText?.test(test.id));
    return !(isLasting && isSkipped(test) && now && isSkipped(now));
  });
  const files = new Set([...added, ...question.map(({ file }) => file)]);
  return runs.flatMap(loadErrorsOf).every(({ file }) => files.has(file)) ? question : 'whole';
}

/** A test that fails only among the others may do so on the base too, which no short run can show. */
async function failAlone(
  { plan }: Change,
  each: SuiteRuns,
  stored: CheckRun,
  run: Run,
): Promise<boolean> {
  for (const side of sidesOf(each)) {
    const first = each[side];
    const results = seenIn(first?.observed);
    const failed = testsOf(
      results,
      (test) => hasFailed(test) && outcomeOf(stored, test.id) !== 'failed',
    );
    const broken = failed.filter(({ id }) => outcomeOf(stored, id) !== 'absent');
    if (!first || !results || broken.length === 0) continue;
    const select = selectTests(results, failed);
    // A retry has usually run this very job.
    const alone = select && (await run({ ...retryJob(plan, each.check, side, first), select }));
    const again = alone?.runs.get(each.check.name);
    if (!broken.every(({ id }) => outcomeOf(again, id) === 'failed')) return false;
  }
  return true;
}

/** Runs the tests in question on the base, and says how that differs from the stored run. */
async function confirm(
  change: Change,
  { job, runs }: JobResult,
  suite: readonly SuiteRuns[],
  run: Run,
): Promise<string | undefined> {
  for (const each of suite) {
    const { name } = each.check;
    const stored = runs.get(name);
    const question = stored ? findQuestion(change, each, stored) : [];
    if (!stored || question.length === 0) continue;
    const results = seenIn(stored.observed);
    const select = question !== 'whole' && results && selectTests(results, question);
    if (!select && (results || !stored.result.passed)) return `all of "${name}" is in question`;
    if (!(await failAlone(change, each, stored, run))) return `a test of "${name}" passes alone`;
    // The checks before it only build what it needs, so none of their tests is selected.
    const again = await run({
      ...job,
      checks: withPrerequisites(job.checks, new Set([name])),
      select: select || NO_TESTS,
      narrowed: new Set([...runs].flatMap(([it, { observed }]) => (seenIn(observed) ? it : []))),
      reason: 'only to confirm its stored run',
    });
    const today = again.runs.get(name);
    const agrees =
      question === 'whole'
        ? today?.result.passed === true && today.rewritten.length === 0
        : question.every((test) => endsAlike(test, today));
    if (!agrees) return `"${name}" ends otherwise on the base today`;
  }
  return undefined;
}

export function storedBase(change: Change, { installs, cache }: Executor): Shortcut {
  const { differ, source } = installs.facts;
  const loaded = new Map<string, ReturnType<RunCache['load']>>();
  let answered: JobResult | undefined;
  return {
    appliesTo: (job) => job.stage === 'baseline' && isFirstWholeRun(job),
    async answer(job) {
      // A run that is stored while this verification goes on is no earlier run.
      const key = digestOf(job.checks.map(({ name }) => name));
      if (!loaded.has(key)) loaded.set(key, cache.load(job));
      const runs = await loaded.get(key);
      answered = runs && { job, runs, hasBaseDependencies: !differ || source === 'setup' };
      return answered ?? cache.whyMissing(job);
    },
    async whyNot({ suite }, found, run) {
      const excuse = found.find(({ code }) => hasTrait(code, 'excuse'));
      const why = excuse
        ? `"${excuse.check ?? ''}" may fail on the base too`
        : answered && (await confirm(change, answered, suite, run));
      return why && `the stored run was not used, since ${why}`;
    },
  };
}
