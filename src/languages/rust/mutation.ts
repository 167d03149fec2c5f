import { asOperand, returnTypeAt } from '../../syntax/mutators.js';
import { isFunction, type SyntaxNode } from '../../syntax/nodes.js';
import type { MutationRules } from '../../syntax/rules.js';
import { otherScalar } from '../../syntax/wrong-values.js';

/** Whether this is the value that a function or closure ends with. */
function isTail(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (isFunction(parent)) return node.field === 'body';
  if (/^(block|expression_statement)$/.test(parent.type)) {
    return parent.children.at(-1) === node && !parent.text.endsWith(';') && isTail(parent);
  }
  const isBranch = /^(if_expression|else_clause|match_(arm|block|expression))$/.test(parent.type);
  const isSubject = /^(condition|pattern)$/.test(node.field ?? '');
  const isScrutinee = parent.type === 'match_expression' && node.field === 'value';
  return isBranch && !isSubject && !isScrutinee && isTail(parent);
}

function otherValue(code: string, type: string): string | undefined {
  const [, wrapper, inner = ''] =
    /^(?:\w+::)*(Option|Result)<\s*([^,]*?)\s*(,.*)?>$/s.exec(type) ?? [];
  if (wrapper) {
    const other = otherValue('it', inner);
    if (code.startsWith('Err(')) return undefined;
    if (other) return `${asOperand(code)}.map(|it: ${inner}| ${other})`;
    return wrapper === 'Option' ? `${asOperand(code)}.filter(|_| false)` : undefined;
  }
  if (/^&('\w+ )?str$/.test(type)) return `{ let _: &str = ${code}; "x" }`;
  if (type === 'String') return `{ let _: String = ${code}; String::from("x") }`;
  if (type.startsWith('Vec<')) return `{ let mut all: ${type} = ${code}; all.clear(); all }`;
  return otherScalar(code, type);
}

export const rustMutation: MutationRules = {
  isCompiled: true,
  words: { true: 'true', false: 'false', not: '!' },
  environment: /\bcfg!/,
  housekeeping: /^((\w+::)*(sleep|drop)|\w+::with_capacity)$|\.(reserve|shrink_to_fit)$/,
  crash: /`Option::unwrap\(\)` on a `None` value/,
  // The statement is kept as dead code, since a name that is no longer used may stop the build.
  dropped: ({ text }) => `if false { ${text} }`,
  isResult: (node) =>
    node.parent?.type === 'return_expression' ||
    (!/^(if_expression|else_clause|match_\w+|block)$|_(statement|declaration)$/.test(node.type) &&
      isTail(node)),
  typeOfResult: returnTypeAt,
  // An empty list is no other value than the one that is written.
  wrongValue: ({ text }, type) =>
    /^(Vec::new\(\)|vec!\[\])$/.test(text) ? undefined : otherValue(text, type),
};
