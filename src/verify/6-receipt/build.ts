import { CHECK_FILE_PATH } from '../../config/schema.js';
import { judgeClaim } from './claim/status.js';
import type { Evidence } from '../4-stages/evidence.js';
import { summariseTests } from '../5-verdict/summary.js';
import {
  type CheckResult,
  type ProtectedChange,
  RECEIPT_SCHEMA,
  STAGES,
  type UnsealedReceipt,
} from '../../model/receipt.js';
import { truncate } from '../../lib/text.js';
import { changeKind } from '../../model/tree.js';
import type { Decision } from '../../model/verdict.js';
import { VERSION } from '../../lib/version.js';
import { maskSecrets } from '../../sandbox/mask.js';
import { claimEvidence } from './claim/evidence.js';
import { gatherHints } from './hints/gather.js';
import type { Plan } from '../3-plan/plan.js';
import type { Run, Trial } from '../context/run.js';

const CLAIM_LIMIT = 20_000;
const MOST_LISTED = 500;
const OUTPUT_LIMITS = { failing: 64_000, other: 32_000 };

/** Every run, by stage. The output that explains the verdict gets most of the room. */
function listResults(all: readonly Evidence[]): CheckResult[] {
  const results = all.flatMap(({ locked, submitted, baseline, canaryRun }) =>
    [locked?.result, submitted.result, baseline?.result, canaryRun].flatMap(
      (result) => result ?? [],
    ),
  );
  const distinct = [...new Set(results)].sort(
    (a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage),
  );
  const explains = ({ passed, stage }: CheckResult): boolean =>
    !passed && (stage === 'locked' || stage === 'submitted');
  const failing = distinct.filter(explains).length;
  return distinct.map((result) => {
    const room = explains(result)
      ? OUTPUT_LIMITS.failing / failing
      : OUTPUT_LIMITS.other / (distinct.length - failing);
    return { ...result, output_tail: result.output_tail.slice(-Math.ceil(room)) };
  });
}

function listProtectedChanges({ protectedChanges, keyChanges }: Plan): ProtectedChange[] {
  const keysOnly = new Set(keyChanges);
  return [...keyChanges, ...protectedChanges].slice(0, MOST_LISTED).map((change) => ({
    path: change.path,
    change: changeKind(change),
    action: change.before ? 'restored_from_base' : 'left_out',
    ...(keysOnly.has(change) && { test_keys_only: true as const }),
  }));
}

export async function buildReceipt(
  run: Run,
  trial: Trial,
  decision: Decision,
  startedAt: Date,
): Promise<UnsealedReceipt> {
  const { request, launcher, rules, snapshot, plan } = run;
  const { judging, evidence, inspections, review } = trial;
  const claim = request.claim?.trim() || null;
  const judged = judgeClaim(claim, claimEvidence(run, trial, decision.verdict));
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const hints = await gatherHints(run, evidence);
  return {
    schema: RECEIPT_SCHEMA,
    countercheck_version: VERSION,
    created_at: startedAt.toISOString(),
    duration_ms: Date.now() - startedAt.getTime(),
    ...decision,
    notes: [...judged.notes, ...decision.notes],
    claim: {
      text: claim && truncate(maskSecrets(claim, launcher.secrets), CLAIM_LIMIT),
      status: judged.status,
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
    dependencies: {
      source: judging.installs.change.source,
      folders: judging.installs.change.dependencies.folders.slice(0, MOST_LISTED),
      changed_files: judging.installs.changedFiles.slice(0, MOST_LISTED),
    },
    setup: judging.installs.results(),
    skipped_checks: [...judging.plan.skipped],
    protected_changes: listProtectedChanges(plan),
    checks: [...listResults(evidence), ...inspections.map(({ result }) => result)],
    tests: summariseTests(evidence, {
      isChanged: (path) => changed.has(path),
      accepted: review?.accepted ?? false,
    }),
    canaries: evidence.flatMap(({ canary }) => canary ?? []),
    review,
    hints,
  };
}
