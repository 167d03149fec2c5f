import { field } from '../nodes.js';
import { type Mutator, quote } from './mutator.js';

const LOGICAL = /^(binary_expression|boolean_operator)$/;
/** `value || []` gives a default, and is no condition. */
const DEFAULTS =
  /^(array|object|list|dictionary|string|template_string|number|integer|null|none|undefined)$/;

/** Leaves out the last clause of `a && b` or `a || b`, which is the one that tests most often miss. */
export const dropClause: Mutator = (node, language) => {
  const [left, operator, right] = ['left', 'operator', 'right'].map((name) => field(node, name));
  if (!LOGICAL.test(node.type) || !left || !right || DEFAULTS.test(right.type)) return null;
  if (!operator || !['&&', '||', 'and', 'or'].includes(operator.text)) return null;
  // Kept as dead code where a name that is no longer used would stop the build.
  const dead = operator.text === '&&' ? `(true || ${right.text})` : `(false && (${right.text}))`;
  const isCompiled = language === 'go' || language === 'rust';
  const text = isCompiled ? `${left.text} ${operator.text} ${dead}` : left.text;
  return { node, text, description: `${quote(`${operator.text} ${right.text}`)} being left out` };
};
