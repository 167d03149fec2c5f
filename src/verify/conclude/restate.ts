import type { ClaimEvidence } from '../../claim/status.js';
import type { VerifyRequest } from '../../execute/request.js';
import { hasTrait } from '../../findings/catalogue.js';
import type { Receipt, UnsealedReceipt } from '../../model/receipt.js';
import { sealReceipt } from '../../receipt/seal.js';
import { recordClaim } from './build.js';
import { maskReceipt } from './mask.js';

/** Holds another claim against a run that has been made already, and seals that as a new receipt. */
export function restateReceipt(
  earlier: Receipt,
  evidence: ClaimEvidence,
  { claim, agent, cost, secrets = [] }: Pick<VerifyRequest, 'claim' | 'agent' | 'cost' | 'secrets'>,
): Receipt {
  const unsealed = { ...earlier, id: undefined, seal: undefined };
  const recorded = recordClaim(claim, evidence, secrets);
  const reason = `the tree has not changed since receipt ${earlier.id}`;
  const restated: UnsealedReceipt = {
    ...unsealed,
    created_at: new Date().toISOString(),
    duration_ms: 0,
    notes: [
      ...recorded.notes,
      ...earlier.notes.filter(({ code }) => !hasTrait(code, 'about-claim')),
    ],
    claim: recorded.claim,
    agent,
    cost,
    stages: earlier.stages?.map((stage) =>
      stage.status === 'skipped' ? stage : { ...stage, status: 'reused', reason },
    ),
  };
  return sealReceipt(maskReceipt(restated, secrets));
}
