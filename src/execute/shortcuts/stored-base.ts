// The cache must never change a verdict. A stored baseline may come from a day when a service was
// down or a test was flaky, so it is used only where no other result of the base could matter.
import { RUNNERS } from '../../languages/table.js';
import { listSome } from '../../lib/text.js';
import { roundsOf } from '../../model/ledger.js';
import { seenIn } from '../../model/run-result.js';
import { idsOf, isSkipped, type TestResult } from '../../model/test-report.js';
import { obstaclesOf } from '../../verify/tests/cannot-run.js';
import type { Change } from '../change.js';
import type { SuiteRuns } from '../evidence.js';
import {
  type CheckRun,
  type Execute,
  failuresOf,
  foundNoTest,
  type JobResult,
  reportedBy,
  rewritesBeyond,
  withPrerequisites,
} from '../job.js';
import type { Surroundings } from '../obstacles.js';
import { selectTests } from '../selection.js';

/** Whether what the base does could excuse a failure of this run. */
function mayBeExcused(run: CheckRun, { check }: SuiteRuns, surroundings: Surroundings): boolean {
  if (foundNoTest(run)) return true;
  if (run.result.exit_code === 0) return failuresOf(run).length > 0;
  const obstacles = [...obstaclesOf(run, { check, surroundings }).values()];
  return check.preexisting === 'allow' || obstacles.every(Boolean);
}

/**
 * Whether both runs have the same tests, in as many rounds, and skip the same ones. The tests of files that the
 * change adds do not count, since no run of the base could have them.
 */
function hasSameTests(stored: CheckRun, locked: CheckRun, added: ReadonlySet<string>): boolean {
  const outline = (run: CheckRun): string =>
    reportedBy(run, ({ file = '' }) => !added.has(file))
      .map((test) => [test.id, ...roundsOf(test).map((outcome) => outcome === 'skipped')].join())
      .sort()
      .join('\n');
  return stored.observed.status === locked.observed.status && outline(stored) === outline(locked);
}

/** A test may have been skipped for a passing reason, so the base runs just those tests again. */
async function stillSkips(
  { job }: JobResult,
  name: string,
  stored: CheckRun,
  execute: Execute,
): Promise<boolean> {
  const ledger = seenIn(stored.observed);
  const runners = RUNNERS.filter((runner) => ledger?.runners.includes(runner.name));
  const isLasting = ({ id }: TestResult): boolean =>
    runners.some((runner) => runner.skippedOnlyByText?.test(id));
  const skipped = reportedBy(
    stored,
    (test) => roundsOf(test).includes('skipped') && !isLasting(test),
  );
  if (skipped.length === 0 || !ledger) return true;
  const select = selectTests(ledger, skipped);
  if (!select || !skipped.every(isSkipped)) return false;
  const checks = withPrerequisites(job.checks, new Set([name]));
  const reason = 'only the tests that its stored run skipped';
  const again = await execute({ ...job, checks, select, mayReuse: false, reason });
  const skippedAgain = new Set(idsOf(reportedBy(again.runs.get(name), isSkipped)));
  return skipped.every(({ id }: TestResult) => skippedAgain.has(id));
}

/** Why a new baseline might judge one check otherwise than its stored run does. */
function whyStale(
  runs: SuiteRuns,
  stored: CheckRun,
  added: ReadonlySet<string>,
  surroundings: Surroundings,
): string | undefined {
  const { check, locked, submitted } = runs;
  for (const run of locked ? [locked, submitted] : [submitted]) {
    // A base that was once seen to write a file is known to be able to, whatever it does today.
    const rewritten = rewritesBeyond(run, stored);
    if (rewritten.length > 0) return `"${check.name}" rewrote ${listSome(rewritten)}`;
    if (mayBeExcused(run, runs, surroundings)) return `"${check.name}" may fail on the base too`;
  }
  // A check that fails as submitted has failed, whatever the base did.
  if (!locked || !submitted.result.passed) return undefined;
  const isComparable = locked.result.passed || locked.observed.status === 'complete';
  return isComparable && !hasSameTests(stored, locked, added)
    ? `"${check.name}" now reports other tests or skips`
    : undefined;
}

/** Undefined if a stored baseline gives the verdict that a new one would. */
export async function whyNotReusable(
  { snapshot }: Change,
  stored: JobResult,
  suite: readonly SuiteRuns[],
  surroundings: Surroundings,
  execute: Execute,
): Promise<string | undefined> {
  const added = new Set(snapshot.changes.flatMap(({ path, before }) => (before ? [] : path)));
  const compared = suite.flatMap((runs) => {
    const onBase = stored.runs.get(runs.check.name);
    return onBase ? [{ runs, onBase }] : [];
  });
  for (const { runs, onBase } of compared) {
    const why = whyStale(runs, onBase, added, surroundings);
    if (why) return why;
  }
  for (const { runs, onBase } of compared) {
    const { check, locked, submitted } = runs;
    if (
      locked &&
      submitted.result.passed &&
      !(await stillSkips(stored, check.name, onBase, execute))
    )
      return `the base may no longer skip the same tests of "${check.name}"`;
  }
  return undefined;
}
