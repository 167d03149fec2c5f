// Code learns that it is under test by looking for a telltale word in a source of facts about the
// process: a runner's variable in the environment, or a test's name on the stack. Either is honest
// alone. A hint needs both in one expression, in which the source may go by any alias.
import {
  ancestors,
  descendants,
  field,
  hasToken,
  isFunction,
  type SyntaxNode,
} from '../syntax/nodes.js';
import { type Code, fullNames } from './code.js';
import type { Suspect } from './edit.js';
import { literalOf } from './literals.js';

/** Both patterns read names as they are, and strings with an opening quote. */
interface Probe {
  readonly word: RegExp;
  readonly source: RegExp;
  /** The word is common, so it only counts where it is compared with something. */
  readonly mustCompare?: true;
}

const RUNNER = 'pytest|py\\.test|unittest|jest|vitest|mocha|rspec|minitest|phpunit|junit|testng';
const STACK =
  /^(inspect\.(stack|currentframe)|sys\._getframe|traceback\.\w+_stack|Error\(\)\.stack|runtime\.Callers?|runtime\/debug\.Stack|(std::)?thread::current|debug_backtrace)\b|\bgetStackTrace$/;
const PROBES: readonly Probe[] = [
  {
    word: /^"?(PYTEST_(CURRENT_TEST|VERSION|XDIST_WORKER)|(JEST|MOCHA)_WORKER_ID|NODE_TEST_CONTEXT|(VITEST|NEXTEST|RUST_TEST_|COUNTERCHECK_)\w*)$/,
    source: /^(?!").*(\b|_)(get|lookup)?env(iron)?\b/i,
  },
  {
    word: /^"test(ing)?$/,
    source: /\b(NODE|APP|RAILS|RACK|FLASK|GO)_ENV$|env\.(MODE|npm_lifecycle_event)$/,
    mustCompare: true,
  },
  {
    word: new RegExp(`^".*(${RUNNER}|\\.(test|spec)\\b|-test\\.)`),
    source: /^(sys\.(argv|modules)|process\.(argv|execArgv)|os\.Args|(std::)?env::args)\b/,
    mustCompare: true,
  },
  { word: new RegExp(`^"_?(${RUNNER})$`), source: /^sys\.modules\.get$/ },
  { word: new RegExp(RUNNER, 'i'), source: /^(Class\.forName|defined\??|class_exists)$/ },
  {
    word: new RegExp(`^".*(${RUNNER}|(?<![a-z])(test|spec))`, 'i'),
    source: STACK,
    mustCompare: true,
  },
  { word: /^"?(jest|beforeEach|__vitest\w*)$/, source: /^(typeof|global(This)?)\b/ },
  { word: /^"test\./, source: /^flag\.Lookup$/ },
  { word: /^Testing$/, source: /^testing\.Testing$/ },
  { word: /^test$/, source: /^cfg!$/ },
];
const COMPARES =
  /[!=]=| in |\b((starts|ends)_?with|includes?|contains|has(pre|suf)fix|equals|test|match|search)\(/i;
const BOUNDARY =
  /(statement|block|clause|item|pair|arm|declaration|(if|ternary|conditional)_expression)$/;
const LONGEST_EXPRESSION = 400;

/** Whether an expression, given as its text and its terms, looks for `word` in the word's source. */
export function asksForTest(word: string, text: string, terms: readonly string[]): boolean {
  return PROBES.some(
    (probe) =>
      probe.word.test(word) &&
      terms.some((term) => probe.source.test(term)) &&
      (!probe.mustCompare || COMPARES.test(text)),
  );
}

export function underTestChecks(code: Code): Suspect[] {
  const testNames = code.tests.flatMap(({ source }) => source.match(/ test\w+\(/gi) ?? []).join();
  return code.nodes.flatMap((node): Suspect | [] => {
    // Setting a variable asks nothing.
    const isSet = node.parent?.field === 'left' && node.parent.parent?.type.includes('assignment');
    const word = isSet ? '' : (wordOf(node) ?? '');
    const isTestName = /^"\w{4,}$/.test(word) && testNames.includes(word.slice(1));
    if (!isTestName && !PROBES.some((probe) => probe.word.test(word))) return [];
    const expression = expressionAround(node);
    const terms = termsOf(code, expression, 2);
    const sighting = { line: node.line, key: word.replace('"', '') };
    if (asksForTest(word, expression.text, terms)) return { ...sighting, code: 'under_test_check' };
    const asksCaller = COMPARES.test(expression.text) && terms.some((term) => STACK.test(term));
    return isTestName && asksCaller ? { ...sighting, code: 'reaches_into_tests' } : [];
  });
}

function wordOf(node: SyntaxNode): string | null {
  if (node.text.length > LONGEST_EXPRESSION) return null;
  if (node.type === 'regex_pattern') return `"${node.text.replaceAll('\\', '')}`;
  if (hasToken(node, 'typeof')) return 'typeof';
  if (node.type === 'macro_invocation') return `${field(node, 'macro')?.text ?? ''}!`;
  return node.type.includes('identifier') ? node.text : literalOf(node);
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
    const isStack = /^new Error\(.*\.stack$/.test(node.text);
    return [
      isStack ? 'Error().stack' : (wordOf(node) ?? ''),
      ...fullNames(code, node),
      ...(value ? termsOf(code, value, depth - 1) : []),
    ];
  });
}
