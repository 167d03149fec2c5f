// The kinds of bug that can be planted. Each asks the file's language how to write it.
import {
  agreesAtBoundary,
  isBoundaryTaken,
  isCondition,
  isEarlyReturn,
  operatorOf,
} from './branches.js';
import type { EditedPart } from './edited-parts.js';
import { calleeOf, UNSTEADY } from './incidental.js';
import {
  ancestors,
  argumentsOf,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  type SyntaxNode,
} from './nodes.js';
import type { Mutation, MutationRules, SourceFile } from './rules.js';

/** Where a statement is, and which part of it is new. */
export interface Site {
  readonly file: SourceFile;
  readonly rules: MutationRules;
  readonly edit: EditedPart;
}

/** Gives the bugs that it can plant at this node. */
export type Mutator = (node: SyntaxNode, site: Site) => Mutation | Mutation[] | null;

const LONGEST_QUOTE = 48;

export function quote(code: string): string {
  const line = code
    .slice(0, 20 * LONGEST_QUOTE)
    .replace(/\s+/g, ' ')
    .replace(/;$/, '');
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}\``;
}

export function becoming(node: SyntaxNode, text: string): Mutation {
  return { node, text, description: `${quote(node.text)} becoming ${quote(text)}` };
}

/** An expression, in brackets unless an operator can stand beside it as it is. */
export function asOperand(code: string): string {
  return /^[\w$.]+(\([^()]*\))?$/.test(code) ? code : `(${code})`;
}

/** The type in the `return_type` of the function around a node. */
export function returnTypeAt(node: SyntaxNode): string {
  return fieldText(enclosingFunction(node), 'return_type').replace(/^:\s*/, '');
}

export const negateCondition: Mutator = (node, { rules }) => {
  const isPattern = node.type.startsWith('let_');
  if (node.type === 'parenthesized_expression' || isPattern || !isCondition(node)) return null;
  const [operand] = node.children;
  const isNegative = operand && node.tokens.some(({ type }) => type === '!' || type === 'not');
  const isUnary = /^(unary_expression|not_operator)$/.test(node.type);
  const text = isNegative && isUnary ? operand.text : rules.words.not + asOperand(node.text);
  return { ...becoming(node, text), isBroad: true };
};

export const LOGICAL = /^(binary_expression|boolean_operator)$/;
/** `value || []` gives a default, and is no condition. */
const DEFAULTS =
  /^(array|object|list|dictionary|string|template_string|number|integer|null|none|undefined|false)$/;

/** Leaves out the fallback of `a || b`, where that gives a value and is no condition. */
export const dropFallback: Mutator = (node, { rules }) => {
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  const operator = operatorOf(node);
  if (!LOGICAL.test(node.type) || !left || !right || rules.isCompiled) return null;
  if (!/^(\|\||or|\?\?)$/.test(operator) || DEFAULTS.test(right.type)) return null;
  const description = `${quote(`${operator} ${right.text}`)} being left out of ${quote(node.text)}`;
  return { node, text: left.text, description, focus: right };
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

const COPY =
  /^([\w$]+) = (?:(?:list|tuple|Array\.from)\(\1\)|\[\.\.\.\1\]|\1\.(?:slice|copy)\(\));?$/;

/** A list that is replaced by its copy, and is then only read, does as well without the copy. */
function isIdleCopy(node: SyntaxNode): boolean {
  const name = COPY.exec(node.text)?.[1];
  const uses = descendants(enclosingFunction(node), 'identifier').filter(
    (it) => it.text === name && it.start > node.end,
  );
  const isRead = ({ parent, field: role }: SyntaxNode): boolean =>
    /^(len|enumerate|zip|reversed|sorted)$/.test(calleeOf(parent?.parent)) ||
    (/^for_/.test(parent?.type ?? '') && role === 'right') ||
    (/^subscript/.test(parent?.type ?? '') && parent?.field !== 'left');
  return uses.length > 0 && uses.every(isRead);
}

function isDroppable(node: SyntaxNode, rules: MutationRules): boolean {
  if (JUMPS.test(node.type) || isEarlyReturn(node)) return true;
  const inner = node.type === 'expression_statement' ? node.children[0] : node;
  if (inner && ASSIGNMENTS.test(inner.type)) {
    const isStatement = node !== inner || node.parent?.type === 'statement_list';
    return isStatement && isReassignment(inner, rules);
  }
  return node !== inner && EFFECTS.test(inner?.type ?? '') && !/^super\b/.test(node.text);
}

export const dropStatement: Mutator = (node, { rules }) => {
  if (!isDroppable(node, rules) || isIdleCopy(node)) return null;
  const text = rules.dropped(node);
  return { node, text, description: `${quote(node.text)} being dropped`, isBroad: true };
};

export const dropAwait: Mutator = (node) => {
  const [[keyword], [operand]] = [node.tokens, node.children];
  if (keyword?.type !== 'await' || !operand || !/^await/.test(node.type)) return null;
  // A promise that is returned is awaited by the caller, unless it is to be caught here.
  const isReturned = /^(return_statement|arrow_function)$/.test(node.parent?.type ?? '');
  const isTried = ancestors(node, enclosingFunction(node)).some(
    (it) => it.type === 'try_statement',
  );
  if ((isReturned && !isTried) || calleeOf(operand) === '') return null;
  const description = `${quote(node.text)} losing its \`await\``;
  return { node, text: operand.text, description, focus: keyword };
};

const COUNTERPARTS = [
  ['min', 'max'],
  ['Min', 'Max'],
  ['floor', 'ceil'],
  ['Floor', 'Ceil'],
  ['some', 'every'],
  ['any', 'all'],
  ['startsWith', 'endsWith'],
  ['startswith', 'endswith'],
  ['starts_with', 'ends_with'],
  ['HasPrefix', 'HasSuffix'],
] as const;
const MISTAKEN_CALLS = new Map<string, string>([
  ...COUNTERPARTS,
  ...COUNTERPARTS.map(([one, other]) => [other, one] as const),
  ['replaceAll', 'replace'],
  ['fullmatch', 'match'],
]);
/** Each gives a value of the type that it is given, so it can be forgotten. */
const TIDIES = /^(trim|[lr]?strip|to(Lower|Upper)Case|lower|upper|casefold|toSorted|toReversed)$/;
const ADJUSTS = /^(Math\.(abs|round|trunc)|abs|round|sorted|reversed)$/;

/** Calls the function that is easily taken for this one, or forgets to call it. */
export const mistakeCall: Mutator = (node, { rules }) => {
  const callee = /^call/.test(node.type) ? field(node, 'function') : undefined;
  if (!callee || /^Promise\./.test(callee.text)) return null;
  const [owner, focus] = [callee.children[0], callee.children.at(-1) ?? callee];
  const [first] = argumentsOf(node);
  const other = MISTAKEN_CALLS.get(focus.text);
  if (other && (first || focus.text !== 'all')) {
    const text = replaced(node, focus, other);
    const description = `${quote(focus.text)} becoming ${quote(other)} in ${quote(node.text)}`;
    return { node, text, description, focus, guessesType: true };
  }
  const kept = TIDIES.test(focus.text) ? owner : ADJUSTS.test(callee.text) ? first : undefined;
  if (!kept || rules.isCompiled || /generator|splat|spread/.test(kept.type)) return null;
  const description = `${quote(`${focus.text}()`)} being left out of ${quote(node.text)}`;
  const text = kept === owner ? kept.text : asOperand(kept.text);
  return { node, text, description, focus };
};

const BINARY =
  /^(binary_expression|(binary|comparison|boolean)_operator|augmented_assignment(_expression)?|compound_assignment_expr|assignment_statement|update_expression|(inc|dec)_statement)$/;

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

/** A node's text, with other text for a part of it. */
export function replaced(node: SyntaxNode, part: SyntaxNode, text: string): string {
  return (
    node.text.slice(0, part.start - node.start) + text + node.text.slice(part.end - node.start)
  );
}

function withOperator(node: SyntaxNode, operator: SyntaxNode, other: string): Mutation {
  const mutation = becoming(node, replaced(node, operator, other));
  if (node.text.length <= LONGEST_WHOLE) return mutation;
  const description = `${quote(operator.text)} becoming ${quote(other)} in ${quote(node.text)}`;
  return { ...mutation, description };
}

const BOUNDARIES: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

export const moveBoundary: Mutator = (node) => {
  if (!BINARY.test(node.type) || UNSTEADY.test(node.text)) return null;
  if (!node.tokens.some(({ type }) => type in BOUNDARIES)) return null;
  // An order is the same whichever of two equal values comes first.
  const isOrder = /sort|^less$/i.test(
    calleeOf(enclosingFunction(node)?.parent?.parent) || fieldText(enclosingFunction(node), 'name'),
  );
  const isEquivalent =
    node.children.length === 2 && (agreesAtBoundary(node) || isBoundaryTaken(node));
  return (isOrder || isEquivalent ? [] : node.tokens).flatMap((operator) => {
    const moved = BOUNDARIES[operator.type];
    return moved ? withOperator(node, operator, moved) : [];
  });
};

export const swapOperator: Mutator = (node, { rules }) => {
  // A loop that steps the wrong way only hangs, which takes long and shows little.
  if (!BINARY.test(node.type) || /^(increment|update)$/.test(node.field ?? '')) return null;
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
  const guessesType = operator.type.startsWith('+') || swapped.startsWith('/');
  return { ...withOperator(node, operator, swapped), isBroad: true, guessesType };
};
