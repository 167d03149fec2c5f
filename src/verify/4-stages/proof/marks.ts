import { posix } from 'node:path';
import { ancestors, type SyntaxNode } from '../../../syntax/nodes.js';
import type { Language, SourceFile } from '../../../syntax/parse.js';
import { applyEdits, insertAt, type TextEdit } from '../../../syntax/text-edits.js';
import { MARK_FUNCTION, markCode } from './mark-code.js';
import type { ChangedSource, MarkedStatement } from './sources.js';

/** What to write into one file. */
export interface Marking {
  readonly source: ChangedSource;
  readonly statements: readonly MarkedStatement[];
  /** Planted bugs, each within one of the statements. */
  readonly mutations?: readonly TextEdit[];
}

function callOf(mark: number, language: Language, node?: SyntaxNode): string {
  const call = `${MARK_FUNCTION}(${mark})`;
  // A function may be sent as text to a browser or a worker, where the marks' code is not.
  if (language === 'javascript') return `typeof ${MARK_FUNCTION} === 'function' && ${call}`;
  const modules =
    language === 'rust' && node ? ancestors(node).filter((n) => n.type === 'mod_item') : [];
  return 'super::'.repeat(modules.length) + call;
}

/** The text to put before a statement, and the text to put after it. */
function surround({ placement, mark, node }: MarkedStatement, language: Language): TextEdit[] {
  const call = callOf(mark, language, node);
  if (placement.kind === 'none') return [];
  if ('at' in placement) return [insertAt(placement.at, `${call}; `)];
  const expression = language === 'python' ? [`(${call} or (`, '))'] : [`(${call}, `, ')'];
  const [open = '', close = ''] = placement.kind === 'block' ? [`{ ${call}; `, ' }'] : expression;
  return [insertAt(placement.around.start, open), insertAt(placement.around.end, close)];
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
  { source, statements, mutations = [] }: Marking,
  traceFile: string,
): [string, string][] {
  const { file, loadMark } = source;
  const { language, path } = file;
  const [code, loaded] = [markCode(language, traceFile), callOf(loadMark, language)];
  const atLoad = { javascript: `${loaded};${code}`, python: code + loaded, rust: code, go: '' }[
    language
  ];
  const pairs = statements.map((statement) => surround(statement, language));
  // Where brackets meet, the inner ones close first, and all close before the next opens.
  const closing = pairs.flatMap((pair) => pair.slice(1)).reverse();
  const opening = pairs.flatMap((pair) => pair.slice(0, 1));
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
