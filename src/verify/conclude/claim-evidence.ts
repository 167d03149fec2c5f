import { type ClaimEvidence, isInCompiledSource } from '../../claim/status.js';
import type { Change } from '../../execute/change.js';
import { byCheck, type CheckEvidence, type Evidence } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, loadErrorsOf, reportedBy } from '../../execute/job.js';
import { hasTrait } from '../../findings/catalogue.js';
import type { Finding } from '../../findings/finding.js';
import type { Review, Verdict } from '../../model/receipt.js';
import { distinctIds, hasPassed, hasRun, idsOf } from '../../model/test-report.js';
import { sourceChanges } from '../change/edited.js';
import { failsAlikeBeforeTests } from '../tests/broken-set-up.js';
import { onlyBaseObjects } from './review.js';
import { notRun } from './summary.js';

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
  const isBrokenOnBase = ({ check, locked, submitted, baseline }: CheckEvidence): boolean =>
    (change.plan.testChecks.has(check.name) || submitted.result.runners.length > 0) &&
    !check.exit_code_only &&
    reportedBy(submitted, hasRun).length === 0 &&
    failsAlikeBeforeTests(locked ?? submitted, baseline?.run);
  const broken = new Set(all.filter(isBrokenOnBase).map(({ check }) => check.name));
  return {
    verdict,
    hasBrokenSetUp: findings.every(
      ({ verdict, code, check = '' }) =>
        verdict !== 'failed' || (code === 'check_failed' && broken.has(check)),
    ),
    looksIntended:
      !accepted &&
      !!review?.kind &&
      review.kind !== 'hidden' &&
      failedInspections.length === 0 &&
      onlyBaseObjects(findings),
    changesSource: sourceChanges(change).length > 0,
    failingChecks: all
      .filter(({ check }) => failed.has(check.name))
      .map(({ check, submitted, baseline }) => ({
        name: check.name,
        // Stored evidence holds a masked command.
        command: trial.judged.plan.checks.find(({ name }) => name === check.name)?.run ?? '',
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
