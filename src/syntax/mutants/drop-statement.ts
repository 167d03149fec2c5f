import { descendants, field, type SyntaxNode } from '../nodes.js';
import type { Language } from '../parse.js';
import { type Mutator, quote } from './mutator.js';

const EFFECTS = /^(call(_expression)?|await(_expression)?|try_expression|macro_invocation)$/;
const JUMPS = /^((throw|raise|continue|delete)_statement)$/;
const ASSIGNMENTS = /^assignment(_expression|_statement)?$/;
const MEMBERS = /^[\w$*]+\s*[.[]/;

/** In Python, assigning to a plain name may be what makes it, unless the value reads that name. */
function isReassignment(assignment: SyntaxNode, language: Language): boolean {
  const [left, right] = [field(assignment, 'left'), field(assignment, 'right')];
  if (language !== 'python' || MEMBERS.test(assignment.text)) return left?.text !== '_';
  return descendants(right, 'identifier').some(({ text }) => text === left?.text);
}

function isDroppable(node: SyntaxNode, language: Language): boolean {
  if (JUMPS.test(node.type)) return true;
  const inner = node.type === 'expression_statement' ? node.children[0] : node;
  if (inner && ASSIGNMENTS.test(inner.type)) {
    const isStatement = node !== inner || node.parent?.type === 'statement_list';
    return isStatement && isReassignment(inner, language);
  }
  return node !== inner && EFFECTS.test(inner?.type ?? '') && !/^super\b/.test(node.text);
}

export const dropStatement: Mutator = (node, language) => {
  if (!isDroppable(node, language)) return null;
  // Kept as dead code where a name that is no longer used would stop the build.
  const dropped = { python: 'pass', javascript: '{}' }[language as string];
  const text = dropped ?? `if false { ${node.text} }`;
  return { node, text, description: `${quote(node.text)} being dropped` };
};
