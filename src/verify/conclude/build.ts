import { judgeClaim, type Judgement } from '../../claim/status.js';
import { CHECK_FILE_PATH } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence } from '../../execute/evidence.js';
import { decide, type Decision } from '../../findings/finding.js';
import { truncate } from '../../lib/text.js';
import { VERSION } from '../../lib/version.js';
import {
  type CheckResult,
  type ProtectedChange,
  RECEIPT_SCHEMA,
  STAGES,
  type UnsealedReceipt,
} from '../../model/receipt.js';
import { depthOf, whyNoProof } from '../../proof/prove.js';
import { notMeasured } from '../../proof/summary.js';
import { maskSecrets } from '../../sandbox/mask.js';
import { claimEvidence, type Conclusion } from './claim-evidence.js';
import { describeEdits, findAlteredTests } from './edits.js';
import { sourceChanges } from '../change/edited.js';
import { gatherHints } from './hints.js';
import { maskTexts } from './mask.js';
import { describeSourceDiffs } from './source-diffs.js';
import { summariseTests } from './summary.js';

const CLAIM_LIMIT = 20_000;
/** Every view has room for a claim of this length. */
const SHORT_CLAIM = 80;
const MOST_LISTED = 500;
const DIFFS_LIMIT = 50_000;
const OUTPUT_LIMITS = { failing: 64_000, other: 32_000 };

/** Every run, by stage. The output that explains the verdict gets most of the room. */
function listResults(evidence: Evidence): CheckResult[] {
  const results = byCheck(evidence).flatMap(({ locked, submitted, isOneRun, baseline }) =>
    [
      isOneRun || locked?.wasNotRun ? undefined : locked,
      submitted,
      baseline?.isInconclusive ? undefined : baseline?.run,
    ].flatMap((run) => run?.result ?? []),
  );
  const rank = ({ stage }: CheckResult): number => STAGES.findIndex((name) => name === stage);
  const distinct = [...results, ...evidence.canaries.flatMap(({ result }) => result ?? [])].sort(
    (a, b) => rank(a) - rank(b),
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

async function listProtectedChanges(
  change: Change,
  evidence: Evidence,
  { verdict }: Decision,
): Promise<ProtectedChange[]> {
  const { keyChanges, protectedChanges } = change.plan;
  // Git shows no edit to these, and the checks pass with either form, so nothing hangs on it.
  const untouched = new Set(verdict === 'verified' ? change.snapshot.smudged : []);
  const edited = protectedChanges.filter(({ path }) => !untouched.has(path));
  const listed = [...keyChanges, ...edited].slice(0, MOST_LISTED);
  const described = await describeEdits(change, listed, DIFFS_LIMIT);
  const altered = await findAlteredTests(change, evidence, listed);
  return described.map(({ diff, ...edit }, at) => ({
    ...edit,
    action: edit.change === 'added' ? 'left_out' : 'restored_from_base',
    ...(at < keyChanges.length && { test_keys_only: true as const }),
    ...(altered.has(edit.path) && { alters_tests: true as const }),
    ...(edit.change !== 'added' && { diff }),
  }));
}

function describeClaim(
  claim: string | null,
  { status, sentence }: Judgement,
  secrets: readonly string[],
): UnsealedReceipt['claim'] {
  if (claim === null) return { text: null, status };
  const masked = maskSecrets(claim, secrets);
  // The sentence has lost its Markdown, and a secret that lost a mark with it would go unmasked.
  const isSafe = masked === claim || masked.includes(sentence ?? '');
  const isQuoted = sentence && isSafe && claim.length > SHORT_CLAIM;
  return { text: truncate(masked, CLAIM_LIMIT), status, ...(isQuoted && { sentence }) };
}

export async function buildReceipt(
  change: Change,
  conclusion: Conclusion,
  startedAt: Date,
): Promise<UnsealedReceipt> {
  const { request, rules, snapshot, commits } = change;
  const { judged, evidence, review, secrets } = conclusion;
  const { setup, inspections } = evidence;
  const decision = decide(conclusion.findings);
  const claim = request.claim?.trim() || null;
  const judgement = judgeClaim(claim, claimEvidence(change, conclusion, decision.verdict));
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const hints = await gatherHints(change, evidence);
  const sourceDiffs = await describeSourceDiffs(change, evidence.proof);
  const receipt: UnsealedReceipt = {
    schema: RECEIPT_SCHEMA,
    countercheck_version: VERSION,
    created_at: startedAt.toISOString(),
    duration_ms: Date.now() - startedAt.getTime(),
    ...decision,
    notes: [...judgement.notes, ...decision.notes],
    claim: describeClaim(claim, judgement, secrets),
    agent: request.agent,
    cost: request.cost,
    repo: {
      base_ref: request.base,
      base: commits.tip,
      merge_base: commits.mergeBase,
      head: commits.head,
      pull_request_head: request.pullRequestHead ?? null,
      dirty: snapshot.dirty,
      tree: snapshot.tree,
      changed_files: snapshot.changes.length,
      source_changed: sourceChanges(change).length > 0,
    },
    check_file: {
      path: CHECK_FILE_PATH,
      locked: rules.lockedTo !== null,
      sha256: rules.sha256,
      ...rules.origin,
    },
    sandbox: evidence.sandbox,
    dependencies: {
      source: setup.source,
      folders: setup.folders.slice(0, MOST_LISTED),
      changed_files: setup.changedFiles.slice(0, MOST_LISTED),
    },
    setup: [...evidence.setupRuns],
    skipped_checks: [...judged.plan.skipped],
    protected_changes: await listProtectedChanges(change, evidence, decision),
    checks: [...listResults(evidence), ...inspections.map(({ result }) => result)],
    tests: summariseTests(byCheck(evidence), {
      isChanged: (path) => changed.has(path),
      accepted: review?.accepted ?? false,
    }),
    canaries: evidence.canaries.map(({ canary }) => canary),
    proof:
      evidence.proof ??
      notMeasured(
        depthOf(judged),
        evidence.affected ? 'only the affected tests ran' : whyNoProof(judged),
      ),
    ...(sourceDiffs.length > 0 && { source_diffs: sourceDiffs }),
    stages: [...evidence.stages],
    review,
    hints,
  };
  return maskTexts(receipt, secrets);
}
