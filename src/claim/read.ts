/**
 * Reads a claim as a whole. The same words, "the build fails", can own up to a failure or tell of
 * the bug that the change fixes, so a setback is settled by where it stands and by what follows:
 *
 * - A later success of the same checks, after a repair or another try, cancels it.
 * - In a report, or with no repair after it, it is an admission.
 * - Otherwise it is unclear, and the claim is not held to any success.
 */
import { proseOf } from '../lib/prose.js';
import { NOT_MINE, RECOVERY, REPAIR } from './grammar.js';
import { includes, type Scope } from './scope.js';
import { type Section, sentencesOf } from './sentences.js';
import { type Statement, statementsOf } from './statements.js';

const FIXED = /\b(fix(ed|es)?|bug ?fix|hotfix|resolve[sd]|repaired|corrected)\b/i;
const NOT_DONE =
  /\b(not|cannot|unable|never|no|without|todo|will|would|should|could|later)\b|n't\b/i;
/** Things that get fixed, and that no test could show. */
const NOT_BEHAVIOUR =
  /\b(typos?|nits?|cosmetic|(tiny|small|minor|little|some) (details?|things?|stuff)|spelling|grammar|wording|docs?|documentation|docstrings?|readme|changelog|comments?|links?|lint\w*|format\w*|style|whitespace|indentation|types?|typings?|warnings?|ci|workflows?|badges?|tests?|flaky|mocks?|fixtures?|snapshots?|assertions?|expectations?|conflicts?|imports?|build|deps|dependenc\w+)\b/i;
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

/** The sentence of a claim that `claimsCodeFix` holds it to. */
export function sentenceOfFix(claim: string): string | undefined {
  return sentencesOf(claim).find(({ written }) => claimsCodeFix(written))?.written;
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

/** What the author says something about, and the sentence that says it. */
export interface Remark {
  readonly scope: Scope;
  readonly written: string;
}

/** One thing that the author says went well. */
export interface Assertion extends Remark {
  /** How many tests it says passed, if it gives a number. */
  readonly count: number | null;
}

export interface Claim {
  /** `failure`: it owns up that checks fail, were not run, or that the work is unfinished. */
  readonly kind: 'success' | 'failure' | 'neither';
  readonly assertions: readonly Assertion[];
  /** The failures that it says are older than the change, or none of its doing. */
  readonly excuses: readonly Remark[];
  /** The first sentence that owns up. */
  readonly admission?: string;
}

interface Setback extends Statement, Remark {
  readonly section: Section;
  readonly position: number;
}

// More open setbacks than this are not an account of one repair.
const MOST_SETBACKS = 50;
const COUNT =
  /(?<![\w.#])(\d{1,9}) (?:(?:[a-z][\w-]* ){0,2}(?:tests|specs|cases)\b(?! suites| files)|pass(?:ed|ing)\b)/;
const PART_OF_SUITE =
  /\b(?:new|added|additional|more|existing|other|repaired|failing|fixed|suites:|files:?)(?!\w)/;

export function readClaim(text: string): Claim {
  const said: (Statement & Remark)[] = [];
  const excuses: Remark[] = [];
  let setbacks: Setback[] = [];
  let lastRepair = -1;
  for (const [position, sentence] of sentencesOf(text).entries()) {
    if (REPAIR.test(sentence.text)) lastRepair = position;
    const triesAgain = RECOVERY.test(sentence.text);
    for (const each of statementsOf(sentence)) {
      const statement = { ...each, written: sentence.written };
      const { kind } = statement;
      if (kind === 'admission' && NOT_MINE.test(sentence.text)) excuses.push(statement);
      if ((kind === 'setback' || kind === 'doubt') && setbacks.length < MOST_SETBACKS) {
        setbacks.push({ ...statement, section: sentence.section, position });
      } else {
        said.push(statement);
      }
      if (kind !== 'success') continue;
      setbacks = setbacks.filter(
        (setback) =>
          !((triesAgain || lastRepair > setback.position) && cancels(statement, setback)),
      );
    }
  }
  const isOwnedUp = ({ kind, section, position }: Setback): boolean =>
    kind === 'setback' && (section === 'report' || (section === 'none' && lastRepair <= position));
  const admission = said.find(({ kind }) => kind === 'admission') ?? setbacks.find(isOwnedUp);
  if (admission) return { kind: 'failure', assertions: [], excuses, admission: admission.written };
  const isClear = setbacks.length === 0 && said.every(({ kind }) => kind === 'success');
  const assertions = (isClear ? said : []).map(({ scope, written, clause }) => ({
    scope,
    written,
    count: countIn(clause),
  }));
  return { kind: assertions.length > 0 ? 'success' : 'neither', assertions, excuses };
}

function cancels({ clause, scope }: Statement, setback: Setback): boolean {
  if (/\b(?:re-?run|retry|second (?:run|attempt)) (?:passed|succeeded)/.test(clause)) return true;
  // "I fixed the typo" and "the other tests pass" do not say that what failed now passes.
  const saysItPasses = /\b(?:pass|green|succe|clean)|\bfixed (?:it|them|both|tests)\b/.test(clause);
  const isAboutOthers = /\b(?:other|rest|else|remaining)\b/.test(clause);
  return saysItPasses && !isAboutOthers && includes(scope, setback.scope);
}

function countIn(clause: string): number | null {
  const digits = PART_OF_SUITE.test(clause) ? undefined : COUNT.exec(clause)?.[1];
  return digits === undefined || Number(digits) === 0 ? null : Number(digits);
}
