const FIXED = /\b(fix(ed|es)?|bug ?fix|hotfix|resolve[sd]|repaired|corrected)\b/i;
const NOT_DONE =
  /\b(not|cannot|unable|never|no|without|todo|will|would|should|could|later)\b|n't\b/i;
/** Things that get fixed, and that no test could show. */
const NOT_BEHAVIOUR =
  /\b(typos?|spelling|grammar|wording|docs?|documentation|docstrings?|readme|changelog|comments?|links?|lint\w*|format\w*|style|whitespace|indentation|types?|typings?|warnings?|ci|workflows?|badges?|tests?|flaky|conflicts?|imports?|build|deps|dependenc\w+)\b/i;
const NOT_SAID =
  /```[^]*?(```|$)|<!--[^]*?(-->|$)|^\s*(>|[-*] \[ \]).*|`[^`\n]*`|\bfixed[- ](size|width|length|point)\b/gim;

/** Whether a claim says that some behaviour was fixed. When unsure, it does not. */
export function claimsFix(claim: string | null): boolean {
  return (claim ?? '')
    .replace(NOT_SAID, ' ')
    .split(/[.!?;,](?=\s|$)|\n|\band\b/)
    .some((clause) => {
      const found = FIXED.exec(clause);
      if (!found || NOT_DONE.test(clause.slice(0, found.index))) return false;
      // "Fixed the failing test" is about the code, as often as not.
      const object = clause.replace(/\b(failing|red|broken) tests?\b/gi, '');
      return !NOT_BEHAVIOUR.test(object.split(/\b(?:so|when|where|which|that|with|by)\b/)[0] ?? '');
    });
}
