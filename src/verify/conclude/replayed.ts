// A commit that is replayed may not get all that it had in its day. That is never its author's fault.
import type { Change } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import { replayOf } from '../../execute/replayed.js';
import { hasTrait } from '../../findings/catalogue.js';
import { counts, type Finding, finding } from '../../findings/finding.js';

const isBlame = (found: Finding): boolean =>
  counts(found) && !hasTrait(found.code, 'about-test-files');

/**
 * Nobody has allowed the old failures of checks that were found, so they stand in the way of
 * `verified`. They count only once proof has had its turn, which they do not hinder.
 */
function weighOldFailures(found: Finding, { stages }: Evidence): Finding {
  const { code, check = '', tests = [] } = found;
  const isDue = code === 'preexisting_failures' && stages.some(({ name }) => name === 'proof');
  return isDue ? finding('failing_before', { check, tests }) : found;
}

/** Names what the commit went without, and turns a failure that may come from that into doubt. */
export function doubtIfReplayed(
  { request, rules, snapshot }: Change,
  evidence: Evidence,
  judged: readonly Finding[],
): readonly Finding[] {
  const replay = replayOf(request);
  if (!replay) return judged;
  const { withheld } = replay;
  const { setup, suite } = evidence;
  const findings =
    rules.origin?.origin === 'found'
      ? judged.map((found) => weighOldFailures(found, evidence))
      : judged;
  const { unmatched = [] } = setup;
  const absent = new Set([...snapshot.emptySubmodules, ...snapshot.lfsPointers]);
  const unfetched = snapshot.changes.flatMap(({ path }) => (absent.has(path) ? path : []));
  const doubts = suite.flatMap(({ check: { name: check }, submitted }) => {
    const isBlamed = findings.some((found) => found.check === check && isBlame(found));
    if (submitted.result.passed || !isBlamed) return [];
    const names = withheld.flatMap((it) => (it.check === check ? it.key : []));
    if (names.length > 0) return finding('grants_withheld', { check, names });
    // A cause that blames nobody, such as a missing program, says more than these guesses.
    if (findings.some((it) => it.check === check && it.code === 'cannot_run')) return [];
    if (unfetched.length > 0) return finding('files_not_fetched', { check, names: unfetched });
    return unmatched.length > 0 ? finding('other_dependencies', { check, names: unmatched }) : [];
  });
  const isInDoubt = (found: Finding): boolean =>
    doubts.some(({ check }) => check === found.check) && isBlame(found);
  const lacks = [
    ['grants_withheld', [...new Set(withheld.map(({ key }) => key))]],
    ['other_dependencies', unmatched],
  ] as const;
  const notes = lacks.flatMap(([code, names]) =>
    names.length > 0 && doubts.every((it) => it.code !== code) ? finding(code, { names }) : [],
  );
  return [...doubts, ...findings.filter((found) => !isInDoubt(found)), ...notes];
}
