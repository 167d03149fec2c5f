import { isCondition, withBrackets } from '../../syntax/branches.js';
import { asOperand, replaced } from '../../syntax/mutators.js';
import { enclosingFunction, field, fieldText, type SyntaxNode } from '../../syntax/nodes.js';
import type { Mutation, MutationRules } from '../../syntax/rules.js';
import { type Wrap, wrapIn } from '../../syntax/text-edits.js';
import { otherScalar } from '../../syntax/wrong-values.js';

function typeOfResult(node: SyntaxNode): string {
  const declared = field(enclosingFunction(node), 'result');
  if (declared?.type !== 'parameter_list') return declared?.text ?? '';
  const values = node.parent?.children ?? [];
  const isOneEach = values.length === declared.children.length;
  return isOneEach ? fieldText(declared.children[values.indexOf(node)], 'type') : '';
}

/** Beside an error, Go's other results mean nothing. */
function accompaniesError(node: SyntaxNode): boolean {
  const last = node.parent?.children.at(-1);
  return (
    last !== undefined && last !== node && last.text !== 'nil' && typeOfResult(last) === 'error'
  );
}

// The original stays in each bug, since a name that is no longer used stops the build.
export const goMutation: MutationRules = {
  isCompiled: true,
  words: { true: 'true', false: 'false', not: '!' },
  environment: /\bGO(OS|ARCH)/,
  housekeeping: /^(make|time\.Sleep|runtime\.\w+)$|\.(R?(Unl|L)ock|Grow|Body\.Close)$/,
  crash: /\bnil pointer dereference|assignment to entry in nil map/,
  dropped: ({ text }) => `if false { ${text} }`,
  isResult: (node) =>
    node.parent?.type === 'expression_list' &&
    node.parent.parent?.type === 'return_statement' &&
    !accompaniesError(node),
  typeOfResult,
  wrongValue({ text }, type, depth) {
    if (type === 'string') return `${asOperand(text)}[:0] + "x"`;
    if (depth === 0 || !/^(error$|\*|\[\]|map\[)/.test(type)) return otherScalar(text, type);
    if (!type.startsWith('[]')) return `[]${type}{${text}, nil}[1]`;
    return `append(make(${type}, 1), ${text}...)`;
  },
};

const DECLARES_NOTHING = /^(return|expression|assignment|inc|dec|send|continue|go)_statement$/;

/** Go has no conditional expression, so only a boolean or a whole statement can be switched. */
export function addGoSwitch(mutation: Mutation, statement: SyntaxNode, isOn: string): Wrap | null {
  const { node, text } = mutation;
  const isBoolean = [node, withBrackets(node).parent].some((it) =>
    /^(&&|\|\|)$/.test(fieldText(it, 'operator')),
  );
  if (isBoolean || isCondition(node) || /^[=!<>]=$|^[<>]$/.test(fieldText(node, 'operator')))
    return wrapIn(node, `(${isOn} && (${text}) || !${isOn} && (`, '))');
  if (!DECLARES_NOTHING.test(statement.type)) return null;
  return wrapIn(statement, `if ${isOn} { ${replaced(statement, node, text)} } else { `, ' }');
}
