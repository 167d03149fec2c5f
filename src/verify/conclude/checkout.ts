import type { Change } from '../../execute/change.js';
import { asObjection, type Finding, finding } from '../../findings/finding.js';
import type { Snapshot } from '../../model/snapshot.js';

/** Says why the change may hold edits that its author never made. */
export function findAboutCheckout(base: string, snapshot: Snapshot): Finding[] {
  const { changes, staleBase, inProgress, smudged } = snapshot;
  if (changes.length === 0) return [];
  const findings: Finding[] = [];
  if (staleBase) findings.push(finding('base_behind_upstream', { base, ...staleBase }));
  if (inProgress) findings.push(finding('merge_in_progress', { command: inProgress }));
  if (smudged.length > 0) findings.push(finding('filter_not_run', { names: smudged }));
  return findings;
}

/**
 * A protected file is put back as committed, which under a filter such as git-crypt's is not what
 * the tests can read. If nothing else was put back, a check that fails only then blames nobody.
 */
export function doubtIfSmudged({ plan, snapshot }: Change, found: Finding): Finding {
  if (!found.isObjection || found.code !== 'check_failed') return found;
  const restored = [...plan.protectedChanges, ...plan.keyChanges].map(({ path }) => path);
  const smudged = new Set(snapshot.smudged);
  if (restored.length === 0 || !restored.every((path) => smudged.has(path))) return found;
  return asObjection(finding('filter_not_run', { check: found.check ?? '', names: restored }));
}
