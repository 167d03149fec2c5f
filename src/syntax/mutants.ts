// Chooses the bug to plant in a changed statement. Noise is what gets such tools switched off, so
// nothing is planted where no reasonable test would look: logging, messages, sizes, timing and clean-up.
import { changeResult, changeLiteral } from './mutants/change-result.js';
import { dropClause } from './mutants/drop-clause.js';
import { dropStatement } from './mutants/drop-statement.js';
import { type FixedDecision, fixDecision } from './mutants/fix-decision.js';
import type { Mutation } from './mutants/mutator.js';
import { negateCondition } from './mutants/negate-condition.js';
import { swapOperator } from './mutants/swap-operator.js';
import { ancestors, contains, field, type SyntaxNode } from './nodes.js';
import type { Language } from './parse.js';
import type { ChangedStatement } from './statements.js';

export type { FixedDecision, Mutation };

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

function isWorthMutating(node: SyntaxNode, statement: SyntaxNode): boolean {
  const around = node === statement ? [] : [...ancestors(node, statement), statement];
  const isInMessage = around.some((each) => TEXT.test(each.type) || MESSAGES.test(calleeOf(each)));
  const guardsLogging =
    isIncidental(field(statement, 'consequence')) && !field(statement, 'alternative');
  return !isInMessage && !guardsLogging && ![node, ...around].some(isIncidental);
}

/** The nodes on a statement's changed lines that lie within its mark, which shows that they ran. */
function markedNodes({ node: whole, parts, lines, placement }: ChangedStatement): SyntaxNode[] {
  const changed = new Set(lines);
  const marked = placement.kind === 'expression' ? placement.around : whole;
  return [...new Set([whole, ...parts])].filter(
    (node) => contains(marked, node) && changed.has(node.line),
  );
}

/** A bug for each way in which a condition on a changed line should sometimes come out. */
export function decisionsOf(statement: ChangedStatement, language: Language): FixedDecision[] {
  return markedNodes(statement)
    .flatMap((node) => fixDecision(node, language))
    .filter(({ node }) => isWorthMutating(node, statement.node));
}

/** At most one bug for each changed line of a statement. */
export function mutationsOf(statement: ChangedStatement, language: Language): Mutation[] {
  const { node: whole, lines } = statement;
  const open = new Set(lines);
  const nodes = markedNodes(statement);
  const chosen: Mutation[] = [];
  for (const mutator of MUTATORS) {
    for (const node of nodes) {
      const mutation = open.has(node.line) ? mutator(node, language) : null;
      if (mutation && isWorthMutating(node, whole) && open.delete(node.line)) chosen.push(mutation);
    }
  }
  return chosen.sort((a, b) => a.node.start - b.node.start);
}
