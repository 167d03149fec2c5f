// Turns evidence and a claim into a sealed receipt. It runs nothing.
import { claimsFix } from '../../claim/read.js';
import type { Change } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import { secretsOf } from '../../execute/tools.js';
import type { Finding } from '../../findings/finding.js';
import type { Host } from '../../lib/host.js';
import { sealReceipt } from '../../receipt/seal.js';
import { type SignedReceipt, signReceipt } from '../../receipt/signature.js';
import { buildReceipt } from './build.js';
import { gatherFindings } from './findings.js';
import { reviewProof, withoutApprovals } from './review.js';

/** What is found in the evidence, without the objections that a person has set aside. */
export function findAll(change: Change, judged: Change, evidence: Evidence): Finding[] {
  const { review } = evidence;
  // An approval that may not accept these edits is not one of other edits.
  const heard = review?.approvable ? change : withoutApprovals(change);
  return gatherFindings(heard, { judged, evidence, review });
}

/** Proof asks more of a change that claims a fix. */
function forClaim(evidence: Evidence, claim: string | null): Evidence {
  const { proof, proofOfFix } = evidence;
  return proof && claimsFix(claim) ? { ...evidence, proof: { ...proof, ...proofOfFix } } : evidence;
}

/** `judged` is what the evidence is about: the change under its own check file, once that is accepted. */
export async function conclude(
  { change, judged }: Record<'change' | 'judged', Change>,
  shown: Evidence,
  { host, startedAt }: { readonly host: Host; readonly startedAt: Date },
): Promise<SignedReceipt> {
  const { claim, signingKey } = change.request;
  const evidence = forClaim(shown, claim);
  const reviewed = reviewProof(change, evidence.review, findAll(change, judged, evidence));
  const secrets = [change, judged].flatMap((each) => secretsOf(each, host));
  const sealed = sealReceipt(
    await buildReceipt(change, { judged, evidence, ...reviewed, secrets }, startedAt),
  );
  return signingKey ? signReceipt(sealed, signingKey.key) : sealed;
}
