import type { SyntaxNode } from '../nodes.js';
import type { Language } from '../parse.js';

/** A small bug: other text in the place of one node. */
export interface Mutation {
  readonly node: SyntaxNode;
  readonly text: string;
  /** It goes on from "no test notices". */
  readonly description: string;
}

/** Gives the bug that it can plant at this node, if any. */
export type Mutator = (node: SyntaxNode, language: Language) => Mutation | null;

const LONGEST_QUOTE = 48;

export function quote(code: string): string {
  const line = code.replace(/\s+/g, ' ').replace(/;$/, '');
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}\``;
}

export function becoming(node: SyntaxNode, text: string): Mutation {
  return { node, text, description: `${quote(node.text)} becoming ${quote(text)}` };
}

export function negation(code: string, language: Language): string {
  const operand = /^[\w$.]+(\([^()]*\))?$/.test(code) ? code : `(${code})`;
  return language === 'python' ? `not ${operand}` : `!${operand}`;
}
