import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence, type SuiteRuns } from '../../execute/evidence.js';
import { failuresOf } from '../../execute/job.js';
import type { Acceptance } from '../../execute/request.js';
import { counts, type Finding, finding } from '../../findings/finding.js';
import { digestOf } from '../../lib/digest.js';
import type { Review } from '../../model/receipt.js';
import { distinctIds, type TestResult } from '../../model/test-report.js';
import { newRewrites } from '../tests/judge-suite.js';
import { describeEdits } from './edits.js';
import { notRun, someIds, stableNames } from './summary.js';

const DIGEST_LENGTH = 32;
const MOST_EDITS_SHOWN = 100;
const ALL_DIFFS_LIMIT = 100_000;

/** Whether the change has no fault as submitted, and only the base's tests or harness object. */
export function onlyBaseObjects(findings: readonly Finding[]): boolean {
  const counted = findings.filter(
    (found) => found.check !== undefined && counts(found) && found.code !== 'found_check_fails',
  );
  return counted.length > 0 && counted.every(({ isObjection }) => isObjection);
}

function failingInLocked({ locked, isOneRun }: SuiteRuns): TestResult[] {
  return isOneRun ? [] : failuresOf(locked);
}

function acceptanceOf({ request }: Change, digest: string): Acceptance | undefined {
  return request.acceptances.find((offered) => (offered.digest ?? digest) === digest);
}

/** The change as if nobody had approved it. */
export function withoutApprovals(change: Change): Change {
  const acceptances = change.request.acceptances.filter(({ isApproval }) => !isApproval);
  return { ...change, request: { ...change.request, acceptances } };
}

/** Too little proof is accepted for the source as it stands, together with any test edits. */
function proofDigest({ snapshot }: Change, ofEdits: string | null): string {
  return digestOf({ ofEdits, unproven: snapshot.changes }).slice(0, DIGEST_LENGTH);
}

/** Offers a change that lacks the required proof for review, or records that it was accepted. */
export function reviewProof(
  change: Change,
  ofEdits: Review | null,
  findings: readonly Finding[],
): { review: Review | null; findings: readonly Finding[] } {
  const lacking = findings.find(({ code }) => code === 'proof_required');
  if (!lacking) return { review: ofEdits, findings };
  const digest = proofDigest(change, ofEdits?.digest ?? null);
  const acceptance = acceptanceOf(withoutApprovals(change), digest);
  const review = {
    ...(ofEdits ?? { edits: [], failing_checks: [], failing_tests: [], not_run: [] }),
    digest,
    accepted: acceptance !== undefined,
    accepted_by: acceptance?.by ?? null,
    approvable: false,
  };
  const accepted = finding('review_accepted', { though: lacking.message });
  const others = findings.filter(
    ({ code }) => code !== 'proof_required' && code !== 'review_accepted',
  );
  return { review, findings: [...others, acceptance ? accepted : lacking] };
}

/** Lets an approval accept the review, if it may. */
export function weighApprovals(change: Change, review: Review): Review {
  const approval = review.approvable && acceptanceOf(change, review.digest);
  return approval ? { ...review, accepted: true, accepted_by: approval.by } : review;
}

/** What a person would have to agree to, if that could change the verdict. Approvals are weighed later. */
export async function buildReview(
  change: Change,
  evidence: Evidence,
  findings: readonly Finding[],
): Promise<Review | null> {
  const { plan } = change;
  const isSettleable =
    onlyBaseObjects(findings) && evidence.inspections.every(({ result }) => result.passed);
  const gateEdits = [...plan.rulesChanges, ...plan.hookChanges];
  if (gateEdits.length === 0 && !isSettleable) return null;

  const edits = [...new Set([...gateEdits, ...plan.protectedChanges, ...plan.keyChanges])];
  const objected = new Set(findings.filter((f) => f.isObjection && counts(f)).map((f) => f.check));
  const objecting = byCheck(evidence).filter(({ check }) => objected.has(check.name));
  const objections = objecting.map((each) => {
    const rewrites = [each.locked, each.submitted].flatMap((run) => newRewrites(run, each));
    return {
      check: each.check.name,
      failing: stableNames(each, failingInLocked(each)).sort(),
      notRun: stableNames(each, notRun(each)).sort(),
      rewritten: each.locked && [...new Set(rewrites.map(({ path }) => path))],
    };
  });
  const digest = digestOf({ edits, objections }).slice(0, DIGEST_LENGTH);
  // Old expectations matter most, so new files come last.
  const shown = edits
    .toSorted((a, b) => Number(!a.before) - Number(!b.before))
    .slice(0, MOST_EDITS_SHOWN);
  const unapproved = withoutApprovals(change);
  const acceptance =
    acceptanceOf(unapproved, digest) ?? acceptanceOf(unapproved, proofDigest(change, digest));
  return {
    digest,
    accepted: acceptance !== undefined,
    accepted_by: acceptance?.by ?? null,
    edits: await describeEdits(change, shown, ALL_DIFFS_LIMIT),
    failing_checks: objecting.map(({ check }) => check.name),
    failing_tests: someIds(distinctIds(objecting.flatMap(failingInLocked))),
    not_run: someIds(distinctIds(objecting.flatMap(notRun))),
  };
}
