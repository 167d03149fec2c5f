import { CHECK_FILE_PATH } from '../core/check-file/schema.js';
import { CountercheckError } from '../core/errors.js';
import type { Host } from '../core/host.js';
import type { CheckResult } from '../core/receipt.js';
import { sealReceipt } from '../core/seal.js';
import { shortRevision } from '../core/text.js';
import { decide } from '../core/verdict.js';
import { receiptsFolder, saveReceipt } from '../store/receipts.js';
import { takeSnapshot } from '../workspace/snapshot.js';
import { findAboutRules, findAboutTree, findFailures } from './findings.js';
import { buildReceipt } from './receipt.js';
import type { VerifyRequest, VerifyResult } from './request.js';
import { buildReview } from './review.js';
import { lockRules, readRules } from './rules.js';
import { prepareRun, type Run, withWorkspace } from './run.js';
import { runStages, runSubmitted } from './stages.js';

export function verify(request: VerifyRequest, host: Host): Promise<VerifyResult> {
  const startedAt = new Date();
  return withWorkspace(request, host, async (workspace) => {
    const rules = await lockRules(workspace, shortRevision(request.base));
    const snapshot = await takeSnapshot(workspace, rules.file.link);
    const run = await prepareRun(workspace, { request, rules, snapshot });

    const ran = await runStages(run);
    const review = await buildReview(run, ran);
    const judged = review?.accepted ? await resultsAsSubmitted(run, ran) : ran;
    const decision = decide([
      ...findFailures(judged),
      ...findAboutRules(run, review),
      ...findAboutTree(run),
    ]);

    const results = review?.accepted
      ? [...ran.filter(({ stage }) => stage === 'locked'), ...judged]
      : ran;
    const receipt = sealReceipt(buildReceipt(run, { startedAt, decision, results, review }));
    const folder = receiptsFolder(workspace.repository.root, host.cacheDir);
    return { receipt, receiptPath: saveReceipt(folder, receipt) };
  });
}

/** An accepted change answers to its own check file, and to nothing that the base's tests say. */
async function resultsAsSubmitted(run: Run, ran: CheckResult[]): Promise<CheckResult[]> {
  if (run.plan.rulesChanges.length === 0) return ran.filter(({ stage }) => stage === 'submitted');
  const rules = await readRules(run.launcher, run.snapshot.tree, `the change's ${CHECK_FILE_PATH}`);
  if (!rules) {
    throw new CountercheckError(
      'no_check_file',
      `The change deletes ${CHECK_FILE_PATH}, so it has no checks of its own to be judged by. Put the file back.`,
    );
  }
  return runSubmitted(await prepareRun(run.launcher, { ...run, rules }));
}
