import type { ClaimEvidence } from '../claim/status.js';
import type { Check } from '../config/schema.js';
import type { VerifyRequest, VerifyResult } from '../execute/request.js';
import { assertAllShards, assertSameSubject, subjectOf } from '../execute/shards/belong.js';
import { openTools } from '../execute/tools.js';
import { withWorkspace } from '../execute/workspace.js';
import { preloadGrammars } from '../languages/parse.js';
import { assertScratchExists } from '../lib/cache/cache.js';
import { errorCode } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { Shard, ShardResult } from '../model/shard.js';
import { decide } from '../findings/finding.js';
import { sealReceipt } from '../receipt/seal.js';
import { signReceipt } from '../receipt/signature.js';
import { receiptsFolder, saveReceipt } from '../receipt/store.js';
import { maskSecrets } from '../sandbox/mask.js';
import type { Workspace } from '../workspace/copy.js';
import { type Capture, captureChange } from './change/capture.js';
import { planChange } from './change/change.js';
import { assertMatchesCommit } from './change/committed.js';
import { buildReceipt } from './conclude/build.js';
import { claimEvidence } from './conclude/claim-evidence.js';
import { runTrial } from './examine.js';
import { recordShard } from './shard.js';

/** With what is needed to run a check by hand, or to hold a later claim against the same run. */
export interface Judged extends VerifyResult {
  readonly checks: readonly Check[];
  claimEvidence(): ClaimEvidence;
}

function withCapture<T>(
  request: VerifyRequest,
  host: Host,
  use: (capture: Capture, workspace: Workspace) => Promise<T>,
): Promise<T> {
  const work = async (workspace: Workspace): Promise<T> => {
    workspace.warmUp(request.sandbox);
    const capture = await captureChange(workspace, request.base, request.signingKey);
    if (request.mustMatchCommit) await assertMatchesCommit(capture.snapshot, workspace.store);
    return use(capture, workspace);
  };
  const attempt = (): Promise<T> => withWorkspace(request, host, work, { returnsEarly: true });
  return attempt().catch((error: unknown) => {
    if (errorCode(error) !== 'cache_deleted') throw error;
    return attempt();
  });
}

export function verify(request: VerifyRequest, host: Host): Promise<Judged> {
  return withCapture(request, host, (capture, workspace) =>
    judgeCapture(capture, request, workspace),
  );
}

/** Does one machine's part of the work, for `gather` to judge. */
export function runShard(request: VerifyRequest, shard: Shard, host: Host): Promise<ShardResult> {
  return withCapture(request, host, async (capture, workspace) => {
    const shards = { count: shard.count };
    const change = await planChange(capture, { ...request, shards }, workspace.store);
    const tools = await openTools(change, workspace);
    const { base, agent, cost, requireClean } = request;
    const claim = request.claim && maskSecrets(request.claim, tools.launcher.secrets);
    return {
      shard,
      asked: { base, claim, agent, cost, requireClean },
      subject: await subjectOf(change, workspace),
      ...(await recordShard(change, tools, shard)),
    };
  });
}

/** Verifies the change, with the shards' runs in place of its own. */
export function gather(
  request: VerifyRequest,
  results: readonly ShardResult[],
  host: Host,
): Promise<Judged> {
  assertAllShards(results);
  return withCapture(request, host, async (capture, workspace) => {
    assertSameSubject(results, await subjectOf({ ...capture, request }, workspace));
    const shards = { count: results.length, results };
    return judgeCapture(capture, { ...request, shards }, workspace);
  });
}

/** Plans the stages, runs them, decides, and seals the receipt. */
export async function judgeCapture(
  capture: Capture,
  request: VerifyRequest,
  workspace: Workspace,
): Promise<Judged> {
  const change = await planChange(capture, request, workspace.store);
  preloadGrammars(capture.snapshot.changes.map(({ path }) => path));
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
