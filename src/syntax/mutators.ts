// The kinds of bug that can be planted. Each asks the file's language how to write it.
import {
  descendants,
  enclosingFunction,
  field,
  fieldText,
  isFunction,
  stringValue,
  type SyntaxNode,
} from './nodes.js';
import type { Mutation, MutationRules } from './rules.js';

/** Gives the bug that it can plant at this node, if any. */
type Mutator = (node: SyntaxNode, rules: MutationRules) => Mutation | null;

const LONGEST_QUOTE = 48;

export function quote(code: string): string {
  const line = code.replace(/\s+/g, ' ').replace(/;$/, '');
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}\``;
}

export function becoming(node: SyntaxNode, text: string): Mutation {
  return { node, text, description: `${quote(node.text)} becoming ${quote(text)}` };
}

export function negation(code: string, rules: MutationRules): string {
  const operand = /^[\w$.]+(\([^()]*\))?$/.test(code) ? code : `(${code})`;
  return rules.words.not + operand;
}

const BRANCHES =
  /^((if|while|do)_(statement|expression)|elif_clause|ternary_expression|for_clause)$/;

export function isCondition(node: SyntaxNode): boolean {
  const { parent } = node;
  if (parent?.type === 'conditional_expression') return parent.children[1] === node;
  if (parent?.type === 'parenthesized_expression') return isCondition(parent);
  return node.field === 'condition' && BRANCHES.test(parent?.type ?? '');
}

export const negateCondition: Mutator = (node, rules) => {
  const isPattern = node.type.startsWith('let_');
  if (node.type === 'parenthesized_expression' || isPattern || !isCondition(node)) return null;
  const [operand] = node.children;
  const isNegative = operand && node.tokens.some(({ type }) => type === '!' || type === 'not');
  const isUnary = /^(unary_expression|not_operator)$/.test(node.type);
  return becoming(node, isNegative && isUnary ? operand.text : negation(node.text, rules));
};

export const LOGICAL = /^(binary_expression|boolean_operator)$/;
/** `value || []` gives a default, and is no condition. */
const DEFAULTS =
  /^(array|object|list|dictionary|string|template_string|number|integer|null|none|undefined)$/;

/** Leaves out the last clause of `a && b` or `a || b`, which is the one that tests most often miss. */
export const dropClause: Mutator = (node, rules) => {
  const [left, operator, right] = ['left', 'operator', 'right'].map((name) => field(node, name));
  if (!LOGICAL.test(node.type) || !left || !right || DEFAULTS.test(right.type)) return null;
  if (!operator || !['&&', '||', 'and', 'or'].includes(operator.text)) return null;
  // Kept as dead code where a name that is no longer used would stop the build.
  const dead = operator.text === '&&' ? `(true || ${right.text})` : `(false && (${right.text}))`;
  const text = rules.isCompiled ? `${left.text} ${operator.text} ${dead}` : left.text;
  return { node, text, description: `${quote(`${operator.text} ${right.text}`)} being left out` };
};

const EFFECTS = /^(call(_expression)?|await(_expression)?|try_expression|macro_invocation)$/;
const JUMPS = /^((throw|raise|continue|delete)_statement)$/;
const ASSIGNMENTS = /^assignment(_expression|_statement)?$/;
const MEMBERS = /^[\w$*]+\s*[.[]/;

/** An assignment that may declare its name cannot be dropped, unless the value reads that name. */
function isReassignment(assignment: SyntaxNode, rules: MutationRules): boolean {
  const [left, right] = [field(assignment, 'left'), field(assignment, 'right')];
  if (!rules.assignmentDeclares || MEMBERS.test(assignment.text)) return left?.text !== '_';
  return descendants(right, 'identifier').some(({ text }) => text === left?.text);
}

function isDroppable(node: SyntaxNode, rules: MutationRules): boolean {
  if (JUMPS.test(node.type)) return true;
  const inner = node.type === 'expression_statement' ? node.children[0] : node;
  if (inner && ASSIGNMENTS.test(inner.type)) {
    const isStatement = node !== inner || node.parent?.type === 'statement_list';
    return isStatement && isReassignment(inner, rules);
  }
  return node !== inner && EFFECTS.test(inner?.type ?? '') && !/^super\b/.test(node.text);
}

export const dropStatement: Mutator = (node, rules) => {
  if (!isDroppable(node, rules)) return null;
  const text = rules.dropped(node);
  return { node, text, description: `${quote(node.text)} being dropped` };
};

const BINARY =
  /^(binary_expression|(binary|comparison|boolean)_operator|augmented_assignment(_expression)?|compound_assignment_expr|assignment_statement|update_expression|(inc|dec)_statement)$/;

// A comparison becomes its opposite. Moving its boundary would often change nothing, which is noise.
const PAIRS = [
  ['==', '!='],
  ['<', '>='],
  ['>', '<='],
  ['&&', '||'],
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
  ['%', '*'],
]);
const TEXT_OR_LIST = /string|^list/;
const LONGEST_WHOLE = 44;

export const swapOperator: Mutator = (node, rules) => {
  if (!BINARY.test(node.type)) return null;
  const swapOf = ({ type }: SyntaxNode): string | undefined =>
    SWAPS.get(type) ?? rules.swaps?.[type];
  const operator = node.tokens.find(swapOf);
  const swapped = operator && swapOf(operator);
  if (!swapped) return null;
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

const NOTHING =
  /^(null|undefined|None|nil|void 0|\(\)|Ok\(\(\)\)|self|this|NotImplemented)$|\(nil\)$/;
const INTEGER = /^(u?int(8|16|32|64)?|[iu](8|16|32|64|128|size)|byte|rune|number)$/;

function otherLiteral(node: SyntaxNode, rules: MutationRules): string | undefined {
  if (/^\d{1,15}$/.test(node.text)) return String(Number(node.text) + 1);
  if (/^\d{1,15}\.\d+$/.test(node.text)) return `${node.text} + 1.0`;
  const text = /^["']/.test(node.text) && node.type.includes('string') ? stringValue(node) : null;
  return text === null ? opposite(node, rules) : text === '' ? '"x"' : '""';
}

function opposite({ text }: SyntaxNode, { words }: MutationRules): string | undefined {
  if (text === words.true) return words.false;
  return text === words.false ? words.true : undefined;
}

/** An expression, in brackets unless an operator can follow it as it is. */
export function asOperand({ text }: SyntaxNode): string {
  return /^[\w.]+(\(.*\))?$/s.test(text) ? text : `(${text})`;
}

/** The type in the `return_type` of the function around a node. */
export function returnTypeAt(node: SyntaxNode): string {
  return fieldText(enclosingFunction(node), 'return_type').replace(/^:\s*/, '');
}

/** A wrong value of the right type, since a crash would be noticed by a test that asserts nothing. */
function otherScalar(node: SyntaxNode, type: string, rules: MutationRules): string | undefined {
  if (/^bool(ean)?$/.test(type)) return negation(node.text, rules);
  if (INTEGER.test(type)) return `${asOperand(node)} + 1`;
  if (/^f(loat(32|64)?|32|64)$/.test(type)) return `${asOperand(node)} + 1.0`;
  return /^str(ing)?$/.test(type) ? `${asOperand(node)} + "x"` : undefined;
}

const LONGEST_SHOWN = 36;

/** The description leaves out `text`, which would be too long or would puzzle a reader. */
export function unshownResult(node: SyntaxNode, text: string): Mutation {
  return { node, text, description: `a wrong result in place of ${quote(node.text)}` };
}

export function resultBecoming(node: SyntaxNode, text: string): Mutation {
  return node.text.length <= LONGEST_SHOWN ? becoming(node, text) : unshownResult(node, text);
}

export const changeResult: Mutator = (node, rules) => {
  if (NOTHING.test(node.text) || isFunction(node) || !rules.isResult(node)) return null;
  const type = rules.typeOfResult(node);
  const text = otherLiteral(node, rules) ?? otherScalar(node, type, rules);
  return text === undefined ? rules.wrongResult(node, type) : resultBecoming(node, text);
};

/** Values that tune or describe, and that a test has no business pinning. */
const TUNING =
  /time|delay|interval|size|limit|retr|capacity|msg|message|err|reason|desc|help|label|name/i;

/** Changes a literal that is assigned: a flag anywhere, and a number or text inside a function. */
export const changeLiteral: Mutator = (node, rules) => {
  const isOnlyValue = node.parent?.type === 'expression_list' && node.parent.children.length === 1;
  const value = isOnlyValue ? node.parent : node;
  const holder = value.parent;
  if (!holder || !/^(value|right)$/.test(value.field ?? '')) return null;
  const isAssignment = /assignment|declarat|_spec$/.test(holder.type);
  const isPlain =
    isAssignment && enclosingFunction(node) && !TUNING.test(holder.children[0]?.text ?? '');
  const isSetting = isAssignment || /pair|argument|parameter/.test(holder.type);
  const text = isPlain ? otherLiteral(node, rules) : isSetting ? opposite(node, rules) : undefined;
  return text === undefined ? null : becoming(node, text);
};
