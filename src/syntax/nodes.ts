/** A node of a tree-sitter tree, copied into a plain object. Offsets index the source string. */
export interface SyntaxNode {
  /** The grammar's name for it. A keyword or punctuation mark is its own type. */
  readonly type: string;
  /** Its role in its parent, such as `body` or `operator`. */
  readonly field: string | null;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Lines are counted from 1. */
  readonly line: number;
  readonly endLine: number;
  readonly parent: SyntaxNode | null;
  /** Its named parts, without comments. */
  readonly children: readonly SyntaxNode[];
  /** Its keywords, punctuation and comments. */
  readonly tokens: readonly SyntaxNode[];
}

type MaybeNode = SyntaxNode | null | undefined;

export function field(node: MaybeNode, name: string): SyntaxNode | undefined {
  const hasRole = (part: SyntaxNode): boolean => part.field === name;
  return node?.children.find(hasRole) ?? node?.tokens.find(hasRole);
}

export function fieldText(node: MaybeNode, name: string): string {
  return field(node, name)?.text ?? '';
}

export const nameOf = (node: MaybeNode): string => fieldText(node, 'name');

/** The node and the named nodes under it, in source order; only those of `types`, if any are given. */
export function descendants(node: MaybeNode, ...types: readonly string[]): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const pending = node ? [node] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (types.length === 0 || types.includes(next.type)) found.push(next);
    for (const child of next.children.toReversed()) pending.push(child);
  }
  return found;
}

/** The nodes around this one, innermost first, up to but without `limit`. */
export function ancestors(node: SyntaxNode, limit?: MaybeNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let next = node.parent; next && next !== limit; next = next.parent) found.push(next);
  return found;
}

export function contains(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function hasToken(node: MaybeNode, type: string): boolean {
  return node?.tokens.some((token) => token.type === type) ?? false;
}

export function argumentsOf(call: MaybeNode): readonly SyntaxNode[] {
  return field(call, 'arguments')?.children ?? [];
}

/** Whether a node is a function with a parameter of this name. */
export function hasParameter(callback: SyntaxNode, name: string): boolean {
  const parameters = field(callback, 'parameters') ?? field(callback, 'parameter');
  return descendants(parameters).some(({ text }) => text === name);
}

const FUNCTION =
  /^(arrow_function|(generator_)?function(_(expression|declaration|definition|item))?|method_(definition|declaration)|lambda|func_literal|closure_expression)$/;

export function isFunction(node: SyntaxNode): boolean {
  return FUNCTION.test(node.type);
}

export function enclosingFunction(node: SyntaxNode): SyntaxNode | undefined {
  return ancestors(node).find(isFunction);
}

const ESCAPES: Readonly<Record<string, string>> = {
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  0: '\0',
};

function unescaped(sequence: string): string {
  const digits = /^\\[xu]\{?([\da-f]+)/i.exec(sequence)?.[1];
  if (digits) return String.fromCodePoint(Math.min(parseInt(digits, 16), 0x10ffff));
  const character = sequence.slice(1);
  return ESCAPES[character] ?? character.replace(/[\r\n]/g, '');
}

/** The value of a string literal, or of a sum of them. Null for anything that is computed. */
export function stringValue(node: MaybeNode): string | null {
  if (!node) return null;
  if (node.type === 'escape_sequence') return unescaped(node.text);
  if (/_(fragment|content)$/.test(node.type)) return node.text.replaceAll('\r\n', '\n');
  if (/^string_(start|end)$/.test(node.type)) return '';
  const isSum = node.type === 'binary_expression' && hasToken(node, '+');
  if (!isSum && !/string(_literal)?$/.test(node.type)) return null;
  const parts = node.children.map(stringValue);
  return parts.includes(null) ? null : parts.join('');
}
