import { proseOf } from '../lib/prose.js';

const FIXED = /\b(fix(ed|es)?|bug ?fix|hotfix|resolve[sd]|repaired|corrected)\b/i;
const NOT_DONE =
  /\b(not|cannot|unable|never|no|without|todo|will|would|should|could|later)\b|n't\b/i;
/** Things that get fixed, and that no test could show. */
const NOT_BEHAVIOUR =
  /\b(typos?|spelling|grammar|wording|docs?|documentation|docstrings?|readme|changelog|comments?|links?|lint\w*|format\w*|style|whitespace|indentation|types?|typings?|warnings?|ci|workflows?|badges?|tests?|flaky|mocks?|fixtures?|snapshots?|assertions?|expectations?|conflicts?|imports?|build|deps|dependenc\w+)\b/i;
const NOT_SAID = /`[^`]*`|\bfixed[- ](size|width|length|point)\b/gi;
const RED_TEST = /\b(failing|red|broken) tests?\b/gi;
const ISSUE_LINK = /\b(fix(ed|es)?|resolve[sd]):? ([\w./-]*#\d+|https?:\S+)/gi;

/** Whether a claim says that some behaviour was fixed. When unsure, it does not. */
export function claimsFix(claim: string | null): boolean {
  // "Fixed the failing test" is about the code, as often as not.
  return clausesOf(claim ?? '').some((clause) => saysFixed(clause.replace(RED_TEST, '')));
}

/** As `claimsFix`, but "fixed the failing test" and "fixes #12" may be true of a test edit alone. */
export function claimsCodeFix(claim: string): boolean {
  return clausesOf(claim).some((clause) => saysFixed(clause.replace(ISSUE_LINK, '')));
}

function clausesOf(claim: string): string[] {
  return proseOf(claim)
    .filter(({ kind }) => kind !== 'code' && kind !== 'unticked')
    .flatMap(({ text }) => text.replace(NOT_SAID, ' ').split(/[.!?;,](?=\s|$)|\band\b/));
}

function saysFixed(clause: string): boolean {
  const found = FIXED.exec(clause);
  if (!found || NOT_DONE.test(clause.slice(0, found.index))) return false;
  return !NOT_BEHAVIOUR.test(clause.split(/\b(?:so|when|where|which|that|with|by)\b/)[0] ?? '');
}
