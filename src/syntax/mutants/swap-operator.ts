import { descendants, field } from '../nodes.js';
import { becoming, type Mutator, quote } from './mutator.js';

const BINARY =
  /^(binary_expression|(binary|comparison|boolean)_operator|augmented_assignment(_expression)?|compound_assignment_expr|assignment_statement|update_expression|(inc|dec)_statement)$/;

// A comparison becomes its opposite. Moving its boundary would often change nothing, which is noise.
const PAIRS = [
  ['==', '!='],
  ['===', '!=='],
  ['<', '>='],
  ['>', '<='],
  ['is', 'is not'],
  ['in', 'not in'],
  ['&&', '||'],
  ['and', 'or'],
  ['+', '-'],
  ['*', '/'],
  ['+=', '-='],
  ['*=', '/='],
  ['++', '--'],
  ['<<', '>>'],
] as const;
const SWAPS = new Map<string, string>([
  ...PAIRS,
  ...PAIRS.map(([one, other]) => [other, one] as const),
  ['//', '*'],
  ['%', '*'],
  ['??', '&&'],
]);
const TEXT_OR_LIST = /string|^list/;
const LONGEST_WHOLE = 44;

export const swapOperator: Mutator = (node, language) => {
  if (!BINARY.test(node.type)) return null;
  const operator = node.tokens.find(({ type }) => SWAPS.has(type));
  const swapped = operator && SWAPS.get(operator.type);
  if (!swapped || (swapped === 'not in' && language !== 'python')) return null;
  // Arithmetic on text crashes or does not build, whatever the tests assert.
  const isArithmetic = /^[-+*/%]/.test(swapped);
  if (isArithmetic && descendants(node).some(({ type }) => TEXT_OR_LIST.test(type))) return null;
  // `??` may not stand beside `&&` without brackets.
  if (
    operator.type === '??' &&
    [node.parent, field(node, 'left')].some((each) => each?.type === node.type)
  ) {
    return null;
  }
  const [before, after] = [operator.start - node.start, operator.end - node.start];
  const mutation = becoming(node, node.text.slice(0, before) + swapped + node.text.slice(after));
  if (node.text.length <= LONGEST_WHOLE) return mutation;
  const description = `${quote(operator.text)} becoming ${quote(swapped)} in ${quote(node.text)}`;
  return { ...mutation, description };
};
