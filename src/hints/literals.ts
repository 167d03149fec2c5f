// A literal is held as text. Strings keep an opening quote, so "5" and 5 differ, and 5.0 and 5 do not.
import type { ValueSyntax } from '../languages/hint-rules.js';
import { anyOf } from '../languages/table.js';
import type { Names } from '../syntax/names.js';
import { argumentsOf, field, hasToken, stringValue, type SyntaxNode } from '../syntax/nodes.js';

export const LITERAL =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.])-?\d[\d_]*(?:\.\d+)?|\b(?:true|false)\b/g;

/** Matches what is of this kind in any language. Grammars that share a name give it one meaning. */
export const anyValue = (kind: keyof ValueSyntax, ...usual: RegExp[]): RegExp =>
  new RegExp(`^${anyOf(({ files }) => files.hints?.values?.[kind], ...usual)}$`);

const SCALAR = anyValue('scalars', /true|false/);
const CONTAINER = anyValue(
  'containers',
  /(return|expression)_statement|(parenthesized|unary)_expression/,
);
const LABELLED = anyValue('labelled', /pair/);
const NOTHING = anyValue('nothing');
/** Constructors and conversions, such as `Some(1)` and `String::from("a")`, compute nothing. */
const CONVERSION = anyValue('conversions', /[A-Z]\w*(::\w+)?/);

export function fromText(literal: string): string {
  if (/^["']/.test(literal)) return `"${literal.slice(1, -1)}`;
  const digits = literal.replaceAll('_', '');
  return /\d/.test(digits) ? String(Number(digits) || parseFloat(digits)) : digits.toLowerCase();
}

export function literalOf(node: SyntaxNode): string | null {
  const { type, text, start, parent } = node;
  if (SCALAR.test(type)) {
    const isNegative = /^\d/.test(text) && parent?.text[start - parent.start - 1] === '-';
    return fromText(isNegative ? `-${text}` : text);
  }
  const value = /string(_literal)?$/.test(type) ? stringValue(node) : null;
  return value === null ? null : `"${value}`;
}

/** The literals of a fixed value, or null for a computed one. With `names`, constants count too. */
export function constantsIn(node: SyntaxNode | undefined, names?: Names): string[] | null {
  if (!node) return null;
  const literal = literalOf(node);
  if (literal !== null) return [literal];
  const allOf = (parts: readonly (SyntaxNode | undefined)[]): string[] | null => {
    const values = parts.map((part) => constantsIn(part, names));
    return values.every((value) => value !== null) ? values.flat() : null;
  };
  if (NOTHING.test(node.text)) return [];
  if (CONTAINER.test(node.type)) return allOf(node.children);
  if (LABELLED.test(node.type)) return allOf(node.children.slice(1));
  if (node.type.startsWith('binary_') && hasToken(node, '*')) {
    const product = allOf(node.children)?.reduce((all, one) => all * Number(one), 1);
    return product ? [String(product)] : null;
  }
  const callee = field(node, 'function');
  if (callee && CONVERSION.test(callee.text)) return allOf(argumentsOf(node));
  // A method of a literal, such as `"a".to_string()`, only converts it.
  if (callee) return argumentsOf(node).length === 0 ? allOf([callee.children[0]]) : null;
  const [definition, another] = node.type === 'identifier' ? (names?.lookUp(node) ?? []) : [];
  const values = another ? null : constantsIn(definition?.value);
  // A constant that holds a word is one of the program's own keywords.
  return values?.some((value) => /^"[a-z_./-]*$/i.test(value)) ? null : values;
}
