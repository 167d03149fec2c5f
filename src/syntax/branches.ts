// Where a condition leads. No test can catch a bug that only chooses between two equal outcomes.
import { isExcused } from './excuses.js';
import { ancestors, descendants, enclosingFunction, field, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './rules.js';

type Side = SyntaxNode | undefined;

const BRANCHES =
  /^((if|while|do)_(statement|expression)|elif_clause|ternary_expression|for_clause)$/;
const FORKS = /^(if_(statement|expression)|elif_clause|(ternary|conditional)_expression)$/;
const HOLDERS =
  /^((statement_)?block|statement_list|else_clause|expression_(list|statement)|parenthesized_expression)$/;

export function withBrackets(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === 'parenthesized_expression' ? withBrackets(node.parent) : node;
}

export function isCondition(node: SyntaxNode): boolean {
  const whole = withBrackets(node);
  const { parent } = whole;
  if (parent?.type === 'conditional_expression') return parent.children[1] === whole;
  // A comprehension's filter.
  if (parent?.type === 'if_clause') return true;
  return whole.field === 'condition' && BRANCHES.test(parent?.type ?? '');
}

export function operatorOf(node: SyntaxNode): string {
  return (field(node, 'operator') ?? field(node, 'operators') ?? node.tokens[0])?.text ?? '';
}

function bare(node: Side): Side {
  return node && HOLDERS.test(node.type) && node.children.length === 1
    ? bare(node.children[0])
    : node;
}

function following(node: SyntaxNode): Side {
  const { parent } = node;
  if (!parent) return undefined;
  const next = parent.children[parent.children.indexOf(node) + 1];
  const isPart =
    FORKS.test(parent.type) || /^(else_clause|expression_statement)$/.test(parent.type);
  return next ?? (isPart ? following(parent) : undefined);
}

/** Whether a bare `return` ends a branch that does other work too, and keeps later code from running. */
export function isEarlyReturn(node: SyntaxNode): boolean {
  if (!/^return;?$/.test(node.text) || !node.type.endsWith('_statement')) return false;
  const fork = ancestors(node).find(({ type }) => !HOLDERS.test(type));
  return (
    node.parent?.children[0] !== node &&
    node.parent !== fork &&
    !!fork &&
    FORKS.test(fork.type) &&
    !!following(fork)
  );
}

/** What a fork leads to when its condition holds, and when it does not. */
export function sidesOf(fork: SyntaxNode): [Side, Side] {
  const [first, , last] = fork.children;
  if (fork.type === 'conditional_expression') return [bare(first), bare(last)];
  return [bare(field(fork, 'consequence')), bare(field(fork, 'alternative') ?? following(fork))];
}

/** The fork that this is the condition of, or a clause of that. */
export function forkOf(node: SyntaxNode): Side {
  const { parent } = withBrackets(node);
  if (!parent) return undefined;
  if (isCondition(node)) return FORKS.test(parent.type) ? parent : undefined;
  return /^(&&|\|\||and|or)$/.test(operatorOf(parent)) ? forkOf(parent) : undefined;
}

type Value = number | string;

export const spelling = ({ text }: SyntaxNode): string => text.replace(/[\s;]/g, '');

function calculate(left: Value, operator: string, right: Value): Value {
  if (typeof left === 'number' && typeof right === 'number') {
    const [quotient, rest] = [left / right, left % right];
    const results = { '+': left + right, '-': left - right, '*': left * right, '%': rest };
    const result = { ...results, '/': quotient, '//': Math.floor(quotient) }[operator];
    if (result !== undefined) return result;
  }
  if (operator === '-' && left === right) return 0;
  if (/^[-+]$/.test(operator) && right === 0) return left;
  if (operator === '+' && left === 0) return right;
  const isZero = /^[*/%]+$/.test(operator) && (left === 0 || (right === 0 && operator === '*'));
  return isZero ? 0 : `(${left}${operator}${right})`;
}

/** A side's value, as a number or as text, where `name` stands for `value`. Later guards are passed. */
function evaluate(side: Side, name: string, value: Value): Value {
  const node = bare(side);
  if (!node) return NaN;
  const [first, second] = node.children;
  const of = (part: Side): Value => evaluate(part, name, value);
  if (spelling(node) === name) return value;
  if (/^\d[\d_.]*$/.test(node.text)) return Number(node.text.replaceAll('_', ''));
  if (FORKS.test(node.type)) return of(sidesOf(node)[1]);
  if (/^return_/.test(node.type) && first) return of(first);
  if (/^unary_/.test(node.type)) return calculate(0, operatorOf(node), of(first));
  const isPair = /^binary_|assignment/.test(node.type);
  return isPair ? calculate(of(first), operatorOf(node), of(second)) : spelling(node);
}

/** Whether both sides come to the same where a comparison's operands are equal, as in `a > b ? a : b`. */
export function agreesAtBoundary(comparison: SyntaxNode): boolean {
  const fork = forkOf(comparison);
  const operands = comparison.children.map((it) => ({ it, value: evaluate(it, '', NaN) }));
  const [name, other] = typeof operands[0]?.value === 'number' ? operands.toReversed() : operands;
  if (!fork || !name || !other) return false;
  const of = (side: Side): Value => evaluate(side, spelling(name.it), other.value);
  const [yes, no] = sidesOf(fork);
  if (!yes?.type.includes('assignment') || field(fork, 'alternative')) return of(yes) === of(no);
  const [target, value] = yes.children.map(of);
  return /^[-+]=$/.test(operatorOf(yes)) ? value === 0 : target === value;
}

/** Whether an earlier fork has dealt with the case in which a comparison's operands are equal. */
export function isBoundaryTaken(comparison: SyntaxNode): boolean {
  const operandsOf = ({ children }: SyntaxNode): string => children.map(spelling).sort().join();
  return descendants(enclosingFunction(comparison), comparison.type).some(
    (other) =>
      other.start < comparison.start &&
      /^[=!]==?$/.test(operatorOf(other)) &&
      isCondition(other) &&
      operandsOf(other) === operandsOf(comparison),
  );
}

const IS_EMPTY =
  /^(![\w$.]+\.(length|size)|not[\w.]+|[\w.]+\.is_empty\(\)|([\w$.]+\.(length|size|len\(\))|len\([\w.]+\))===?0)$/;
export const RETURNS_EMPTY = /^return(0(\.0)?|\[\]|\{\}|""|''|nil|vec!\[\]|\w+::new\(\))$/;

/** Whether a condition's value only saves the work of getting to the same result on the other side. */
export function isShortcut(condition: SyntaxNode, value: boolean): boolean {
  if (operatorOf(condition).startsWith(value ? '==' : '!=') && agreesAtBoundary(condition))
    return true;
  const fork = forkOf(condition);
  const yes = value && fork && sidesOf(fork)[0];
  return !!yes && IS_EMPTY.test(spelling(condition)) && RETURNS_EMPTY.test(spelling(yes));
}

/** Whether a condition's value leads to code that no test is expected to run. */
export function leadsNowhere(condition: SyntaxNode, value: boolean, file: SourceFile): boolean {
  const fork = forkOf(condition);
  const side = fork && sidesOf(fork)[value ? 0 : 1];
  if (!side || FORKS.test(side.type)) return false;
  const first = HOLDERS.test(side.type)
    ? descendants(side).find((it) => !HOLDERS.test(it.type))
    : side;
  return !!first && isExcused(first, file);
}
