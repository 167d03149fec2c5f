// Finds the statements that a change adds or alters. Two statements are the same if their syntax
// trees are, leaving aside formatting, comments, types, and the statements nested inside them. So a
// reformatted or moved statement is no change, and an edit inside a loop does not change the loop.
import { excusedNodes, listExcuses } from './excuses.js';
import { field, isFunction, stringValue, type SyntaxNode } from './nodes.js';
import type { Placement, Revision, SourceFile } from './rules.js';
import { addedLines } from './text-edits.js';

export interface Statement {
  readonly node: SyntaxNode;
  readonly placement: Placement;
  /** The nodes that are its own, and not those of a statement or function inside it. */
  readonly parts: readonly SyntaxNode[];
  readonly shape: string;
}

export interface ChangedStatement extends Statement {
  /** Its lines that the change wrote, in order. There is at least one. */
  readonly lines: readonly [number, ...number[]];
}

/** Nodes that only wrap their first child in brackets or a type. */
const WRAPPERS = /^(parenthesized|as|satisfies|non_null)_expression$/;
/** Nodes that formatters add and remove freely, around what matters. */
const GROUPS = /^(statement_block|block|statement_list|expression_statement)$/;
const FORMATTING = /^([,;(){}]|var|let|const|.*comment|line_continuation)$/;
const SYNONYMS = new Map([
  ['expression_list', 'tuple'],
  ['pattern_list', 'tuple_pattern'],
  ['variable_declaration', 'lexical_declaration'],
]);

interface OpenStatement extends Omit<Statement, 'shape' | 'parts'> {
  readonly parts: SyntaxNode[];
  readonly words: string[];
}

function wordOf(node: SyntaxNode): string | null {
  if (/(string|string_literal)$/.test(node.type)) {
    // Bytes and raw text mean something else than the same characters do in a plain string.
    const value = stringValue(node);
    return value === null ? null : (/^[br]+/i.exec(node.text)?.[0].toLowerCase() ?? '') + value;
  }
  const isLeaf = node.children.length + node.tokens.length === 0;
  return isLeaf ? node.text.replace(/\s+/g, ' ').trim() : null;
}

/** The same for two files that differ only in formatting and comments. */
export function shapeOfFile({ root }: SourceFile): string {
  const words: string[] = [];
  function visit(node: SyntaxNode): void {
    const word = wordOf(node);
    if (word !== null) {
      words.push(JSON.stringify(word));
      return;
    }
    const isNamed = node.type !== 'parenthesized_expression' && !GROUPS.test(node.type);
    if (isNamed) words.push(`<${node.type}`);
    for (const { type, text } of node.tokens) {
      if (!FORMATTING.test(type) || /^(var|let|const)$/.test(type)) words.push(text);
    }
    for (const child of node.children) {
      words.push(child.field ?? '');
      visit(child);
    }
    if (isNamed) words.push('>');
  }
  visit(root);
  return words.filter((word) => word !== '').join(' ');
}

/** With `granted`, only those of the file's excuses count that are among them. */
export function listStatements(file: SourceFile, granted?: string[]): Statement[] {
  const rules = file.rules.statements;
  const excused = excusedNodes(file, granted);
  const found: OpenStatement[] = [];

  function visit(node: SyntaxNode, outer: OpenStatement | null): void {
    if (rules.isLeftOut(node) || rules.cannotRun(node) || excused.has(node)) return;
    const placement = rules.placementOf(node);
    let owner = placement ? null : outer;
    if (placement && !rules.isDeclaration(node)) {
      found.push((owner = { node, placement, parts: [], words: [] }));
    }
    const word = wordOf(node);
    const isOwnScope = isFunction(node) && node.type !== 'lambda';
    if (!GROUPS.test(node.type)) owner?.parts.push(node);
    if (word !== null || isOwnScope) {
      const isText = node.type.includes('string') && node.field !== 'key';
      if (word !== '' || isText)
        owner?.words.push(isText ? JSON.stringify(word) : (word ?? 'function'));
      if (isOwnScope) for (const child of node.children) visit(child, null);
      return;
    }
    const isWrapper = WRAPPERS.test(node.type);
    const isNamed = !isWrapper && !GROUPS.test(node.type);
    if (isNamed) owner?.words.push(`<${SYNONYMS.get(node.type) ?? node.type}`);
    for (const token of isWrapper ? [] : node.tokens) {
      if (!FORMATTING.test(token.type)) owner?.words.push(token.text);
    }
    for (const child of isWrapper ? node.children.slice(0, 1) : node.children) visit(child, owner);
    if (isNamed) owner?.words.push('>');
  }

  visit(file.root, null);
  return found.map(({ words, ...statement }) => ({ ...statement, shape: words.join(' ') }));
}

/** For each revision, the statements of its `after` that no statement of any `before` accounts for. */
export function findChangedStatements(revisions: readonly Revision[]): ChangedStatement[][] {
  const take = (pool: Map<string, number>, { shape }: Statement): boolean => {
    const left = pool.get(shape) ?? 0;
    if (left > 0) pool.set(shape, left - 1);
    return left > 0;
  };
  const removed = new Map<string, number>();
  // Code that moves out of a deleted file takes its excuses along.
  const spare = revisions.flatMap(({ before, after }) =>
    before && !after ? listExcuses(before, null) : [],
  );
  const unmatched = revisions.map(({ before, after }) => {
    const pool = new Map<string, number>();
    for (const { shape } of before ? listStatements(before) : []) {
      pool.set(shape, (pool.get(shape) ?? 0) + 1);
    }
    const added = addedLines({ before: before?.source ?? '', after: after?.source ?? '' });
    const granted = before ? listExcuses(before, after) : spare;
    const statements = (after ? listStatements(after, granted) : []).map((statement) => {
      const own = new Set(statement.parts.map(({ line }) => line));
      return {
        statement,
        written: [...own].filter((line) => added.has(line)).sort((a, b) => a - b),
      };
    });
    // Statements on untouched lines have the first claim to their old selves.
    const left = statements
      .toSorted((a, b) => Math.sign(a.written.length) - Math.sign(b.written.length))
      .filter(({ statement }) => !take(pool, statement));
    for (const [shape, count] of pool) removed.set(shape, (removed.get(shape) ?? 0) + count);
    return left.sort((a, b) => a.statement.node.start - b.statement.node.start);
  });
  return unmatched.map((statements) =>
    statements
      .filter(({ statement }) => !take(removed, statement))
      .map(({ statement, written: [first = statement.node.line, ...rest] }) => ({
        ...statement,
        lines: [first, ...rest],
      })),
  );
}

/** The nearest named function around a statement, with its line. Empty at the top level. */
export function scopeOf({ node }: Statement): string {
  let scope = '';
  for (let next = node.parent; next; next = next.parent) {
    const name = isFunction(next) && (field(next, 'name') ?? field(next.parent, 'name'))?.text;
    if (isFunction(next) && (name || !scope)) scope = `${name || 'anonymous'}:${next.line}`;
    if (name) break;
  }
  return scope;
}
