import type { ClaimEvidence } from './status.js';
import { type Evidence, failuresOf, lostInSubmitted, shortfall } from '../../4-stages/evidence.js';
import { judgeCheck } from '../../5-verdict/check.js';
import { distinctIds, notRun } from '../../5-verdict/summary.js';
import {
  hasFailed,
  hasPassed,
  hasRun,
  idsOf,
  type Ledger,
  testsOf,
} from '../../../model/ledger.js';
import type { Verdict } from '../../../model/receipt.js';
import { onlyBaseObjects } from '../../5-verdict/review.js';
import type { Run, Trial } from '../../context/run.js';

const PROSE = /\.(md|mdx|rst|txt|adoc)$/i;

/** A red test that was skipped, or that was red before the change and is dropped with nothing in its place. */
function dodgesRedTest(evidence: Evidence): boolean {
  const { locked, submitted, baseline, inLocked } = evidence;
  const isSkipped = (id: string): boolean => submitted.ledger?.tests.get(id)?.outcome === 'skipped';
  const wasRed = (id: string): boolean => baseline?.ledger?.tests.get(id)?.outcome === 'failed';
  const lost = idsOf(lostInSubmitted(evidence).filter(hasFailed));
  if (lost.some((id) => isSkipped(id) || (wasRed(id) && shortfall(evidence) > 0))) return true;
  if (idsOf(testsOf(baseline?.ledger, hasFailed)).some(isSkipped)) return true;
  // With the base's tests in place, only the source can have stopped them from running.
  const stopped = [...(inLocked?.gone.filter(hasFailed) ?? []), ...(inLocked?.skipped ?? [])];
  return locked?.result.passed === true && stopped.length > 0;
}

function looksIntended({ plan, snapshot }: Run, all: readonly Evidence[]): boolean {
  const testEdits = new Set([...plan.protectedChanges, ...plan.keyChanges].map(({ path }) => path));
  const changesSource = snapshot.changes.some(
    ({ path }) => !testEdits.has(path) && !PROSE.test(path),
  );
  const isRigged = all
    .flatMap((evidence) => judgeCheck(evidence).objections)
    .some(({ code }) => code === 'protected_rewritten');
  return changesSource && !isRigged && onlyBaseObjects(all) && !all.some(dodgesRedTest);
}

function countsOf(ledgers: readonly (Ledger | null | undefined)[]): ClaimEvidence['counts'] {
  const each = ledgers.flatMap((ledger) => (ledger ? [testsOf(ledger)] : []));
  return [...each, ...(each.length > 1 ? [each.flat()] : [])].flatMap((tests) => {
    const passed = tests.filter(hasPassed).length;
    return [tests.length, tests.filter(hasRun).length].map((total) => ({ passed, total }));
  });
}

/** What the claim is held against. */
export function claimEvidence(
  run: Run,
  { evidence: all, inspections, review }: Trial,
  verdict: Verdict,
): ClaimEvidence {
  const accepted = review?.accepted === true;
  const isFailing = (evidence: Evidence): boolean => {
    const { own, objections } = judgeCheck(evidence);
    return [...own, ...(accepted ? [] : objections)].some(
      (finding) => finding.verdict === 'failed',
    );
  };
  const failing = all.flatMap((evidence) => [
    ...(evidence.canary?.status === 'caught' && evidence.submitted.result.passed
      ? []
      : failuresOf(evidence.submitted)),
    ...(verdict === 'verified' || accepted
      ? []
      : [...failuresOf(evidence.locked), ...notRun(evidence)]),
  ]);
  const failedInspections = inspections
    .filter(({ findings }) => findings.some((finding) => finding.verdict === 'failed'))
    .map(({ result }) => ({ name: result.name, command: result.command, hasTests: false }));
  return {
    verdict,
    looksIntended: !accepted && failedInspections.length === 0 && looksIntended(run, all),
    failingChecks: all
      .filter(isFailing)
      .map(({ check, submitted, baseline }) => ({
        name: check.name,
        command: check.run,
        hasTests:
          run.plan.testChecks.has(check.name) || Boolean(submitted.ledger ?? baseline?.ledger),
      }))
      .concat(failedInspections),
    failingTests: distinctIds(failing),
    passingTests: all.flatMap(({ submitted }) => idsOf(testsOf(submitted.ledger, hasPassed))),
    counts: countsOf(all.map(({ submitted }) => submitted.ledger)),
  };
}
