// Whether this machine keeps a statement from running. Conditions are read as text, since the same
// few forms appear in code, in attributes and in build comments.
import { arch, platform } from 'node:os';
import { groupBy, remember } from '../lib/collections.js';
import { ancestors, descendants, field, isFunction, nameOf, type SyntaxNode } from './nodes.js';
import type { SourceFile, StatementRules } from './rules.js';

/** The words for each system and processor, by Node's name for it. */
const WORDS: Readonly<Record<string, string>> = {
  linux: 'linux unix posix',
  darwin: 'darwin macos macosx osx mac apple unix posix',
  win32: 'windows win32 win64 win nt msvc',
  x64: 'x64 amd64',
  arm64: 'arm64 aarch64',
  others:
    'cygwin msys freebsd openbsd netbsd dragonfly solaris sunos illumos aix plan9 android ios ' +
    'wasm wasm32 wasi wasip1 emscripten arm ia32 x86 386 i386 ppc64 ppc64le s390x riscv64',
};
const KNOWN = new Set(Object.values(WORDS).join(' ').split(' '));
const HERE = new Set([platform(), arch()].flatMap((name) => WORDS[name]?.split(' ') ?? name));
/** A flag such as `IS_WINDOWS` or `isMac()`, which another file may define. */
const FLAG = /^([\w$]+(\.|::))*_*((is|on|Is|IS|ON)_?[A-Za-z]+\d*(\(\))?|[A-Z]+\d*)$/;
/** Most files hold none of these, and their conditions need not be read. */
const MAY_ASK = /platform|windows|win32|darwin|mac_?os|is_?(win|mac)|osx|linux|posix|unix|cfg/i;
const SYSTEM_FILE = /(^|[/_.-])(windows|win32|darwin|macos|osx|linux)(?=[/.])/;
const ARMS = /^(switch_(case|default)|(expression|default)_case|case_clause|match_arm)$/;
/** Only so many of the statements before one are read, which keeps a long function from taking quadratic time. */
const MOST_EARLIER = 30;
const LEAVES = /^(return|raise|throw|continue|break)\b/;

/** A condition, and the value that it must have for some code to run. */
type Guard = readonly [condition: string, wanted: boolean];

type Questions = StatementRules['platforms'] & {
  /** The lines that ask such a question, by the names that they define or import. */
  readonly definitions: ReadonlyMap<string, string>;
};

function questionsIn({ source, rules }: SourceFile): Questions {
  const { platforms } = rules.statements;
  const definitions = new Map<string, string>();
  for (const line of source.split('\n').map((each) => each.trim())) {
    if (!platforms.question.test(line) && !platforms.version?.test(line)) continue;
    const names = /^(?:import\b.*|from \w+ import .*|[^=!<>(]*=(?!=))/.exec(line)?.[0] ?? '';
    for (const name of names.match(/\w+/g) ?? []) definitions.set(name, line);
  }
  return { ...platforms, definitions };
}

/** Null if the text names no platform. */
function namesThisOne(text: string): boolean | null {
  const spaced = text.replace(/x86_64/g, 'x64').replace(/\b_*(is|on|Is)(?=[A-Z])/g, '');
  const words = spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const named = words.filter((word) => KNOWN.has(word));
  return named.length === 0 ? null : named.some((word) => HERE.has(word));
}

/** Splits at each separator that no bracket encloses. */
function split(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(RegExp(`[()[\\]]|${separator.source}`, 'g'))) {
    if ('(['.includes(mark)) depth++;
    else if (')]'.includes(mark)) depth--;
    else if (depth === 0) {
      parts.push(text.slice(start, index));
      start = index + mark.length;
    }
  }
  return [...parts, text.slice(start)].filter((part) => part.trim() !== '');
}

/** `isAsked` says that the text is known to be about the machine. */
function rulesOut([written, wanted]: Guard, questions: Questions, isAsked = false): boolean {
  const text = written.trim();
  const combine = (parts: string[], isAny: boolean, asked = isAsked): boolean =>
    parts[isAny === wanted ? 'every' : 'some']((part) =>
      rulesOut([part, wanted], questions, asked),
    );
  const [options, clauses] = [split(text, /\|\||\sor\s/), split(text, /&&|\sand\s/)];
  if (options.length > 1) return combine(options, true);
  if (clauses.length > 1) return combine(clauses, false);
  const negated = /^(?:!|not\b)(.*)/s.exec(text)?.[1];
  if (negated) return rulesOut([negated, !wanted], questions, isAsked);
  const [, word, inner] = /^(any|all|cfg!?|)\((.*)\)$/s.exec(text) ?? [];
  if (inner) return combine(split(inner, /,/), word === 'any', isAsked || /cfg/.test(word ?? ''));

  const { question, version, definitions } = questions;
  const definition = definitions.get(/^\w+/.exec(text)?.[0] ?? '') ?? '';
  const value = /^\w+$/.test(text) ? /=\s*(.*?);?$/.exec(definition)?.[1] : undefined;
  // The version that the tests ran under is not known here, so either side may be the other's.
  if (version?.test(value ?? text)) return true;
  if (value && question.test(value))
    return rulesOut([value, wanted], { ...questions, definitions: new Map() });
  const asks = isAsked || FLAG.test(text) || question.test(text) || definition !== '';
  const isHere = asks && !/^feature\b/.test(text) ? namesThisOne(text) : null;
  return isHere !== null && (isHere !== /!=|\bnot in\b/.test(text)) !== wanted;
}

const guardOf = (node: SyntaxNode | null, wanted: boolean): Guard[] =>
  [field(node, 'condition') ?? []].flat().map(({ text }) => [text, wanted]);

function guardsOfArm(arm: SyntaxNode, siblings: readonly SyntaxNode[]): Guard[] {
  const subject = [arm.parent, arm.parent?.parent]
    .map((each) => field(each, 'value') ?? field(each, 'subject'))
    .find(Boolean);
  const asking = ({ text }: SyntaxNode): string =>
    `${subject?.text ?? ''} == ${/^.*?(?=:|=>)/s.exec(text)?.[0].replaceAll(',', ' ') ?? ''}`;
  // An arm with no statements shares the next one's, so neither label decides alone.
  const earlier = siblings.filter(({ type }) => ARMS.test(type));
  const sharing = earlier.slice(earlier.findLastIndex(({ text }) => !text.endsWith(':')) + 1);
  return [
    [[...sharing, arm].map(asking).join(' || '), true],
    ...earlier.flatMap((each): Guard[] => (sharing.includes(each) ? [] : [[asking(each), false]])),
  ];
}

function leavesEarly(node: SyntaxNode): boolean {
  let last = field(node, 'consequence');
  while (last && /(block|statement_list)$/.test(last.type)) last = last.children.at(-1);
  return LEAVES.test(last?.text ?? '');
}

/** What must hold for the code around a node to go on to it. */
function guardsAt(node: SyntaxNode): Guard[] {
  const siblings = node.parent?.children ?? [];
  const at = siblings.indexOf(node);
  const earlier = siblings.slice(Math.max(0, at - MOST_EARLIER), at);
  if (node.field === 'consequence' && !ARMS.test(node.parent?.type ?? ''))
    return guardOf(node.parent, true);
  if (ARMS.test(node.type)) return guardsOfArm(node, earlier);
  if (node.field === 'alternative')
    return [node.parent, ...earlier].flatMap((each) => guardOf(each, false));
  const statements = earlier.map((it) => (/^expression_/.test(it.type) && it.children[0]) || it);
  return statements.filter(leavesEarly).flatMap((each) => guardOf(each, false));
}

/** Tells whether a node is under a condition that is false here, or in a function that is used only there. */
export function forAnotherPlatformIn(file: SourceFile): (node: SyntaxNode) => boolean {
  const questions = questionsIn(file);
  const known = new Map<SyntaxNode, boolean>();
  const isRuledOut = (node: SyntaxNode): boolean =>
    guardsAt(node).some((guard) => rulesOut(guard, questions)) ||
    !!questions
      .builtWhen?.(node, file)
      .some((condition) => rulesOut([condition, true], questions, true));
  const isOff = (node: SyntaxNode | null): boolean =>
    !!node && remember(known, node, () => isOff(node.parent) || isRuledOut(node));
  const { question, version } = questions;
  if (![MAY_ASK, question, version].some((pattern) => pattern?.test(file.source)))
    return () => isOff(file.root);
  const uses = groupBy(
    descendants(file.root).filter((it) => it.type.endsWith('identifier') && it.field !== 'name'),
    ({ text }) => text,
  );
  return (node) => {
    const own = ancestors(node).findLast(isFunction);
    return isOff(node) || !!uses.get(nameOf(own) || nameOf(own?.parent))?.every(isOff);
  };
}

export function isNamedForAnotherPlatform(path: string): boolean {
  return namesThisOne(SYSTEM_FILE.exec(path)?.[2] ?? '') === false;
}
