// A shortcut that answers for the base with an earlier run of it. It assumes only that a test which
// passed there, and passes with the change, would pass on the base today. All else runs again.
import { RUNNERS } from '../../languages/table.js';
import { type LedgerEntry, roundsOf, testsOf } from '../../model/ledger.js';
import { seenIn } from '../../model/run-result.js';
import { isSkipped, type TestResult } from '../../model/test-report.js';
import type { Change } from '../change.js';
import type { SuiteRuns } from '../evidence.js';
import {
  type CheckRun,
  failuresOf,
  hitLimit,
  isFirstWholeRun,
  type JobResult,
  NO_TESTS,
  outcomeOf,
  type Run,
  selectTests,
  withPrerequisites,
} from '../job.js';
import type { Tools } from '../tools.js';
import { openRunCache } from './run-cache.js';
import type { Shortcut } from './settle.js';

/** What must run again on the base: some of a check's tests, or all of the check. */
type Question = readonly LedgerEntry[] | 'whole';

const alwaysPassed = (test: LedgerEntry | undefined): boolean =>
  test !== undefined && roundsOf(test).every((outcome) => outcome === 'passed');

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
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const isNews = ({ id, file = '' }: TestResult): boolean =>
    !was.tests.has(id) && !changed.has(file);
  if (locked && testsOf(is, isNews).length > 0) return 'whole';

  const runners = RUNNERS.filter(({ name }) => was.runners.includes(name));
  return testsOf(was, (test) => {
    const now = is?.tests.get(test.id);
    if (outcomeOf(submitted, test.id) === 'failed') return true;
    if (alwaysPassed(test))
      return !alwaysPassed(now) || roundsOf(test).length !== roundsOf(now ?? test).length;
    const isLasting = runners.some(({ skippedOnlyByText }) => skippedOnlyByText?.test(test.id));
    return !(isLasting && isSkipped(test) && now && isSkipped(now));
  });
}

function endsAlike(test: LedgerEntry, again: CheckRun | undefined): boolean {
  const now = seenIn(again?.observed)?.tests.get(test.id);
  return (
    now?.message === test.message &&
    now !== undefined &&
    roundsOf(now).join() === roundsOf(test).join()
  );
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
    const ledger = seenIn(stored.observed);
    const select = question !== 'whole' && ledger && selectTests(ledger, question);
    if (!select && (ledger || !stored.result.passed)) return `all of "${name}" is in question`;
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

export function storedBase(change: Change, tools: Tools): Shortcut {
  const { differ, source } = tools.installs.facts;
  const hasOtherDependencies = differ && source !== 'setup';
  let answered: JobResult | undefined;
  return {
    appliesTo: (job) => job.stage === 'baseline' && isFirstWholeRun(job),
    async answer(job) {
      const runs = await (await openRunCache(change, tools, job)).load();
      answered = runs && {
        job,
        runs,
        hasBaseDependencies: !hasOtherDependencies,
        hasOtherDependencies,
      };
      return answered;
    },
    async whyNot({ suite }, _, run) {
      const why = answered && (await confirm(change, answered, suite, run));
      return why && `the stored run was not used, since ${why}`;
    },
  };
}
