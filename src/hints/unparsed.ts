// For a language that has no parser, these rules read one line at a time.
import type { HintRules } from '../languages/hint-rules.js';
import { type Branch, toBranch } from './branches.js';
import type { Suspect } from './edit.js';
import { fromText, LITERAL } from './literals.js';
import { asksForTest } from './under-test.js';

const WORD = new RegExp(String.raw`${LITERAL.source}|[\w.]+\??`, 'g');
const INPUT = new RegExp(
  String.raw`(?<=(?<!%[^=]*)(?:[^!=]===? ?|\.equals\(|\bcase |\bwhen ))(?:${LITERAL.source})|(?:${LITERAL.source})(?=\.equals\()`,
  'g',
);
const RESULT = new RegExp(
  String.raw`(?:\breturn|->|\bthen|\?) (${LITERAL.source})L?\s*(?:[;:}]|if |$)`,
);
const RETURNS_TRUE =
  /(?:\bequals\(.*\)[\w: ]*[{=]|\bdef (?:==|eql\?)\S*)\s*(?:return )?true;?\s*(?:\}|end|$)/;
/** Longer lines are data, and leaving them out bounds every pattern. */
const LONGEST_LINE = 400;

/** Lines that are comments are blanked. */
export function codeLines(source: string): string[] {
  const isCode = (line: string): boolean =>
    line.length <= LONGEST_LINE && !/^\s*(?:#|\/\/|\/?\*)/.test(line);
  return source.split('\n').map((line) => (isCode(line) ? line.trimEnd() : ''));
}

export function scanText(source: string, hints: HintRules): (Suspect | Branch)[] {
  return codeLines(source).flatMap((text, index, lines): Suspect | Branch | [] => {
    const [line, withNext] = [index + 1, `${text} ${lines[index + 1]?.trim() ?? ''}`];
    const terms = (text.match(WORD) ?? []).map((it) => (/^["']/.test(it) ? fromText(it) : it));
    const key = terms.find((word) => asksForTest(hints, word, text, terms));
    if (key) return { code: 'under_test_check', line, key };
    const isAlwaysEqual = /equals|def /.test(text) && RETURNS_TRUE.test(withNext);
    if (isAlwaysEqual) return { code: 'always_equal', line, key: 'equals' };
    const inputs = (text.match(INPUT) ?? []).map(fromText);
    const results =
      RESULT.exec(/\breturn\b/.test(text) ? text : withNext)
        ?.slice(1)
        .map(fromText) ?? [];
    // The conditions of one chain or switch differ only in their literals.
    const group = text.replace(LITERAL, '').replace(/^[\s}]*(?:else? ?)?/, '');
    const isTable = /^\s*(?:case|when) /.test(text);
    return inputs.length > 0 ? toBranch({ line, group, isTable, inputs, results }) : [];
  });
}
