// Chooses the bug to plant in a changed statement. Noise is what gets such tools switched off, so
// nothing is planted where no reasonable test would look: logging, messages, sizes, timing and clean-up.
import {
  changeLiteral,
  changeResult,
  dropClause,
  dropStatement,
  isCondition,
  LOGICAL,
  negateCondition,
  quote,
  swapOperator,
} from './mutators.js';
import { ancestors, contains, field, fieldText, type SyntaxNode } from './nodes.js';
import type { Mutation, MutationRules, SourceFile } from './rules.js';
import type { ChangedStatement } from './statements.js';

/** The most telling first. */
const MUTATORS = [
  dropClause,
  swapOperator,
  negateCondition,
  changeResult,
  changeLiteral,
  dropStatement,
];

const CALLS = /^(call(_expression)?|new_expression|macro_invocation)$/;
const LOGGING =
  /(^|[.:_])(console|_?log(ger|ging)?|slog|tracing|warnings|metrics|std(err|out))\b|(^|[.:_])(debug|trace|warn(ing)?|info|dbg|[ef]?print(f|ln)?|F?[pP]rint(f|ln)?|deprecat\w*|(debug_)?assert\w*)$/;
const HOUSEKEEPING =
  /(^|[.:])(sleep|Sleep|(set|clear)(Timeout|Interval)|unref|[cC]lose|[fF]lush|R?(Unl|L)ock|drop|reserve|with_capacity|shrink_to_fit|Grow|make|freeze|captureStackTrace|setPrototypeOf)$|[cC]ache/;
const MESSAGES = /(Error|Errorf|Exception|Warning|^errors\.\w+|^panic|\.expect|^unreachable)$/;
const TEXT = /^(template_string|string|type_annotation|assert_statement|defer_statement)$/;

function calleeOf(node: SyntaxNode): string {
  if (!CALLS.test(node.type)) return '';
  const callee = field(node, 'function') ?? field(node, 'constructor') ?? field(node, 'macro');
  return callee?.text.slice(-200) ?? '';
}

/** A call, or a block of calls, that only logs or tidies up. */
function isIncidental(node: SyntaxNode | undefined): boolean {
  if (!node) return false;
  if (/^(expression_statement|await\w*|(statement_)?block|statement_list)$/.test(node.type)) {
    return node.children.length > 0 && node.children.every(isIncidental);
  }
  return [LOGGING, HOUSEKEEPING].some((pattern) => pattern.test(calleeOf(node)));
}

export function isWorthMutating(node: SyntaxNode, statement: SyntaxNode): boolean {
  const around = node === statement ? [] : [...ancestors(node, statement), statement];
  const isInMessage = around.some((each) => TEXT.test(each.type) || MESSAGES.test(calleeOf(each)));
  const guardsLogging =
    isIncidental(field(statement, 'consequence')) && !field(statement, 'alternative');
  return !isInMessage && !guardsLogging && ![node, ...around].some(isIncidental);
}

/** A bug that can show only in a test where its node has the value `showsWhen`. */
export interface FixedDecision extends Mutation {
  readonly showsWhen: boolean;
  /** It is the whole condition of a choice between two values, neither of them a mere stand-in for nothing. */
  readonly choosesValue: boolean;
}

const LOOPS = /^((while|do)_(statement|expression)|for_(clause|statement))$/;
const CHOICES = /^(ternary|conditional)_expression$/;
const NOTHING = /^(undefined|null|None|""|''|\[\]|\{\})$/;
const YES_OR_NO = /^(comparison_operator|not_operator|call(_expression)?)$/;
/** No one run of the tests can take both sides of a question about the platform. */
const PLATFORM = /\b(platform|os\.name)/;

/** `and` for `&&` and `or` for `||`. Null for any other node. */
function logicOf(node: SyntaxNode | null): string | null {
  const operator = LOGICAL.test(node?.type ?? '') ? fieldText(node, 'operator') : '';
  return /^(&&|and)$/.test(operator) ? 'and' : /^(\|\||or)$/.test(operator) ? 'or' : null;
}

function withBrackets(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === 'parenthesized_expression' ? withBrackets(node.parent) : node;
}

/** Where `a || b` may give a value, only whether `a` is true matters in these places. */
function isOnlyTested(node: SyntaxNode): boolean {
  const whole = withBrackets(node);
  const { parent } = whole;
  if (!parent || !logicOf(parent))
    return isCondition(node) || /^(!|not\b)/.test(parent?.text ?? '');
  return (whole.field === 'left' && logicOf(parent) === 'and') || isOnlyTested(parent);
}

function isChoice(node: SyntaxNode | null): boolean {
  return !!node && CHOICES.test(node.type) && !node.children.some(({ text }) => NOTHING.test(text));
}

function looksBoolean(node: SyntaxNode): boolean {
  const operator = fieldText(node, 'operator');
  return YES_OR_NO.test(node.type) || /^(!|[=!]==?|[<>]=?|in|instanceof)$/.test(operator);
}

/** The values of a condition or a clause that some test should give it. */
function tellingValues(node: SyntaxNode, isCompiled: boolean): boolean[] {
  const { parent } = withBrackets(node);
  const logic = logicOf(parent);
  if (!logic) return isCondition(node) && !LOOPS.test(parent?.type ?? '') ? [false, true] : [];
  // `a && f(a)` often guards only for the type checker's sake.
  const words = field(parent, 'right')?.text.match(/[\w$]+/g);
  if (node.field === 'left' && logic === 'and' && words?.includes(node.text)) return [];
  return isCompiled || isOnlyTested(node) || looksBoolean(node) ? [logic === 'or'] : [];
}

/** Makes a condition, or one clause of it, always come out the same way. */
function fixDecision(node: SyntaxNode, rules: MutationRules): FixedDecision[] {
  const { isCompiled, environment, words } = rules;
  if (logicOf(node) || /^(parenthesized_expression|let_\w+|true|false)$/.test(node.type)) return [];
  const values = tellingValues(node, isCompiled);
  if (values.length === 0 || PLATFORM.test(node.text) || environment.test(node.text)) return [];
  return values.map((showsWhen) => {
    const fixed = showsWhen ? 'false' : 'true';
    // Kept as dead code where a name that is no longer used would stop the build.
    const compiled = `(${words[fixed]} ${showsWhen ? '&&' : '||'} ${node.text})`;
    return {
      node,
      showsWhen,
      choosesValue: isChoice(withBrackets(node).parent),
      text: isCompiled ? compiled : words[fixed],
      description: `${quote(node.text)} always being ${fixed}`,
    };
  });
}

/** The nodes on a statement's changed lines that lie within its coverage counter, which shows that they ran. */
function countedNodes({ node: whole, parts, lines, placement }: ChangedStatement): SyntaxNode[] {
  const changed = new Set(lines);
  const counted = placement.kind === 'expression' ? placement.around : whole;
  return [...new Set([whole, ...parts])].filter(
    (node) => contains(counted, node) && changed.has(node.line),
  );
}

/** A bug for each way in which a condition on a changed line should sometimes come out. */
export function decisionsOf(statement: ChangedStatement, { rules }: SourceFile): FixedDecision[] {
  return countedNodes(statement)
    .flatMap((node) => fixDecision(node, rules.mutation))
    .filter(({ node }) => isWorthMutating(node, statement.node));
}

/** At most one bug for each changed line of a statement. */
export function mutationsOf(statement: ChangedStatement, { rules }: SourceFile): Mutation[] {
  const { node: whole, lines } = statement;
  const open = new Set(lines);
  const nodes = countedNodes(statement);
  const chosen: Mutation[] = [];
  for (const mutator of MUTATORS) {
    for (const node of nodes) {
      const mutation = open.has(node.line) ? mutator(node, rules.mutation) : null;
      if (mutation && isWorthMutating(node, whole) && open.delete(node.line)) chosen.push(mutation);
    }
  }
  return chosen.sort((a, b) => a.node.start - b.node.start);
}
