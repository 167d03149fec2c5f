import type { Check } from '../config/schema.js';
import type { Change } from '../execute/change.js';
import type { Evidence } from '../execute/evidence.js';
import { replayOf } from '../execute/replayed.js';
import type { VerifyRequest, VerifyResult } from '../execute/request.js';
import { openExecutor } from '../execute/run.js';
import { assertAllShards, assertSameSubject, subjectOf } from '../execute/shards/belong.js';
import { keepAsBaseline } from '../execute/shortcuts/run-cache.js';
import { secretsOf } from '../execute/tools.js';
import { withWorkspace } from '../execute/workspace.js';
import { preloadGrammars } from '../languages/parse.js';
import { assertScratchExists } from '../lib/cache/cache.js';
import { errorCode } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { Shard, ShardResult } from '../model/shard.js';
import { keepReceipt } from '../receipt/store.js';
import { maskSecrets, toMaskedJson } from '../sandbox/mask.js';
import type { Workspace } from '../workspace/copy.js';
import { examineInScope } from './affected/affected.js';
import { type Capture, captureChange, readChange } from './change/change.js';
import { assertMatchesCommit } from './change/snapshot.js';
import { conclude } from './conclude/conclude.js';
import { underOwnRules } from './examine.js';
import { recordShard } from './shard.js';
import { evidenceKey, isLasting, loadEvidence, partialKey } from './stored-evidence.js';

/** A receipt that is not saved yet, with what is needed to run its checks by hand. */
export interface Judged extends Omit<VerifyResult, 'receiptPath'> {
  readonly checks: readonly Check[];
}

function withCapture<T>(
  request: VerifyRequest,
  host: Host,
  use: (capture: Capture, workspace: Workspace) => Promise<T>,
): Promise<T> {
  const work = async (workspace: Workspace): Promise<T> => {
    workspace.warmUp(request.sandbox);
    const capture = await captureChange(workspace, request);
    if (request.mustMatchCommit) await assertMatchesCommit(capture.snapshot, workspace.store);
    return use(capture, workspace);
  };
  const attempt = (): Promise<T> => withWorkspace(request, host, work, { returnsEarly: true });
  return attempt().catch((error: unknown) => {
    if (errorCode(error) !== 'cache_deleted') throw error;
    return attempt();
  });
}

function save(judged: Judged, { repository }: Workspace): VerifyResult {
  return { ...judged, receiptPath: keepReceipt(repository, judged.receipt) };
}

export function verify(request: VerifyRequest, host: Host): Promise<VerifyResult> {
  return withCapture(request, host, async (capture, workspace) =>
    save(await judgeCapture(capture, request, workspace), workspace),
  );
}

/** Does one machine's part of the work, for `gather` to judge. */
export function runShard(request: VerifyRequest, shard: Shard, host: Host): Promise<ShardResult> {
  return withCapture(request, host, async (capture, workspace) => {
    const shards = { count: shard.count };
    const change = await readChange(capture, { ...request, shards }, workspace.store);
    const tools = await openExecutor(change, workspace);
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
): Promise<VerifyResult> {
  assertAllShards(results);
  return withCapture(request, host, async (capture, workspace) => {
    assertSameSubject(results, await subjectOf({ ...capture, request }, workspace));
    const shards = { count: results.length, results };
    return save(await judgeCapture(capture, { ...request, shards }, workspace), workspace);
  });
}

async function examineAnew(change: Change, workspace: Workspace): Promise<Evidence> {
  const executor = await openExecutor(change, workspace);
  const evidence = await examineInScope(change, executor);
  // A commit of history is the next one's base whatever its verdict, as when its edits need review.
  if (replayOf(change.request) && evidence.suite.every(({ submitted }) => submitted.result.passed))
    await keepAsBaseline(change, executor, evidence.suite);
  return evidence;
}

/** The engine: reads the change, examines it unless its evidence is stored, and concludes. */
export async function judgeCapture(
  capture: Capture,
  request: VerifyRequest,
  workspace: Workspace,
): Promise<Judged> {
  const { evidenceStore: store } = request;
  const planned = await readChange(capture, request, workspace.store);
  preloadGrammars(capture.snapshot.changes.map(({ path }) => path));
  const key = store && (await evidenceKey(planned, workspace));
  const stored = key ? await loadEvidence(store, key, request.scope) : undefined;
  const evidence = stored ?? (await examineAnew(planned, workspace));
  const change = evidence.reportedTests?.length
    ? await readChange(capture, request, workspace.store, evidence.reportedTests)
    : planned;
  const judged = evidence.hasOwnRules ? await underOwnRules(change, workspace.store) : change;
  const receipt = await conclude({ change, judged }, evidence, {
    ...capture,
    host: workspace.host,
  });
  assertScratchExists(workspace.scratch);
  if (key && isLasting(receipt))
    await store.save(
      evidence.affected ? partialKey(key) : key,
      toMaskedJson(evidence, secretsOf(judged, workspace.host)),
      receipt,
    );
  return { receipt, changes: change.snapshot.changes, checks: judged.plan.checks };
}
