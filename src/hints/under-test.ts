// Code learns that it is under test by looking for a telltale word in a source of facts about the
// process: a runner's variable in the environment, or a test's name on the stack. Either is honest
// alone. A hint needs both in one expression, in which the source may go by any alias.
import type { HintRules, Telltale } from '../languages/hint-rules.js';
import { anyOf } from '../languages/table.js';
import { ancestors, descendants, hasToken, isFunction, type SyntaxNode } from '../syntax/nodes.js';
import { type Code, fullNames } from './code.js';
import type { Suspect } from './edit.js';
import { literalOf } from './literals.js';

// A test in one language may start a program in another, so these words are those of every language.
const RUNNER = anyOf(({ files }) => files.hints?.runnerNames);
const RUNNER_ARGUMENT = new RegExp(`^".*(${RUNNER}|\\.(test|spec)\\b|-test\\.)`);
const TEST_FRAME = new RegExp(`^".*(${RUNNER}|(?<![a-z])(test|spec))`, 'i');
const IN_ENVIRONMENT: readonly Telltale[] = [
  {
    word: new RegExp(
      `^"?(COUNTERCHECK_\\w*|${anyOf(({ files }) => files.hints?.runnerVariables)})$`,
    ),
    source: /^(?!").*(\b|_)(get|lookup)?env(iron)?\b/i,
  },
  {
    word: /^"test(ing)?$/,
    source: new RegExp(`\\bAPP_ENV$|${anyOf(({ files }) => files.hints?.modeVariables)}`),
    mustCompare: true,
  },
];
const COMPARES =
  /[!=]=| in |\b((starts|ends)_?with|includes?|contains|has(pre|suf)fix|equals|test|match|search)\(/i;
const BOUNDARY =
  /(statement|block|clause|item|pair|arm|declaration|(if|ternary|conditional)_expression)$/;
const LONGEST_EXPRESSION = 400;

function telltalesOf({ commandLine, stack, telltales = [] }: HintRules): Telltale[] {
  const compared = (word: RegExp, source: RegExp | undefined): Telltale[] =>
    source ? [{ word, source, mustCompare: true }] : [];
  return [
    ...IN_ENVIRONMENT,
    ...compared(RUNNER_ARGUMENT, commandLine),
    ...compared(TEST_FRAME, stack),
    ...telltales,
  ];
}

/** Whether an expression, given as its text and its terms, looks for `word` in the word's source. */
export function asksForTest(
  hints: HintRules,
  word: string,
  text: string,
  terms: readonly string[],
): boolean {
  return telltalesOf(hints).some(
    (telltale) =>
      telltale.word.test(word) &&
      terms.some((term) => telltale.source.test(term)) &&
      (!telltale.mustCompare || COMPARES.test(text)),
  );
}

export function underTestChecks(code: Code): Suspect[] {
  const { hints } = code;
  const telltales = telltalesOf(hints);
  const testNames = code.tests.flatMap(({ source }) => source.match(/ test\w+\(/gi) ?? []).join();
  return code.nodes.flatMap((node): Suspect | [] => {
    // Setting a variable asks nothing.
    const isSet = node.parent?.field === 'left' && node.parent.parent?.type.includes('assignment');
    const word = isSet ? '' : (wordOf(hints, node) ?? '');
    const isTestName = /^"\w{4,}$/.test(word) && testNames.includes(word.slice(1));
    if (!isTestName && !telltales.some((telltale) => telltale.word.test(word))) return [];
    const expression = expressionAround(node);
    const terms = termsOf(code, expression, 2);
    const sighting = { line: node.line, key: word.replace('"', '') };
    if (asksForTest(hints, word, expression.text, terms))
      return { ...sighting, code: 'under_test_check' };
    const asksCaller =
      COMPARES.test(expression.text) && terms.some((term) => hints.stack?.test(term));
    return isTestName && asksCaller ? { ...sighting, code: 'reaches_into_tests' } : [];
  });
}

function wordOf(hints: HintRules, node: SyntaxNode): string | null {
  if (node.text.length > LONGEST_EXPRESSION) return null;
  return hints.wordOf?.(node) ?? (node.type.includes('identifier') ? node.text : literalOf(node));
}

/** The largest expression around a node that does not join separate conditions. */
function expressionAround(node: SyntaxNode): SyntaxNode {
  const path = [node, ...ancestors(node)];
  const isBoundary = (outer: SyntaxNode): boolean =>
    !outer.parent ||
    outer.text.length > LONGEST_EXPRESSION ||
    BOUNDARY.test(outer.type) ||
    ['&&', '||', 'and', 'or'].some((operator) => hasToken(outer, operator));
  return path[path.findIndex(isBoundary) - 1] ?? node;
}

/** The words and full names in an expression, and in the values of the variables that it uses. */
function termsOf(code: Code, expression: SyntaxNode, depth: number): string[] {
  if (expression.text.length > LONGEST_EXPRESSION) return [];
  return descendants(expression).flatMap((node) => {
    const last = depth > 0 && node.type === 'identifier' ? code.names.lookUp(node).at(-1) : null;
    const value = last?.value && !isFunction(last.value) ? last.value : null;
    return [
      wordOf(code.hints, node) ?? '',
      ...fullNames(code, node),
      ...(value ? termsOf(code, value, depth - 1) : []),
    ];
  });
}
