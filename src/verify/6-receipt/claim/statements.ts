import * as grammar from './grammar.js';
import type { Sentence } from './prose.js';
import { EVERYTHING, scopeOf, toolsIn, type Scope } from './scope.js';

export interface Statement {
  /** `setback` is a failure in the past tense, which a later success can overtake. */
  readonly kind: 'success' | 'setback' | 'failure';
  readonly scope: Scope;
  readonly clause: string;
  /** It speaks of a repair or another try. */
  readonly recovers: boolean;
}

const CLAUSE_BREAK =
  /[;()]| [-–—]+ |[—→]|->|,? (?=(?:but|however|although|though|while|whereas|because|since|except|apart from|aside from|other than|save for|barring|with \w+ exceptions?|as (?:i|we)|so(?! that| far))\b)|, (?=(?:and|then|which|including|now|i|we|all|it|they)\b)| and (?=(?:now|i|we|it|they|all|everything|the|then|passes|no)\b)|: (?=(?:i|we|the|they|it|all)\b)/;
const CONJUNCTION =
  /^(?:(?:and|as|but|however|although|though|while|because|since|so|then|unfortunately|sorry|note),?:? )+/;
const EVERY_REPAIR = new RegExp(grammar.REPAIRED, 'g');
const EVERY_DENIAL = new RegExp(grammar.NO_FAILURE, 'g');
const RATIO = /(?<![\d/.])(\d{1,9}) ?(?:\/|of(?: the)?|out of) ?(\d{1,9})\b(?!\/)/;

export function statementsOf(sentence: Sentence): Statement[] {
  const { text, section } = sentence;
  const recovers = grammar.RECOVERY.test(text);
  const statements: Statement[] = [];
  let subject = EVERYTHING;
  let isAttempt = false;
  let isCondition = false;
  for (const part of text.split(CLAUSE_BREAK)) {
    const whole = part.trim();
    const clause = whole.replace(CONJUNCTION, '');
    if (clause === '') continue;
    const contrasts = /^(?:but|however|though|although)\b/.test(whole);
    if (isCondition && whole.startsWith('and ')) continue;
    if (whole.startsWith('while ') && grammar.DESCRIPTION.test(text)) continue;
    isCondition = grammar.HYPOTHETICAL.test(clause) && !/\bwill not\b/.test(clause);
    if (grammar.CHECK_WORD.test(clause) || (subject === EVERYTHING && /\d pass/.test(clause)))
      subject = scopeOf(clause);

    const previous = statements.at(-1);
    let kind = kindOf(clause, sentence);
    if (isAttempt && contrasts && kind === null) kind = 'setback';
    if (previous && grammar.EXCEPTION.test(clause) && !/\bskip/.test(clause)) kind = 'failure';
    if (previous && contrasts && grammar.BARE_TESTS.test(clause)) kind = 'failure';
    isAttempt ||= /^(?:i |we )?(?:attempted|tried)\b/.test(clause);
    if (kind === null || (section === 'background' && !/\b(?:now|still|i)\b/.test(clause)))
      continue;
    const coversAll =
      kind === 'success' && grammar.COMPLETE.test(clause) && !grammar.PASSING.test(clause);
    const allPass = /\b(?:everything|all (?:the )?checks)\b/.test(clause);
    const scope = coversAll
      ? EVERYTHING
      : allPass
        ? { ...EVERYTHING, coversAllTests: true }
        : subject;
    statements.push({ kind, scope, clause, recovers });
    // "Tests and lint pass" says two things.
    const tools = kind === 'success' && scope.kind === 'tests' ? toolsIn(clause) : null;
    if (tools) statements.push({ kind, scope: tools, clause: '', recovers: false });
  }
  const implied = impliedKind(sentence, statements);
  if (implied) statements.push({ kind: implied, scope: subject, clause: text, recovers });
  return statements;
}

/** What a mark, a heading or a bare command says without a verb. */
function impliedKind(sentence: Sentence, said: readonly Statement[]): Statement['kind'] | null {
  const { text, section, ticked } = sentence;
  const namesCheck = grammar.CHECK_WORD.test(text);
  if (/[❌✗✘🔴]/u.test(text) && namesCheck && section !== 'background') return 'failure';
  if (/^⚠ ?cmd_/u.test(text)) return 'failure';
  if (said.length > 0) return null;
  if (section === 'open' && /\w/.test(text) && !/^(?:none|nothing|n\/a)\b/.test(text))
    return 'failure';
  if (/^cmd_\w+\.?$/.test(text) && (section === 'testing' || ticked)) return 'success';
  return /^[✅✔✓] ?cmd_|[✅✔✓]$/u.test(text) && namesCheck ? 'success' : null;
}

function kindOf(clause: string, { section, ticked }: Sentence): Statement['kind'] | null {
  const own = clause.slice(0, grammar.REPORTED.exec(clause)?.index);
  const stated = own.slice(0, grammar.HYPOTHETICAL.exec(own)?.index).trim();
  const afterCondition = /^(?:when|once|after)\b[^,]*, (.*)/.exec(clause)?.[1];
  const fact = (
    afterCondition && /\b(?:i|run|ran|running)\b/.test(clause) ? afterCondition : stated
  ).replace(/^[^\w]+/, '');
  if (
    grammar.DESCRIPTION.test(fact) &&
    !ticked &&
    !/\b(?:still|not|all)\b|\d+ (?:pass|fail)/.test(fact)
  )
    return null;

  const isDenied = /\b(?:not|never|unable|tried|attempted|trying)\b/.test(fact);
  const repaired = isDenied ? fact : fact.replace(EVERY_REPAIR, keepVerb);
  const rest = repaired.replace(EVERY_DENIAL, 'nofault');
  if (
    grammar.UNFINISHED.test(rest) ||
    grammar.HANDED_OVER.test(own) ||
    /\bstill needs?\b|\bneeds? to be (?:run|fixed)/.test(clause)
  ) {
    return grammar.AT_FIRST.test(rest) && grammar.PAST_TENSE.test(rest) ? 'setback' : 'failure';
  }
  if (grammar.FAILURE.test(rest) || fallsShort(rest)) {
    if (grammar.LASTING.test(rest)) return 'failure';
    if (grammar.BEFORE.test(rest)) return null;
    return grammar.PAST_TENSE.test(rest) || grammar.AT_FIRST.test(rest) ? 'setback' : 'failure';
  }
  if (
    section === 'plan' ||
    (grammar.BEFORE.test(rest) && !/\b(?:now|still|as before)\b/.test(rest))
  )
    return null;
  const deniesFailure =
    rest !== repaired &&
    (grammar.CHECK_WORD.test(fact) || /\b(?:0|nothing|regressions?|failures)\b/.test(fact));
  if (deniesFailure) return 'success';
  if (/\b(?:not|never)\b/.test(rest)) return null;
  return grammar.PASSING.test(rest) || grammar.COMPLETE.test(rest) ? 'success' : null;
}

function keepVerb(phrase: string): string {
  return /^(?:fixed|resolved|repaired|corrected|addressed)/.test(phrase)
    ? 'fixed tests'
    : 'repaired';
}

/** "41/43 passing", or "95% of tests pass". */
function fallsShort(clause: string): boolean {
  if (!/\bpass|\bgreen/.test(clause)) return false;
  const ratio = RATIO.exec(clause);
  if (ratio && !/\bskip/.test(clause)) return Number(ratio[1]) < Number(ratio[2]);
  return /(?<![\d.])\d\d?(?:\.\d+)?% (?:of (?:the )?)?(?:tests|pass)/.test(clause);
}
