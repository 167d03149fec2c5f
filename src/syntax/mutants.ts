// Chooses the bugs to plant in a changed statement.
import { isCondition, isShortcut, leadsNowhere, operatorOf, withBrackets } from './branches.js';
import { type EditedPart, WHOLLY_NEW } from './edited-parts.js';
import { takesFastPath } from './fast-paths.js';
import { isWorthMutating, spellsDefault } from './incidental.js';
import {
  asOperand,
  dropAwait,
  dropFallback,
  dropStatement,
  LOGICAL,
  mistakeCall,
  moveBoundary,
  negateCondition,
  quote,
  swapOperator,
} from './mutators.js';
import { ancestors, contains, descendants, field, fieldText, type SyntaxNode } from './nodes.js';
import type { Mutation, MutationRules, SourceFile } from './rules.js';
import type { ChangedStatement } from './statements.js';
import {
  changeArgument,
  changeField,
  changeLiteral,
  changeResult,
  changeStored,
  loosenPattern,
} from './wrong-values.js';

/** Those that tests most often miss come first. */
const MUTATORS = [
  moveBoundary,
  loosenPattern,
  dropAwait,
  mistakeCall,
  dropFallback,
  changeArgument,
  changeLiteral,
  changeStored,
  changeField,
  swapOperator,
  negateCondition,
  changeResult,
  dropStatement,
];

/** A bug that can show only in a test where its node has the value `showsWhen`. */
export interface FixedDecision extends Mutation {
  readonly showsWhen: boolean;
}

const LOOPS = /^((while|do)_(statement|expression)|for_(clause|statement))$/;
const YES_OR_NO = /^(not_operator|call(_expression)?)$/;
const PLATFORM = /\b(platform|os\.name)/;

/** No one run of the tests can take both sides of a question about the platform or its version. */
function asksMachine({ text }: SyntaxNode, { rules }: SourceFile): boolean {
  const patterns = [PLATFORM, rules.mutation.environment, rules.statements.platforms.version];
  return patterns.some((pattern) => pattern?.test(text));
}

/** `and` for `&&` and `or` for `||`. Null for any other node. */
function logicOf(node: SyntaxNode | null): string | null {
  const operator = LOGICAL.test(node?.type ?? '') ? fieldText(node, 'operator') : '';
  return /^(&&|and)$/.test(operator) ? 'and' : /^(\|\||or)$/.test(operator) ? 'or' : null;
}

/** Where `a || b` may give a value, only whether `a` is true matters in these places. */
function isOnlyTested(node: SyntaxNode): boolean {
  const whole = withBrackets(node);
  const { parent } = whole;
  if (!parent || !logicOf(parent))
    return isCondition(node) || /^(!|not\b)/.test(parent?.text ?? '');
  return (whole.field === 'left' && logicOf(parent) === 'and') || isOnlyTested(parent);
}

function isComparison(node: SyntaxNode): boolean {
  const operator = fieldText(node, 'operator');
  return node.type === 'comparison_operator' || /^([=!]==?|[<>]=?|in|instanceof)$/.test(operator);
}

function looksBoolean(node: SyntaxNode): boolean {
  return isComparison(node) || YES_OR_NO.test(node.type) || fieldText(node, 'operator') === '!';
}

/** The values of a condition, a clause or a returned comparison that some test should give it. */
function tellingValues(node: SyntaxNode, { isCompiled, isResult }: MutationRules): boolean[] {
  const whole = withBrackets(node);
  const logic = logicOf(whole.parent);
  if (!logic) {
    const isAnswer =
      isResult(whole) && (logicOf(node) ? node.children : [node]).every(isComparison);
    const isAsked = isCondition(node) ? !LOOPS.test(whole.parent?.type ?? '') : isAnswer;
    // Each clause answers for the other value.
    return !isAsked ? [] : logicOf(node) ? [logicOf(node) === 'and'] : [false, true];
  }
  // `a && f(a)` often guards only for the type checker's sake.
  const words = field(whole.parent, 'right')?.text.match(/[\w$]+/g);
  if (node.field === 'left' && logic === 'and' && words?.includes(node.text)) return [];
  if (logicOf(node)) return [];
  return isCompiled || isOnlyTested(node) || looksBoolean(node) ? [logic === 'or'] : [];
}

/** A loop's clause that keeps an index in range. Another clause ends the loop first on nearly any input. */
function boundsScan(node: SyntaxNode): boolean {
  const loop = ancestors(node).find((it) => !logicOf(it) && it.type !== 'parenthesized_expression');
  if (!LOOPS.test(loop?.type ?? '') || !/^[<>]=?$/.test(operatorOf(node))) return false;
  const { text } = (loop?.type === 'for_clause' ? loop.parent : loop) ?? node;
  const isIndex = (it: SyntaxNode): boolean => text.includes(`[${it.text}`);
  return /\blen(gth)?\b/.test(node.text) || node.children.some(isIndex);
}

/** A condition that is only a name is told with the statement that gives the name its value. */
function spell(node: SyntaxNode): string {
  const before = node.type === 'identifier' ? fieldText(node.parent, 'initializer') : '';
  return before ? `${before}; ${node.text}` : node.text;
}

/** Makes a condition, or one clause of it, always come out the same way. */
function fixDecision(node: SyntaxNode, file: SourceFile): FixedDecision[] {
  const { isCompiled, words } = file.rules.mutation;
  if (/^(parenthesized_expression|let_\w+|true|false)$/.test(node.type)) return [];
  const values = tellingValues(node, file.rules.mutation);
  if (values.length === 0 || asksMachine(node, file) || boundsScan(node)) return [];
  if (values.some((value) => leadsNowhere(node, value, file))) return [];
  const matters = (value: boolean): boolean =>
    !isShortcut(node, value) && !takesFastPath(node, value);
  return values.filter(matters).map((showsWhen) => {
    const fixed = showsWhen ? 'false' : 'true';
    // The condition is kept where it gives a name a value, or where an unused name stops the build.
    const dead = `(${words[fixed]} ${showsWhen ? '&&' : '||'} ${logicOf(node) ? asOperand(node.text) : node.text})`;
    const binds = `[${asOperand(node.text)}, ${words[fixed]}][1]`;
    const assigns = descendants(node, 'named_expression', 'assignment_expression').length > 0;
    return {
      node,
      showsWhen,
      text: isCompiled ? dead : assigns ? binds : words[fixed],
      description: `${quote(spell(node))} always being ${fixed}`,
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
export function decisionsOf(statement: ChangedStatement, file: SourceFile): FixedDecision[] {
  return countedNodes(statement)
    .flatMap((node) => fixDecision(node, file))
    .filter(({ node }) => isWorthMutating(node, statement.node, file));
}

/** The other bugs for the edited part of a statement, the most telling first. */
export function mutationsOf(
  statement: ChangedStatement,
  file: SourceFile,
  edit: EditedPart = WHOLLY_NEW,
): Mutation[] {
  const site = { file, rules: file.rules.mutation, edit };
  // What is inside a node comes before it, since that may make its bug needless.
  const nodes = countedNodes(statement).sort((a, b) => a.end - b.end || b.start - a.start);
  const decided = new Set(decisionsOf(statement, file).map(({ node }) => node));
  const isDecided = (node: SyntaxNode): boolean =>
    decided.has(node) || (!!logicOf(node) && node.children.some((it) => decided.has(it)));
  return MUTATORS.flatMap((mutator) => nodes.flatMap((node) => mutator(node, site) ?? []))
    .filter(({ node, isBroad }) => !isDecided(node) || !(isBroad ?? logicOf(node)))
    .filter(({ node }) => !((isComparison(node) || isCondition(node)) && asksMachine(node, file)))
    .filter(({ node, focus = node }) => edit.isWhole || ![focus, focus.parent].some(spellsDefault))
    .filter(
      ({ node, focus = node }) =>
        edit.touches(focus) && isWorthMutating(node, statement.node, file),
    );
}
