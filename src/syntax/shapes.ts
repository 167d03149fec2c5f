// A syntax tree without what cannot alter behaviour: formatting, comments, types and excused code.
import { stringValue, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './rules.js';

export interface Shape {
  readonly node: SyntaxNode;
  readonly type: string;
  /** A leaf's text, or else the node's own keywords and operators. */
  readonly word: string;
  readonly children: readonly Shape[];
  /** The same for two shapes that mean the same. */
  readonly key: string;
}

/** The base's or the change's version of a file. */
export interface Version {
  readonly file: SourceFile;
  /** The base excuses the node from proof. */
  readonly isExcused: (node: SyntaxNode) => boolean;
  /** No test here can be expected to reach the node, as in another platform's code. */
  readonly isOutOfReach: (node: SyntaxNode) => boolean;
}

/** These take no coverage counter, and yet decide what a program does. */
const UNCOUNTED = /^(decorator|enum_declaration)$/;
const MODIFIERS = /^(accessibility|visibility|override)_modifier$/;
const WRAPPERS = /^((parenthesized|as|satisfies|non_null)_expression|typed_parameter)$/;
const GROUPS =
  /^(statement_list|expression_statement|export_statement|decorated_definition|formal_parameters)$/;
const FORMATTING = /^([,;:(){}]|->|var|let|const|readonly|.*comment|line_continuation)$/;
const SYNONYMS = new Map([
  ['statement_block', 'block'],
  ['expression_list', 'tuple'],
  ['pattern_list', 'tuple_pattern'],
  ['variable_declaration', 'lexical_declaration'],
  ['typed_default_parameter', 'default_parameter'],
  ['optional_parameter', 'required_parameter'],
]);

export function shape(node: SyntaxNode, type: string, word: string, children: Shape[]): Shape {
  const key = `${type}(${JSON.stringify(word)}${children.map((child) => child.key).join('')})`;
  return { node, type, word, children, key };
}

/** Whether nothing in a node runs: an import, a type, a docstring, or a test among the source. */
export function isInert(node: SyntaxNode, { file, isExcused }: Version): boolean {
  const { statements } = file.rules;
  if (isExcused(node) || statements.cannotRun(node) || MODIFIERS.test(node.type)) return true;
  if (statements.isLeftOut(node)) return !UNCOUNTED.test(node.type);
  if (node.type === 'expression_statement') return statements.isDeclaration(node) && isText(node);
  const isOfParameter = node.field === 'type' && !!node.parent?.type.includes('parameter');
  return isOfParameter || node.field === 'return_type' || node.field === 'result';
}

const isText = ({ children: [first] }: SyntaxNode): boolean =>
  /string$|^ellipsis$/.test(first?.type ?? '');

/** None for an inert node, and several for one that only groups others. */
export function shapesOf(node: SyntaxNode, version: Version): Shape[] {
  if (isInert(node, version)) return [];
  const inside = (nodes: readonly SyntaxNode[]): Shape[] =>
    nodes.flatMap((child) => {
      const shapes = shapesOf(child, version);
      // Braces around a lone statement are formatting.
      const isBare = version.file.rules.statements.placementOf(child)?.kind === 'block';
      return isBare ? shape(child, 'block', '', shapes) : shapes;
    });
  if (WRAPPERS.test(node.type)) return inside(node.children.slice(0, 1));
  if (GROUPS.test(node.type)) return inside(node.children);
  const type = SYNONYMS.get(node.type) ?? node.type;
  const text = /string(_literal)?$/.test(type) ? stringValue(node) : null;
  if (text !== null) return [shape(node, 'string', text, [])];
  const isLeaf = node.children.length + node.tokens.length === 0;
  if (isLeaf || type === 'regex') {
    const word = type.startsWith('string') ? node.text : node.text.replace(/\s+/g, ' ').trim();
    return word === '' ? [] : [shape(node, type, word, [])];
  }
  const children = inside(node.children);
  if (type === 'required_parameter' && children.length === 1) return children;
  const words = node.tokens.flatMap((token) => (FORMATTING.test(token.type) ? [] : token.text));
  return [shape(node, type, words.join(' '), children)];
}
