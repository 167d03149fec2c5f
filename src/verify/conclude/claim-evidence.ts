import { type ClaimEvidence, isInCompiledSource } from '../../claim/status.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Evidence,
  lostInSubmitted,
} from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  loadErrorsOf,
  outcomeOf,
  reportedBy,
} from '../../execute/job.js';
import { hasTrait } from '../../findings/catalogue.js';
import type { Finding } from '../../findings/finding.js';
import type { Review, Verdict } from '../../model/receipt.js';
import { distinctIds, hasFailed, hasPassed, hasRun, idsOf } from '../../model/test-report.js';
import { changesSource } from './edits.js';
import { onlyBaseObjects } from './review.js';
import { notRun } from './summary.js';

/** A red test that was skipped, or that was red before the change and is dropped or renamed away. */
function dodgesRedTest(evidence: CheckEvidence): boolean {
  const { locked, submitted, baseline } = evidence;
  const isSkipped = (id: string): boolean => outcomeOf(submitted, id) === 'skipped';
  const wasRed = (id: string): boolean => outcomeOf(baseline?.run, id) === 'failed';
  const lost = idsOf(lostInSubmitted(evidence).filter(hasFailed));
  if (lost.some((id) => isSkipped(id) || wasRed(id))) return true;
  if (idsOf(reportedBy(baseline?.run, hasFailed)).some(isSkipped)) return true;
  // With the base's tests in place, only the source can have stopped them from running.
  const { gone = [], skipped = [] } = baseline?.inLocked ?? {};
  const stopped = [...gone.filter(hasFailed), ...skipped, ...(baseline?.unexplained ?? [])];
  return locked?.result.passed === true && stopped.length > 0;
}

function looksIntended(all: readonly CheckEvidence[], findings: readonly Finding[]): boolean {
  const isRigged = findings.some(({ code }) => code === 'protected_rewritten');
  return !isRigged && onlyBaseObjects(findings) && !all.some(dodgesRedTest);
}

function countsOf(runs: readonly CheckRun[]): ClaimEvidence['counts'] {
  const each = runs.filter(({ result }) => result.runners.length > 0).map((run) => reportedBy(run));
  return [...each, ...(each.length > 1 ? [each.flat()] : [])].flatMap((tests) => {
    const passed = tests.filter(hasPassed).length;
    return [tests.length, tests.filter(hasRun).length].map((total) => ({ passed, total }));
  });
}

/** What was found in the evidence, with the review as it stands after proof. */
export interface Conclusion {
  readonly judged: Change;
  readonly evidence: Evidence;
  readonly review: Review | null;
  readonly findings: readonly Finding[];
  readonly secrets: readonly string[];
}

/** What the claim is held against. */
export function claimEvidence(change: Change, trial: Conclusion, verdict: Verdict): ClaimEvidence {
  const { evidence, findings, review } = trial;
  const all = byCheck(evidence);
  const accepted = review?.accepted === true;
  const checksWith = (isWanted: (finding: Finding) => boolean): Set<string | undefined> =>
    new Set(findings.filter(isWanted).map(({ check }) => check));
  const failed = checksWith((finding) => finding.verdict === 'failed');
  const tolerant = checksWith(({ code }) => code === 'tolerated_failures');
  const failing = all.flatMap((each) => [
    ...(tolerant.has(each.check.name) && verdict === 'verified' ? [] : failuresOf(each.submitted)),
    ...(verdict === 'verified' || accepted ? [] : [...failuresOf(each.locked), ...notRun(each)]),
  ]);
  const failedInspections = evidence.inspections
    .filter((each) => each.findings.some((finding) => finding.verdict === 'failed'))
    .map(({ result }) => ({
      name: result.name,
      command: result.command,
      hasTests: false,
      missesExpectation: true,
    }));
  return {
    verdict,
    looksIntended: !accepted && failedInspections.length === 0 && looksIntended(all, findings),
    changesSource: changesSource(change),
    failingChecks: all
      .filter(({ check }) => failed.has(check.name))
      .map(({ check, submitted, baseline }) => ({
        name: check.name,
        command: check.run,
        hasTests:
          change.plan.testChecks.has(check.name) ||
          [submitted, baseline?.run].some((run) => run?.result.runners.length),
        missesExpectation: findings
          .filter((finding) => finding.check === check.name && finding.verdict === 'failed')
          .every(({ code }) => hasTrait(code, 'missed-expectation')),
      }))
      .concat(failedInspections),
    failsToCompile: all
      .flatMap(({ submitted }) => loadErrorsOf(submitted))
      .some(({ file, message }) => isInCompiledSource(file ?? message ?? '')),
    failingTests: distinctIds(failing),
    passingTests: all.flatMap(({ submitted }) => idsOf(reportedBy(submitted, hasPassed))),
    knownTests: all
      .flatMap(({ locked, submitted }) => [...reportedBy(locked), ...reportedBy(submitted)])
      .map(({ id, file = '' }) => `${file} ${id}`),
    brokenTests: distinctIds(
      all.flatMap(({ baseline }) => (baseline?.inLocked ?? baseline?.inSubmitted)?.broken ?? []),
    ),
    mayFailOnBase: all.some(
      ({ check, baseline }) => failed.has(check.name) && baseline?.run.result.passed !== true,
    ),
    counts: countsOf(all.map(({ submitted }) => submitted)),
  };
}
