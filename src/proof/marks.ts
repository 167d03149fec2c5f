import { posix } from 'node:path';
import type { Mutation } from '../syntax/mutants.js';
import { ancestors, type SyntaxNode } from '../syntax/nodes.js';
import type { Language, SourceFile } from '../syntax/parse.js';
import { applyEdits, insertAt, type TextEdit } from '../syntax/text-edits.js';
import { MARK_FUNCTION, markCode, PROBE_FUNCTION } from './mark-code.js';
import type { ChangedSource, MarkedDecision, MarkedStatement } from './sources.js';

/** Text to put before and after a range of the source. */
export interface Wrap {
  readonly start: number;
  readonly end: number;
  readonly open: string;
  readonly close: string;
}

/** What to write into one file. */
export interface Marking {
  readonly source: ChangedSource;
  /** Of two with the same range, the first goes outside. */
  readonly wraps: readonly Wrap[];
  /** Planted bugs, each within a marked statement. */
  readonly mutations?: readonly TextEdit[];
}

const around = ({ start, end }: SyntaxNode, open: string, close = ''): Wrap => ({
  start,
  end,
  open,
  close,
});

/** How code at `node` names a function of the marks. */
function pathTo(name: string, language: Language, node?: SyntaxNode): string {
  const modules =
    language === 'rust' && node ? ancestors(node).filter((n) => n.type === 'mod_item') : [];
  return 'super::'.repeat(modules.length) + name;
}

function callOf(args: string | number, language: Language, node?: SyntaxNode): string {
  const call = `${pathTo(MARK_FUNCTION, language, node)}(${args})`;
  // A function may be sent as text to a browser or a worker, where the marks' code is not.
  return language === 'javascript' ? `typeof ${MARK_FUNCTION} === 'function' && ${call}` : call;
}

/** Shows that a statement ran. */
export function markOf({ placement, mark, node }: MarkedStatement, language: Language): Wrap[] {
  const call = callOf(mark, language, node);
  if (placement.kind === 'none') return [];
  if ('at' in placement) {
    return [{ start: placement.at, end: node.end, open: `${call}; `, close: '' }];
  }
  if (placement.kind === 'block') return [around(placement.around, `{ ${call}; `, ' }')];
  return language === 'python'
    ? [around(placement.around, `(${call} or (`, '))')]
    : [around(placement.around, `(${call}, `, ')')];
}

/** Shows that a condition had the value that a decision's bug needs in order to show. */
export function probeOf({ node, mark, showsWhen }: MarkedDecision, language: Language): Wrap {
  const name = pathTo(PROBE_FUNCTION, language, node);
  const safe = `(typeof ${name} === 'function' ? ${name} : function () { return arguments[2]; })`;
  const [open, close] = language === 'rust' ? ['', ''] : ['(', ')'];
  const head = `${language === 'javascript' ? safe : name}(${mark}, ${Number(showsWhen)}, `;
  return around(node, head + open, `${close})`);
}

/**
 * A bug that is there only while one of the tests at `places` runs, and then leaves its statement's
 * mark. Null where the language or the statement allows no such switch.
 */
export function switchOf(
  { node, text }: Mutation,
  { node: whole, placement, mark }: MarkedStatement,
  { language, source }: SourceFile,
  places: readonly string[],
): Wrap | null {
  if (language !== 'javascript' && language !== 'python') return null;
  const isOn = callOf(`${mark}, ${JSON.stringify(places)}`, language);
  if (node.start > whole.start || placement.kind === 'expression') {
    return language === 'python'
      ? around(node, `((${text}) if ${isOn} else (`, '))')
      : around(node, `(${isOn} ? (${text}) : (`, '))');
  }
  const mutated = text + source.slice(node.end, whole.end);
  if (language === 'javascript') return around(whole, `if (${isOn}) { ${mutated} } else `);
  const indent = source.slice(source.lastIndexOf('\n', whole.start) + 1, whole.start);
  return /\S/.test(indent) ? null : around(whole, `if ${isOn}: ${mutated}\n${indent}else: `);
}

/** Python's docstring and `__future__` imports must stay first. */
function startOfPython({ root, source }: SourceFile): number {
  const isPreamble = (node: SyntaxNode, at: number): boolean =>
    node.type === 'future_import_statement' || (at === 0 && node.children[0]?.type === 'string');
  const first = root.children.find((node, at) => !isPreamble(node, at));
  return first ? source.lastIndexOf('\n', first.start) + 1 : source.length;
}

/** Edits that run `code` as the file loads, and that keep linters and type checkers out of it. */
function onLoad(file: SourceFile, code: string): TextEdit[] {
  const end = (text: string): TextEdit => insertAt(file.source.length, `\n${text}\n`);
  const top = /^#!.*\n/.exec(file.source)?.[0].length ?? 0;
  switch (file.language) {
    case 'javascript':
      return [insertAt(top, '// @ts-nocheck\n/* eslint-disable */\n'), end(`;${code}`)];
    case 'python':
      return [insertAt(startOfPython(file), `${code}\n`)];
    default:
      return [end(code)];
  }
}

function markFile(
  { source, wraps, mutations = [] }: Marking,
  traceFile: string,
): [string, string][] {
  const { file, loadMark } = source;
  const { language, path } = file;
  const [code, loaded] = [markCode(language, traceFile), callOf(loadMark, language)];
  const atLoad = { javascript: `${loaded};${code}`, python: code + loaded, rust: code, go: '' }[
    language
  ];
  // Where brackets meet, the inner ones close first, and all close before the next opens.
  const outerFirst = wraps.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const closing = outerFirst.map(({ end, close }) => insertAt(end, close)).reverse();
  const opening = outerFirst.map(({ start, open }) => insertAt(start, open));
  const frame = onLoad(file, atLoad);
  const isAtEnd = ({ start }: TextEdit): boolean => start === file.source.length;
  const edits = [
    ...frame.filter((e) => !isAtEnd(e)),
    ...closing,
    ...opening,
    ...mutations,
    ...frame.filter(isAtEnd),
  ];
  const marked: [string, string] = [path, applyEdits(file.source, edits)];
  if (language !== 'go') return [marked];
  // Go's imports must come first in a file, so the code has one of its own in each package.
  const clause = file.root.children.find(({ type }) => type === 'package_clause')?.text ?? '';
  return [marked, [posix.join(posix.dirname(path), 'countercheck_marks.go'), `${clause}\n${code}`]];
}

/** The text of each file that the markings touch, by path. */
export function writeMarks(markings: readonly Marking[], traceFile: string): Map<string, string> {
  return new Map(markings.flatMap((marking) => markFile(marking, traceFile)));
}

/** Whether a file has a mark that shows that it was loaded. Compiled languages have no such moment. */
export function hasLoadMark({ file }: ChangedSource): boolean {
  return file.language === 'javascript' || file.language === 'python';
}

/** A version of the file that fails whatever loads it. */
export function withTripwire({ file }: ChangedSource): [string, string] {
  const code =
    file.language === 'python' ? 'raise RuntimeError("loaded")' : 'throw new Error("loaded");';
  return [file.path, applyEdits(file.source, onLoad(file, code))];
}
