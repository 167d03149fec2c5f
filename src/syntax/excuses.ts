// The code that a project does not expect its tests to run. Only the base's word for that counts.
import { ancestors, descendants, field, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './rules.js';

/** Coverage tools of several languages pass over a line with this comment. */
const PRAGMA = /pragma:\s*no\s*cover/;
/** By these comments, mutmut and Stryker are told that no test can hold a line, or a range of lines. */
const DISMISSAL =
  /(?:#|\/[/*])\s*(?:pragma:\s*no mutate:?(?: (start|end|block)\b)?|Stryker (disable next-line|disable|restore)\b *(all\b)?)/;
/** All that a main guard usually holds, as in `sys.exit(main())`, which has no logic to prove. */
const ONLY_STARTS =
  /^\{?\s*((await|void|raise) )?[\w.]+\(([\w.]+(\([\w.]*(\[1:\])?\))?(\[1:\])?)?\);?\s*\}?$/;

/** Whether this `if` asks if its file was started as a program. */
export function isMainGuard(node: SyntaxNode | null, guard: RegExp | undefined): boolean {
  const condition = field(node, 'condition')?.text;
  return condition !== undefined && guard?.exec(condition)?.[0] === condition;
}

const isMainBody = (node: SyntaxNode, { rules }: SourceFile): boolean =>
  node.field === 'consequence' && isMainGuard(node.parent, rules.statements.mainGuard);

/** The dismissed lines, each with what kind of comment dismisses it. */
function findDismissed({ source }: SourceFile): Map<number, string> {
  const dismissed = new Map<number, string>();
  if (!DISMISSAL.test(source)) return dismissed;
  const texts = source.split('\n');
  const marks = texts.map((text) => DISMISSAL.exec(text));
  const words = marks.map((mark) => mark && (mark[1] ?? mark[2] ?? 'line'));
  // A change that adds or removes a range's comment loses the excuse of all ranges.
  const range = `range ${words.filter((it) => /^(start|end|disable|restore)$/.test(it ?? '')).join()}`;
  for (const [at, word] of words.entries()) {
    const isAbove = /^\s*(#|\{?\/[/*])/.test(texts[at] ?? '');
    if (word === 'line' || word === 'block') dismissed.set(at + (isAbove ? 2 : 1), word);
    if (word === 'disable next-line') dismissed.set(at + 2, 'line');
    if (word !== 'start' && word !== 'disable') continue;
    const end = words.findIndex((it, line) => line > at && (it === 'end' || it === 'restore'));
    // To turn off one kind of mutant for a whole file says nothing of the other kinds.
    const last = end >= 0 ? end : marks[at]?.[3] ? texts.length : 0;
    for (let line = at + 2; line <= last; line++) dismissed.set(line, range);
  }
  return dismissed;
}

const dismissedLines = new WeakMap<SourceFile, Map<number, string>>();

/** A comment on the head of a block does not speak for the statements inside it. */
function dismissalOf(node: SyntaxNode, file: SourceFile): string | undefined {
  const dismissed = dismissedLines.get(file) ?? findDismissed(file);
  dismissedLines.set(file, dismissed);
  const kind = dismissed.get(node.line);
  for (let line = node.line; kind && kind !== 'block' && line <= node.endLine; line++) {
    if (!dismissed.has(line)) return undefined;
  }
  return kind;
}

function findExcused(file: SourceFile): SyntaxNode[] {
  const { source, root, rules } = file;
  const { pragma, mainGuard } = rules.statements;
  const hasPragma = (text: string): boolean => PRAGMA.test(text) || !!pragma?.test(text);
  if (!hasPragma(source) && !DISMISSAL.test(source) && !mainGuard?.test(source)) return [];
  const lines = new Set(
    source
      .split('\n')
      .flatMap((text, at) => (hasPragma(text) ? at + (/^\s*\/[/*]/.test(text) ? 2 : 1) : [])),
  );
  // A block without braces starts on its first statement's line, whose pragma is not the block's.
  const isBare = ({ type, text }: SyntaxNode): boolean =>
    /^(block|statement_list)$/.test(type) && !text.startsWith('{');
  const under = (node: SyntaxNode): SyntaxNode[] =>
    isMainBody(node, file) || ((lines.has(node.line) || dismissalOf(node, file)) && !isBare(node))
      ? [node]
      : node.children.flatMap(under);
  return root.children.flatMap(under);
}

function nameOf(node: SyntaxNode): string[] {
  const declared = field(node, 'declaration') ?? field(node, 'definition') ?? node;
  const named = /(lexical|variable)_declaration$/.test(declared.type)
    ? declared.children[0]
    : declared;
  return [field(named, 'name')?.text].flatMap((name) => name ?? []);
}

/** What a node is and where, which an edit inside it leaves alone. */
function placeOf(node: SyntaxNode, file: SourceFile): string {
  const dismissal = dismissalOf(node, file);
  return [
    dismissal ?? (isMainBody(node, file) || node.type),
    ...new Set([...(dismissal ? [] : [node]), ...ancestors(node)].flatMap(nameOf)),
  ].join(' ');
}

/** The places that a file of the base excuses, less those whose code has lost its excuse in `after`. */
export function listExcuses(before: SourceFile, after: SourceFile | null): string[] {
  const excused = findExcused(before);
  if (!after || excused.length === 0) return excused.map((node) => placeOf(node, before));
  const heads = new Set(excused.map(({ type }) => type));
  const headOf = (node: SyntaxNode): string =>
    `${placeOf(node, before)} ${/^[^\n#]*/.exec(node.text)?.[0].trim() ?? ''}`;
  const exposedIn = (file: SourceFile): Set<string> => {
    const own = new Set(findExcused(file));
    return new Set(
      descendants(file.root, ...heads)
        .filter((node) => !own.has(node))
        .map(headOf),
    );
  };
  const [was, is] = [exposedIn(before), exposedIn(after)];
  return excused
    .filter((node) => was.has(headOf(node)) || !is.has(headOf(node)))
    .map((node) => placeOf(node, before));
}

/** The nodes that need no test. Each uses up one of `granted`, if that is given. */
export function excusedNodes(file: SourceFile, granted?: string[]): Set<SyntaxNode> {
  return new Set(
    findExcused(file).filter((node) => {
      const at = granted?.indexOf(placeOf(node, file)) ?? 0;
      // A range holds whatever is written in it.
      if (at >= 0 && !granted?.[at]?.startsWith('range')) granted?.splice(at, 1);
      return at >= 0 || (isMainBody(node, file) && ONLY_STARTS.test(node.text));
    }),
  );
}

const excusedIn = new WeakMap<SourceFile, Set<SyntaxNode>>();

/** Whether a node lies in code that is not expected to run. */
export function isExcused(node: SyntaxNode, file: SourceFile): boolean {
  const excused = excusedIn.get(file) ?? excusedNodes(file);
  excusedIn.set(file, excused);
  return [node, ...ancestors(node)].some(
    (it) => (excused.has(it) && !dismissalOf(it, file)) || file.rules.statements.cannotRun(it),
  );
}
