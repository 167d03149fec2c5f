import type { SyntaxNode } from '../nodes.js';
import { type Mutator, quote } from './mutator.js';

const EFFECTS = /^(call(_expression)?|await(_expression)?|try_expression|macro_invocation)$/;
const JUMPS = /^((throw|raise|continue|delete)_statement)$/;
const ASSIGNMENTS = /^assignment(_expression|_statement)?$/;
/** Nothing else gives these a value, so an assignment to a plain name cannot be dropped. */
const MEMBERS = /^[\w$*]+\s*[.[]/;

function isDroppable(node: SyntaxNode): boolean {
  const inner = node.type === 'expression_statement' ? node.children[0] : node;
  if (!inner || JUMPS.test(node.type)) return inner !== undefined;
  if (ASSIGNMENTS.test(inner.type)) {
    return MEMBERS.test(inner.text) && /statement(_list)?$|block$/.test(inner.parent?.type ?? '');
  }
  return (
    node.type === 'expression_statement' && EFFECTS.test(inner.type) && !/^super\b/.test(node.text)
  );
}

export const dropStatement: Mutator = (node, language) => {
  if (!isDroppable(node)) return null;
  // Kept as dead code where a name that is no longer used would stop the build.
  const dropped = { python: 'pass', javascript: '{}' }[language as string];
  const text = dropped ?? `if false { ${node.text} }`;
  return { node, text, description: `${quote(node.text)} being dropped` };
};
