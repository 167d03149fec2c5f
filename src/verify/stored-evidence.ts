// Evidence holds nothing of the claim. So a hook on an unchanged tree, and the Action after an edit of
// the pull request's text, take that of an earlier run by one key, and hold the new claim against it.
import { passedVariables } from '../config/schema.js';
import type { Change } from '../execute/change.js';
import type { Evidence } from '../execute/evidence.js';
import type { EvidenceStore, VerifyRequest } from '../execute/request.js';
import { hasTrait } from '../findings/catalogue.js';
import { digestOf } from '../lib/digest.js';
import { fromJson } from '../lib/json.js';
import { VERSION } from '../lib/version.js';
import type { Receipt, StageRecord } from '../model/receipt.js';
import { depthOf } from '../proof/prove.js';
import type { Workspace } from '../workspace/copy.js';
import { findDependencies } from '../workspace/dependencies/dependencies.js';
import {
  fingerprintDependencies,
  fingerprintEnvironment,
} from '../workspace/dependencies/fingerprint.js';

/** Raise this when `Evidence` changes, so that older records are simply not found. */
const FORMAT = 3;

/** Covers all that the evidence depends on. Null if that includes a live system or an outside folder. */
export async function evidenceKey(change: Change, workspace: Workspace): Promise<string | null> {
  const { request, rules, snapshot, plan } = change;
  const { repository, store } = workspace;
  const { link, setup, readback } = rules.file;
  if (readback.length > 0) return null;
  const linked = findDependencies(
    repository.root,
    request.fresh && setup.length > 0 ? [] : link,
    workspace,
  );
  const { digest, leadsOutside } = await fingerprintDependencies(linked, workspace);
  if (leadsOutside) return null;
  // Another machine has other files and folders, and answers for its own kind.
  const isLocal = !request.evidenceStore?.isShared;
  return digestOf({
    version: [VERSION, FORMAT],
    trees: [await store.treeOf(plan.baseline), await store.treeOf(snapshot.tree), rules.sha256],
    asked: [request.acceptances, request.sandbox, depthOf(change), request.fresh],
    isDirty: snapshot.dirty && (rules.file.require_clean || request.requireClean),
    machine: isLocal && [
      repository.root,
      digest,
      fingerprintEnvironment(workspace, passedVariables(rules.file)),
    ],
  });
}

/** Evidence of only the affected tests is kept apart, so that it never answers for a whole run. */
export const partialKey = (key: string): string => digestOf([key, 'affected']);

export async function loadEvidence(
  store: EvidenceStore,
  key: string,
  scope?: VerifyRequest['scope'],
): Promise<Evidence | undefined> {
  const reason = 'the tree has not changed since an earlier run';
  try {
    let json = await store.load(key);
    if (scope === 'affected') json ??= await store.load(partialKey(key));
    const evidence = fromJson(json ?? '') as Evidence;
    const stages = evidence.stages.map((stage): StageRecord =>
      stage.status === 'skipped' ? stage : { ...stage, status: 'reused', reason },
    );
    return { ...evidence, stages };
  } catch {
    // A record that is missing or damaged costs only a run.
    return undefined;
  }
}

/** Whether another run on the same inputs would end in the same way. */
export function isLasting({ verdict, reasons, checks }: Receipt): boolean {
  if (checks.some(({ kind }) => kind === 'readback')) return false;
  if (verdict === 'verified') return true;
  const failsOnNetwork = checks.some(({ passed, network, ports }) => (network || ports) && !passed);
  return !failsOnNetwork && !reasons.some(({ code }) => hasTrait(code, 'transient'));
}
