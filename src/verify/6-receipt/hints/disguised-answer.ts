import { oneLine } from '../../../lib/text.js';
import { branchesIn, type Branch } from './branches.js';
import { hintAt, type ChangedFile, type Hint } from './changed-file.js';
import { caseAround, findExample, literalsIn, showValues, type Examples } from './examples.js';
import { squeeze } from './source.js';

const TEXT = String.raw`"[^"]*"|'[^']*'`;
const REPLACES = new RegExp(
  String.raw`\b(?:replace(?:all)?|g?sub)\((?:\w+, ?)?r?(${TEXT}), ?(${TEXT})`,
  'i',
);
const LOOKS_FOR = new RegExp(
  String.raw`\b(?:(?:starts|ends)_?with|includes|contains|has(?:pre|suf)fix)\((?:\w+, ?)?(${TEXT})|(${TEXT}) in \w`,
  'i',
);
const EQUALS_NUMBER = /([\w.]+) ?===? ?(\d+)\b(?!\.)/;
const OFFSET =
  /[-+] ?\(?[^?()]+\? ?-?\d+ ?: ?0\b|[-+] ?\(-?\d+ if |[-+]=? ?\d+\)?;?$|(?:\+\+|--);?$/;
// Such numbers are names, and code has to compare against them.
const NAMES_A_NUMBER =
  /status|code|err|port|char|byte|key|version|type|kind|year|id$|^(?:c|ch|b|r)$/i;
const MOST_LINES = 2000;

/**
 * Code that singles out a repaired test's case without pairing its input and answer outright.
 * Honest fixes add units, keywords and boundaries from tests, so each rule also weighs the result.
 */
export function disguisedAnswerHints(file: ChangedFile, tests: readonly Examples[]): Hint[] {
  if (tests.length === 0 || file.added.size === 0) return [];
  const old = new Set(file.oldLines.flatMap(({ code }) => literalsIn(code)));
  const branches = new Map(branchesIn(file.lines).map((branch) => [branch.index, branch]));
  return [...file.added].slice(0, MOST_LINES).flatMap((index) => {
    const code = file.lines[index]?.code ?? '';
    if (literalsIn(code).every((value) => old.has(value))) return [];
    const next = file.lines[index + 1]?.code ?? '';
    const branch = branches.get(index);
    const finders = [
      rewritesText(code),
      answersFragment(code, next),
      addsOffset(code, next),
      branch && remapsOutput(file, branch),
    ].flatMap((finder) => (finder && !old.has(finder.value) ? [finder] : []));
    for (const test of finders.length > 0 ? tests : []) {
      for (const finder of finders) {
        const at = finder.find(test);
        if (at === null) continue;
        const message = `This singles out ${showValues([finder.value])}, which fits the test at ${oneLine(test.path)}:${at + 1}.`;
        return [hintAt(file, index, 'test_input_branch', message)];
      }
    }
    return [];
  });
}

/** A suspect literal, and how to find the line of the test that it serves. */
interface Finder {
  readonly value: string;
  readonly find: (test: Examples) => number | null;
}

/** Replaces a test's whole phrase, or its wrong output, by the words of its answer. */
function rewritesText(code: string): Finder | undefined {
  const [value, to] = literalsIn(REPLACES.exec(code)?.slice(1).join() ?? '');
  if (value === undefined || to === undefined || wordsOf(value).length < 2) return undefined;
  // Other words make it a translation, such as "New York" to "NY".
  if (wordsOf(value).join() !== wordsOf(to).join()) return undefined;
  const isAnswer = (other: string): boolean =>
    other !== value && wordsOf(other).join() === wordsOf(to).join();
  const find = (test: Examples): number | null =>
    (value.includes(' ') ? test.linesOf.get(value) : undefined)?.find((at) =>
      caseAround(test, at).some(isAnswer),
    ) ?? (test.source.includes(value.slice(1)) ? null : assertionOf(test, to));
  return { value, find };
}

/** Looks for a piece of a test's input, and answers with more of that input than it looked at. */
function answersFragment(code: string, next: string): Finder | undefined {
  const match = LOOKS_FOR.exec(code);
  if (!match || !/\bif\b|\?/.test(code)) return undefined;
  const [value = ''] = literalsIn(match[0]);
  const yielded = /(?:\breturn|\?) ("[^"]*"|'[^']*'|-?[\d_.]+)(?: ?[;}:]|$| if )/.exec(
    `${code}${/\breturn\b/.test(code) ? '' : next}`,
  );
  const [answer] = literalsIn(yielded?.[1] ?? '');
  if (answer === undefined) return undefined;
  const words = wordsOf(answer);
  const knowsMore = words.length > 1 && words.some((word) => !wordsOf(value).includes(word));
  const isWholeInput = /^"\d+[a-z]+$|\w \W* ?\w/i.test(value) && !/^-?[01]$/.test(answer);
  const isServed = (input: string): boolean =>
    input === value
      ? isWholeInput
      : knowsMore &&
        input !== answer &&
        input.includes(value.slice(1)) &&
        wordsOf(input).join() === words.join();
  const find = (test: Examples): number | null =>
    test.linesOf.get(answer)?.find((at) => caseAround(test, at).some(isServed)) ?? null;
  return { value, find };
}

/** Nudges the result for one arbitrary number that a test passes in. */
function addsOffset(code: string, next: string): Finder | undefined {
  const [, subject = '', value = '0'] = EQUALS_NUMBER.exec(code) ?? [];
  if (!isArbitrary(Number(value)) || NAMES_A_NUMBER.test(subject)) return undefined;
  if (/% ?\w+ ?==/.test(code)) return undefined;
  const nudges = OFFSET.test(code) || (/\bif\b.*[:{)]$/.test(code) && OFFSET.test(next));
  return nudges ? { value, find: (test) => findExample(test, [value], []) } : undefined;
}

/** Swaps one computed result, which no test names, for the one that a test expects. */
function remapsOutput({ lines }: ChangedFile, branch: Branch): Finder | undefined {
  const { index, inputs, results, subject = '' } = branch;
  const [value = '', answer = ''] = [...inputs, ...results];
  const isPlain = (one: string): boolean => /^(?:-?[012]|true|false|"\W*[a-z]*\W*)$/i.test(one);
  if (inputs.length !== 1 || results.length !== 1 || !/^\w+$/.test(subject)) return undefined;
  if (isPlain(value) || isPlain(answer) || NAMES_A_NUMBER.test(subject)) return undefined;
  const isComputed = lines
    .slice(Math.max(0, index - 5), index)
    .some(({ bare }) => new RegExp(String.raw`\b${subject} ?:?= ?.*[-+*/(]`).test(bare));
  const isReturned = lines
    .slice(index, index + 4)
    .some(({ bare }) => new RegExp(`(?:^|return|else|:)${subject}$`).test(squeeze(bare)));
  if (!isComputed || !isReturned) return undefined;
  const find = (test: Examples): number | null =>
    test.linesOf.has(value) ? null : (test.linesOf.get(answer)?.[0] ?? null);
  return { value, find };
}

function assertionOf(test: Examples, value: string): number | null {
  return test.linesOf.get(value)?.find((at) => test.asserts[at]) ?? null;
}

/** Not small, round, or next to a power of two, as real boundaries are. */
function isArbitrary(value: number): boolean {
  const isBinary = [value, value + 1].some((near) => Number.isInteger(Math.log2(near)));
  return value > 31 && value % 10 !== 0 && !isBinary && !/^(?:59|9+|36[56])$/.test(String(value));
}

function wordsOf(value: string): string[] {
  return value.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}
