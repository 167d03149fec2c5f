import { assertScratchExists } from '../cache/scratch.js';
import type { Check } from '../config/schema.js';
import { errorCode } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { decide } from '../model/verdict.js';
import { sealReceipt } from '../receipt/seal.js';
import { signReceipt } from '../receipt/signature.js';
import { receiptsFolder, saveReceipt } from '../receipt/store.js';
import type { Workspace } from '../workspace/copy.js';
import { withWorkspace } from '../workspace/open.js';
import { type Capture, captureChange } from './2-snapshot/capture.js';
import { assertMatchesCommit } from './2-snapshot/committed.js';
import { planChange } from './3-plan/change.js';
import { runTrial } from './5-verdict/trial.js';
import { buildReceipt } from './6-receipt/build.js';
import { claimEvidence } from './6-receipt/claim/evidence.js';
import type { ClaimEvidence } from './6-receipt/claim/status.js';
import type { VerifyRequest, VerifyResult } from './request.js';

/** With what is needed to run a check by hand, or to hold a later claim against the same run. */
export interface Judged extends VerifyResult {
  readonly checks: readonly Check[];
  claimEvidence(): ClaimEvidence;
}

export function verify(request: VerifyRequest, host: Host): Promise<VerifyResult> {
  const attempt = (): Promise<VerifyResult> =>
    withWorkspace(request, host, async (workspace) => {
      workspace.warmUp(request.sandbox);
      const capture = await captureChange(workspace, request.base, request.signingKey);
      if (request.mustMatchCommit) await assertMatchesCommit(capture.snapshot, workspace.store);
      return judgeCapture(capture, request, workspace);
    });
  return attempt().catch((error: unknown) => {
    if (errorCode(error) !== 'cache_deleted') throw error;
    return attempt();
  });
}

/** Plans the stages, runs them, decides, and seals the receipt. */
export async function judgeCapture(
  capture: Capture,
  request: VerifyRequest,
  workspace: Workspace,
): Promise<Judged> {
  const change = await planChange(capture, request, workspace.store);
  const trial = await runTrial(change, workspace);
  const decision = decide(trial.findings);
  const sealed = sealReceipt(await buildReceipt(change, trial, decision, capture.startedAt));
  const receipt = request.signingKey ? signReceipt(sealed, request.signingKey.key) : sealed;
  assertScratchExists(workspace.scratch);
  const folder = receiptsFolder(workspace.repository.root, workspace.host.cacheDir);
  return {
    receipt,
    receiptPath: saveReceipt(folder, receipt),
    changes: change.snapshot.changes,
    checks: trial.judged.plan.checks,
    claimEvidence: () => claimEvidence(change, trial, decision.verdict),
  };
}
