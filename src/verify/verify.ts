import { CHECK_FILE_PATH } from '../config/schema.js';
import { CountercheckError, errorCode } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { Evidence } from './4-stages/evidence.js';
import { sealReceipt } from '../receipt/seal.js';
import { signReceipt } from '../receipt/signature.js';
import { shortRevision } from '../lib/text.js';
import { decide } from '../model/verdict.js';
import type { SigningKey } from '../receipt/keys.js';
import { receiptsFolder, saveReceipt } from '../receipt/store.js';
import { assertScratchExists } from '../cache/scratch.js';
import type { Workspace } from '../workspace/copy.js';
import { takeSnapshot } from './2-snapshot/snapshot.js';
import { addBaseline, startBaseline } from './4-stages/baseline/stage.js';
import { addCanaries } from './4-stages/canary/stage.js';
import { gatherFindings } from './5-verdict/findings.js';
import { readBack, scanChange } from './4-stages/inspections.js';
import { allEnded } from './4-stages/lanes.js';
import { keyPatterns } from './4-stages/key-guard.js';
import { buildReceipt } from './6-receipt/build.js';
import type { VerifyRequest, VerifyResult } from './context/request.js';
import { buildReview } from './5-verdict/review.js';
import { lockRules, readRules } from './1-rules/lock.js';
import { warmUp, withWorkspace } from './context/open-workspace.js';
import { prepareRun, type Run, type Trial } from './context/run.js';
import { runChange } from './4-stages/stages.js';

/** A change, frozen, and the rules that it is judged by. */
export interface Change extends Pick<Run, 'rules' | 'snapshot'> {
  readonly workspace: Workspace;
  readonly startedAt: Date;
}

export function verify(request: VerifyRequest, host: Host): Promise<VerifyResult> {
  const attempt = (): Promise<VerifyResult> =>
    withWorkspace(request, host, async (workspace) => {
      warmUp(workspace, request);
      return judgeChange(await readChange(workspace, request.base, request.signingKey), request);
    });
  return attempt().catch((error: unknown) => {
    if (errorCode(error) !== 'cache_deleted') throw error;
    return attempt();
  });
}

export async function readChange(
  workspace: Workspace,
  baseName: string,
  key?: SigningKey,
): Promise<Change> {
  const startedAt = new Date();
  const rules = await lockRules(workspace, shortRevision(baseName));
  const snapshot = await takeSnapshot(workspace, [
    ...rules.file.link,
    ...keyPatterns(workspace.repository.root, key),
  ]);
  return { workspace, startedAt, rules, snapshot };
}

export async function judgeChange(change: Change, request: VerifyRequest): Promise<VerifyResult> {
  const { workspace, startedAt, rules, snapshot } = change;
  const run = await prepareRun(workspace, { request, rules, snapshot });
  const trial = await runStages(run);
  const decision = decide(gatherFindings(run, trial));
  const sealed = sealReceipt(await buildReceipt(run, trial, decision, startedAt));
  const receipt = request.signingKey ? signReceipt(sealed, request.signingKey.key) : sealed;
  assertScratchExists(workspace.scratch);
  const folder = receiptsFolder(workspace.repository.root, workspace.host.cacheDir);
  return { receipt, receiptPath: saveReceipt(folder, receipt), changes: snapshot.changes };
}

async function runStages(run: Run): Promise<Trial> {
  const scans = await scanChange(run);
  const first = await compareWithBaseline(run, { lock: true });
  const review = await buildReview(run, first, scans);
  // An accepted change answers to its own check file.
  const judging =
    review?.accepted && run.plan.rulesChanges.length > 0 ? await underOwnRules(run) : run;
  const isRerun = judging !== run;
  const inspections = [
    ...(isRerun ? await scanChange(judging) : scans),
    ...(await readBack(judging)),
  ];
  const evidence = isRerun ? await compareWithBaseline(judging, { lock: false }) : first;
  const trial = { judging, evidence, inspections, review };
  if (decide(gatherFindings(run, trial)).verdict !== 'verified') return trial;
  return { ...trial, evidence: await addCanaries(judging, evidence) };
}

async function compareWithBaseline(
  run: Run,
  mode: { lock: boolean },
): Promise<readonly Evidence[]> {
  const [evidence, started] = await allEnded([runChange(run, mode), startBaseline(run)]);
  return addBaseline(run, evidence, started);
}

async function underOwnRules(run: Run): Promise<Run> {
  const rules = await readRules(run.launcher, run.snapshot.tree, `the change's ${CHECK_FILE_PATH}`);
  if (rules) return prepareRun(run.launcher, { ...run, rules });
  throw new CountercheckError(
    'no_check_file',
    `The change deletes ${CHECK_FILE_PATH}, so it has no checks of its own to be judged by. Put the file back.`,
  );
}
