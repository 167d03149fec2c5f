// Nobody wrote a found command, so it may be the wrong one, or run on the wrong runtime. Where it fails
// on the base too, the change is blamed only for what it adds to that.
import type { Change } from '../../execute/change.js';
import type { CheckEvidence } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, hitLimit, reportedBy } from '../../execute/job.js';
import { replayOf } from '../../execute/replayed.js';
import { nearnessTo } from '../../files/tests.js';
import { type Finding, finding } from '../../findings/finding.js';
import { showsError } from '../../languages/dependencies.js';
import type { Comparison } from '../../model/comparison.js';
import { hasFailed, hasPassed, hasRun, idsOf, type TestResult } from '../../model/test-report.js';
import { sourceChanges } from '../change/edited.js';

const BLAMING = ['check_failed', 'failure_ignored', 'check_timed_out', 'check_out_of_memory'];

const failsAtAssertion = ({ message = '' }: TestResult): boolean =>
  /assert|\b(expect|want\b)/i.test(message) && !showsError(message, 'missingCode');

/** Whether the change set out to fix a red test of the code that it edits, and turned nothing green. */
function leavesTestRed(change: Change, run: CheckRun, comparison: Comparison | undefined): boolean {
  // A commit of history has landed, so a test that is red before and after it is red only here.
  if (!comparison || replayOf(change.request)) return false;
  if (comparison.fixed.length > 0 || comparison.appeared.some(hasPassed)) return false;
  const nearness = nearnessTo({ sources: sourceChanges(change).map(({ path }) => path) });
  return reportedBy(run, hasFailed).some(
    (test) => failsAtAssertion(test) && nearness(test.file ?? test.id) > 0,
  );
}

function failsLikeBase(
  change: Change,
  { baseline }: CheckEvidence,
  run: CheckRun,
  comparison: Comparison | undefined,
): boolean {
  if (baseline?.run.result.passed !== run.result.passed || comparison?.broken.length) return false;
  if (baseline.isInconclusive) return true;
  const onBase = baseline.run;
  const ranTests = (each: CheckRun): boolean => reportedBy(each, hasRun).length > 0;
  if ((hitLimit(run) && !hitLimit(onBase)) || (ranTests(onBase) && !ranTests(run))) return false;
  const old = failuresOf(onBase);
  const ids = new Set(idsOf([...old, ...(comparison?.stillFailing ?? [])]));
  const messages = new Set(old.flatMap(({ message }) => message ?? []));
  const nothingPassed = reportedBy(onBase, hasPassed).length === 0;
  const isOld = (test: TestResult): boolean =>
    ids.has(test.id) ||
    (!failsAtAssertion(test) && (nothingPassed || messages.has(test.message ?? '')));
  return failuresOf(run).every(isOld) && !leavesTestRed(change, run, comparison);
}

/** Turns the failures of one check into doubt. Objections stay where the base's tests fail in more. */
export function doubtIfFound(
  change: Change,
  evidence: CheckEvidence,
  findings: readonly Finding[],
): readonly Finding[] {
  const { check, locked, submitted, baseline } = evidence;
  const isBlame = ({ code, isObjection }: Finding): boolean =>
    BLAMING.includes(code) &&
    (!isObjection || (!!locked && failsLikeBase(change, evidence, locked, baseline?.inLocked)));
  const isInDoubt =
    change.rules.origin?.origin === 'found' &&
    findings.some((found) => !found.isObjection && isBlame(found)) &&
    failsLikeBase(change, evidence, submitted, baseline?.inSubmitted);
  if (!isInDoubt) return findings;
  const facts = { check: check.name, tests: idsOf(failuresOf(submitted)) };
  return [
    ...findings.filter((found) => !isBlame(found)),
    finding('found_check_fails', { ...facts, timedOut: submitted.result.timed_out }),
  ];
}
