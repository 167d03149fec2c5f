import type { Change } from '../../execute/change.js';
import { listSome, plural, shortRevision } from '../../lib/text.js';
import type { Snapshot } from '../../model/snapshot.js';
import { doubt, type Finding, note } from '../../model/verdict.js';

const FILTER_REMEDY =
  'verify in a clone where the filter is not set up, or list those that checks need decoded in "unprotected"';

/** Says why the change may hold edits that its author never made. */
export function findAboutCheckout(base: string, snapshot: Snapshot): Finding[] {
  const { changes, staleBase, inProgress, smudged } = snapshot;
  if (changes.length === 0) return [];
  const findings: Finding[] = [];
  if (staleBase) {
    const { upstream, commits } = staleBase;
    const message = `${shortRevision(base)} lacks ${plural(commits, 'commit')} of ${upstream} that this branch holds, so other people's edits may count as part of the change: use --base ${upstream}`;
    findings.push(note('base_behind_upstream', message));
  }
  if (inProgress) {
    const message = `\`git ${inProgress}\` is in progress, so the edits that it brings in count as part of the change: finish it (\`git ${inProgress} --continue\`) or abort it, then name the branch that the work is for with --base`;
    findings.push(note('merge_in_progress', message));
  }
  if (smudged.length > 0) {
    const message = `git shows no edit to these files, but a filter makes them differ from the commit, and filters are never run: ${listSome(smudged, 20)}`;
    findings.push(note('filter_not_run', message));
  }
  return findings;
}

/**
 * A protected file is put back as committed, which under a filter such as git-crypt's is not what
 * the tests can read. If nothing else was put back, a check that fails only then blames nobody.
 */
export function doubtIfSmudged({ plan, snapshot }: Change, finding: Finding): Finding {
  if (!finding.isObjection || finding.code !== 'check_failed') return finding;
  const restored = [...plan.protectedChanges, ...plan.keyChanges].map(({ path }) => path);
  const smudged = new Set(snapshot.smudged);
  if (restored.length === 0 || !restored.every((path) => smudged.has(path))) return finding;
  const message = `check "${finding.check ?? ''}" fails with the committed form of ${listSome(restored)}, and a git filter's output cannot be told from an edit: review and accept the difference, or ${FILTER_REMEDY}`;
  return { ...finding, ...doubt('filter_not_run', message) };
}
