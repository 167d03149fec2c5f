import { CHECK_FILE_PATH } from '../core/check-file/schema.js';
import { judgeClaim } from '../core/claim.js';
import {
  type CheckResult,
  RECEIPT_SCHEMA,
  type Review,
  type UnsealedReceipt,
} from '../core/receipt.js';
import { truncate } from '../core/text.js';
import { changeKind } from '../core/tree.js';
import type { Decision } from '../core/verdict.js';
import { VERSION } from '../core/version.js';
import { maskSecrets } from '../sandbox/mask.js';
import type { Run } from './run.js';

const CLAIM_LIMIT = 20_000;
const MOST_PROTECTED_CHANGES = 500;

export interface Outcome {
  readonly startedAt: Date;
  readonly decision: Decision;
  readonly results: CheckResult[];
  readonly review: Review | null;
}

export function buildReceipt(run: Run, outcome: Outcome): UnsealedReceipt {
  const { request, launcher, rules, snapshot, plan } = run;
  const { startedAt, decision, results, review } = outcome;
  const claim = request.claim?.trim() || null;
  return {
    schema: RECEIPT_SCHEMA,
    countercheck_version: VERSION,
    created_at: startedAt.toISOString(),
    duration_ms: Date.now() - startedAt.getTime(),
    ...decision,
    claim: {
      text: claim && truncate(maskSecrets(claim, launcher.secrets), CLAIM_LIMIT),
      status: judgeClaim(claim, {
        verdict: decision.verdict,
        looksIntended:
          review !== null &&
          snapshot.changes.length > plan.protectedChanges.length &&
          plan.locked !== plan.submitted &&
          results.every((result) => result.passed || result.stage === 'locked'),
      }),
    },
    agent: request.agent,
    cost: request.cost,
    repo: {
      base_ref: request.base,
      base: launcher.base.tip,
      merge_base: launcher.base.mergeBase,
      head: launcher.repository.head,
      pull_request_head: request.pullRequestHead ?? null,
      dirty: snapshot.dirty,
      tree: snapshot.tree,
      changed_files: snapshot.changes.length,
    },
    check_file: { path: CHECK_FILE_PATH, locked: rules.lockedTo !== null, sha256: rules.sha256 },
    sandbox: launcher.sandbox.facts,
    protected_changes: plan.protectedChanges.slice(0, MOST_PROTECTED_CHANGES).map((change) => ({
      path: change.path,
      change: changeKind(change),
      action: change.before ? 'restored_from_base' : 'left_out',
    })),
    checks: results,
    tests: null,
    review,
    hints: [],
  };
}
