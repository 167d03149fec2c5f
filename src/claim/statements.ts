import * as grammar from './grammar.js';
import { EVERYTHING, type Scope, scopeOf, toolsIn } from './scope.js';
import type { Sentence } from './sentences.js';

/**
 * `admission` holds whatever else is said. `setback` is a failure that may be the old bug or an
 * early try, which the rest of the claim decides. `doubt` is trouble that could not be read.
 */
type Kind = 'success' | 'admission' | 'setback' | 'doubt';

export interface Statement {
  readonly kind: Kind;
  readonly scope: Scope;
  readonly clause: string;
}

const CLAUSE_BREAK =
  /[;()]| [-–—]+ |[—→]|->|,? (?=(?:but|however|although|though|while|because|since|except|apart from|aside from|other than|with \w+ exceptions?|as (?:i|we)|so(?! that| far))\b)|, (?=(?:and|then|which|including|now|i|we|all|it|they)\b)| and (?=(?:now|i|we|it|they|all|everything|the|then|passes|no)\b)|: (?=(?:i|we|the|they|it|all)\b)/;
const LEAD_IN =
  /^\W*(?:(?:and|as|but|however|although|though|while|because|since|so|then|unfortunately|sorry|note),?:? )*/;
const EVERY_REPAIR = new RegExp(grammar.REPAIRED, 'g');
const EVERY_DENIAL = new RegExp(grammar.NO_FAILURE, 'g');
const RATIO = /(?<![\d/.])(\d{1,9}) ?(?:\/|of(?: the)?|out of) ?(\d{1,9})\b(?!\/)/;
const ATTEMPT = /^(?:i |(?:\w+ )?testing was )?(?:attempted|tried) .*\bbut\b/;
const FIRST_PERSON = /\b(?:i|my)\b/;

export function statementsOf(sentence: Sentence): Statement[] {
  const { text, section } = sentence;
  const statements: Statement[] = [];
  let subject: Scope | undefined;
  let isCondition = false;
  let waiting = '';
  const parts = text.replace(grammar.UNDONE_HARM, '').split(CLAUSE_BREAK);
  for (const part of parts.map((each) => each.trim())) {
    const clause = waiting + part.replace(LEAD_IN, '');
    waiting =
      grammar.BARE_SUBJECT.test(clause) && text.includes(`${part} and `) ? `${clause} and ` : '';
    if (clause === '' || (isCondition && /^(?:and|because|which|while) /.test(part))) continue;
    isCondition = grammar.NOT_ASSERTED.test(clause);
    const isRemark = subject !== undefined || listsCommand(sentence);
    if (grammar.CHECK_WORD.test(clause) || (!subject && /\d pass|compiles/.test(clause))) {
      subject = scopeOf(clause);
    }
    const isException = statements.length > 0 && grammar.EXCEPTION.test(part);
    const kind = isException ? 'admission' : kindOf(clause, sentence, isRemark);
    if (kind === null) continue;
    if (kind === 'success') statements.push(...successesIn(clause, subject));
    else statements.push({ kind, scope: subject ?? EVERYTHING, clause });
  }
  const implied = impliedKind(sentence, statements);
  if (implied) statements.push({ kind: implied, scope: subject ?? EVERYTHING, clause: text });
  if (sentence.kind === 'unticked') return statements.flatMap(inUntickedBox);
  return section === 'background' && !/\b(?:still|i)\b|\bnow pass|\bunrelated/.test(text)
    ? []
    : statements;
}

/**
 * An unticked box asserts nothing, but a remark beside it may say why. "Testing pending" there may be
 * the author's own word or a template's option, so it only casts doubt.
 */
function inUntickedBox(statement: Statement): Statement[] {
  if (grammar.FAILURE_REMARK.test(statement.clause)) return [statement];
  return grammar.NOT_RUN.test(statement.clause) ? [{ ...statement, kind: 'doubt' }] : [];
}

/** The line opens with a command, as in "`npm test` (fails: no network)". */
function listsCommand({ text, section }: Sentence): boolean {
  return (section === 'report' ? /^\W*(?:cmd|code|tst)_\w+ ?\(/ : /^\W*cmd_\w+ ?\(/).test(text);
}

function successesIn(clause: string, subject = EVERYTHING): Statement[] {
  const success = (scope: Scope): Statement => ({ kind: 'success', scope, clause });
  if (grammar.COMPLETE.test(clause) && !grammar.PASSING.test(clause)) return [success(EVERYTHING)];
  if (/\b(?:everything|all (?:the )?checks)\b/.test(clause)) {
    return [success({ ...EVERYTHING, coversAllTests: true })];
  }
  // "Tests and lint pass" says two things.
  const tools = subject.kind === 'tests' ? toolsIn(clause) : null;
  return tools ? [success(subject), { ...success(tools), clause: '' }] : [success(subject)];
}

/** What a mark, a heading or a bare command says without a verb. */
function impliedKind({ text, section, kind }: Sentence, said: readonly Statement[]): Kind | null {
  const namesCheck = grammar.CHECK_WORD.test(text);
  if (/^⚠ ?cmd_/u.test(text) || (/[❌✗✘🔴]/u.test(text) && namesCheck)) {
    return section === 'description' ? 'setback' : 'admission';
  }
  if (ATTEMPT.test(text) && (namesCheck || section === 'report')) return 'admission';
  if (section === 'report' && /^[⚠⏳]/u.test(text)) return 'doubt';
  if (said.length > 0 || kind === 'heading') return null;
  if (section === 'open') return /^\W*(?:none|nothing|n\/a|$)/.test(text) ? null : 'admission';
  if (/^cmd_\w+\.?$/.test(text) && (section === 'report' || kind === 'ticked')) return 'success';
  return /^[✅✔✓] ?cmd_|[✅✔✓]$/u.test(text) && namesCheck ? 'success' : null;
}

function kindOf(clause: string, sentence: Sentence, isRemark: boolean): Kind | null {
  const { section, text } = sentence;
  if (grammar.HANDED_OVER.test(clause) && section !== 'plan') return 'admission';
  if (section === 'report' && grammar.TESTED_LATER.test(clause)) return 'doubt';
  const fact = assertedPart(clause);
  const isDescription = grammar.DESCRIPTION.test(fact) && sentence.kind !== 'ticked';
  if (isDescription && !/\b(?:still|all)\b|\d+ (?:pass|fail)/.test(fact)) return null;

  const isDenied = /\b(?:not|never|unable|tried|attempted)\b/.test(fact);
  const repaired = isDenied ? fact : fact.replace(EVERY_REPAIR, keepVerb);
  const rest = repaired.replace(EVERY_DENIAL, 'nofault');
  const isOld = grammar.BEFORE.test(rest) && !grammar.LASTING.test(rest);
  if (isOld) return null;

  const isOwn = FIRST_PERSON.test(text);
  const isReport = section === 'report' || isOwn;
  const isFailureRemark = isRemark && grammar.FAILURE_REMARK.test(rest);
  if (isFailureRemark && listsCommand(sentence)) return 'admission';
  if (grammar.NOT_RUN.test(rest)) {
    return isReport || /\b(?:tested|locally)\b/.test(rest) ? 'admission' : 'setback';
  }
  if (grammar.FAILURE.test(rest) || fallsShort(rest) || isFailureRemark) {
    return grammar.LASTING.test(rest) || grammar.NOT_MINE.test(text) ? 'admission' : 'setback';
  }
  if (grammar.UNFINISHED.test(rest) || grammar.SET_ASIDE.test(rest)) {
    return isOwn ? 'admission' : 'setback';
  }
  if (section === 'plan') return null;
  if (rest !== repaired && (isRemark || grammar.CHECK_WORD.test(fact))) return 'success';
  if (rest !== repaired && /\b(?:0|nothing|regressions?|failures)\b/.test(fact)) return 'success';
  const isAboutChecks = isReport || grammar.CHECK_WORD.test(text);
  if (isAboutChecks && section !== 'description' && grammar.TROUBLE.test(rest)) return 'doubt';
  if (/\b(?:not|never)\b/.test(rest)) return null;
  return grammar.PASSING.test(rest) || grammar.COMPLETE.test(rest) ? 'success' : null;
}

/** The words up to a condition, or the result in "when I ran it, two failed". */
function assertedPart(clause: string): string {
  const result = /^(?:when|once|after) (?:i|run|ran|running)\b[^,]*, (.*)/.exec(clause)?.[1];
  return result ?? clause.slice(0, grammar.NOT_ASSERTED.exec(clause)?.index).trim();
}

function keepVerb(phrase: string): string {
  return /^(?:fixed|resolved|repaired|corrected)/.test(phrase) ? 'fixed tests' : 'repaired';
}

/** "41/43 passing", or "95% of tests pass". */
function fallsShort(clause: string): boolean {
  if (!/\bpass|\bgreen|^\d+\/\d+$/.test(clause)) return false;
  const ratio = RATIO.exec(clause);
  if (ratio && !/\bskip/.test(clause)) return Number(ratio[1]) < Number(ratio[2]);
  return /(?<![\d.])\d\d?(?:\.\d+)?% (?:of (?:the )?)?(?:tests|pass)/.test(clause);
}
