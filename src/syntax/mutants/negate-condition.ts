import type { SyntaxNode } from '../nodes.js';
import { becoming, type Mutator, negation } from './mutator.js';

const BRANCHES =
  /^((if|while|do)_(statement|expression)|elif_clause|ternary_expression|for_clause)$/;

export function isCondition(node: SyntaxNode): boolean {
  const { parent } = node;
  if (parent?.type === 'conditional_expression') return parent.children[1] === node;
  if (parent?.type === 'parenthesized_expression') return isCondition(parent);
  return node.field === 'condition' && BRANCHES.test(parent?.type ?? '');
}

export const negateCondition: Mutator = (node, language) => {
  const isPattern = node.type.startsWith('let_');
  if (node.type === 'parenthesized_expression' || isPattern || !isCondition(node)) return null;
  const [operand] = node.children;
  const isNegative = operand && node.tokens.some(({ type }) => type === '!' || type === 'not');
  const isUnary = /^(unary_expression|not_operator)$/.test(node.type);
  return becoming(node, isNegative && isUnary ? operand.text : negation(node.text, language));
};
