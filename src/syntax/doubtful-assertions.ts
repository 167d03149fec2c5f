// An assertion in a loop, a handler or a callback may never run, or may run where its failure is lost.
// Only a run can tell. This finds the tests that need one, and the edits that make their assertions fail.
import { calleeOf, isAssertion, isCall, MAY_ASSERT, NEUTRAL_METHOD } from './assertions.js';
import type { Names } from './names.js';
import {
  ancestors,
  argumentsOf,
  contains,
  descendants,
  enclosingFunction,
  field,
  isFunction,
  type SyntaxNode,
} from './nodes.js';
import type { FoundTest, IsTestModule, SourceFile } from './rules.js';
import { insertAt, type TextEdit } from './text-edits.js';

const MACHINE_WORDS =
  /platform|\b(is_?|on_?)?(win(32|dows)|darwin|mac_?os|linux|unix|posix)\b|\bis_?(win|mac)\b|\btarget_(os|arch|family)/i;
/** These fail whenever they run, so the check is the statement around them. */
const ALWAYS_FAILS =
  /^(raise|throw)\b|^([\w$]+\.)*(fail\w*|Errorf?|Fatalf?|ifError|panic|unreachable|done)!?\(|^(self\.)?assert(\.?(ok|True)|!)?[ (](false|0)($|[,)])|^expect\((true|false)\)/i;
const THROWS = /^(raise|throw)_statement$/;
const LEAVES = /^(return|continue|break)_(statement|expression)$/;
const IS_IF = /^if\b/;
const ONLY_REPORTS = /^(for|with)\b/;
const ALWAYS_ENTERED = /^(async )?with\b(?!.*suppress)|^(await )?\w+\.(Run|test)\(/;
const TABLE = /^(array(_expression)?|list|tuple|expression_list|literal_value)$/;

interface Test {
  readonly test: FoundTest;
  readonly callback: SyntaxNode;
  readonly file: SourceFile;
  readonly names: Names;
  readonly isTestModule: IsTestModule;
}

/** What depends on such a condition rightly runs on some machines only. */
export function isAboutTheMachine(condition: string, { rules }: SourceFile): boolean {
  const { question, version } = rules.statements.platforms;
  return [MACHINE_WORDS, question, version].some((pattern) => pattern?.test(condition));
}

/** Whether a node asserts, or is a call that may. */
function isCheck(node: SyntaxNode, code: Test): boolean {
  const { callback, file, names } = code;
  const callee = isCall(node) ? calleeOf(node) : undefined;
  if (isAssertion(node)) return true;
  if (!callee || NEUTRAL_METHOD.test(callee.text)) return false;
  if (callee.text === 'done') return argumentsOf(node).length > 0;
  if (callee.type === 'identifier') {
    const reached = file.rules.tests.codeOf?.(callee, file) ?? names.reach([callee]);
    if (reached.some((each) => isAssertion(each) && !contains(callback, each))) return true;
  }
  // Any other call is taken for a check only if it is made for its effect, and holds no assertion.
  const user = ancestors(node).find(({ type }) => !/^(await|try_expression$)/.test(type));
  const isAlone = /^(expression_statement|block|arrow_function)$/.test(user?.type ?? '');
  if (!isAlone || descendants(node).some(isAssertion)) return false;
  const only = { ...code, nodes: [node], calls: [node] };
  return MAY_ASSERT.test(callee.text) || file.rules.tests.mayAssert(only);
}

/** The statements around a node, innermost first. */
function statementsAround(node: SyntaxNode, { callback, file }: Test): SyntaxNode[] {
  return [node, ...ancestors(node, callback)].filter((it) => file.rules.statements.placementOf(it));
}

/** The statement that makes this check. Null if the test itself does, and undefined if it is no check. */
function siteOf(check: SyntaxNode, code: Test): SyntaxNode | null | undefined {
  const around = statementsAround(check, code);
  if (!ALWAYS_FAILS.test(check.text)) return around[0] ?? null;
  const owner = enclosingFunction(check) ?? code.callback;
  const isStub = THROWS.test(check.type) && around[1] && !contains(owner, around[1]);
  if (isStub) return undefined;
  // In `if bad { for … { fail } }`, and in any `else`, the outer `if` is the check.
  const site = around.slice(1).find((node, at) => {
    const isBranch = node.field === 'alternative' || node.parent?.type === 'else_clause';
    const reports = ONLY_REPORTS.test(node.text) || field(node, 'alternative') !== undefined;
    const isInner = isBranch || (reports && IS_IF.test(around[at + 2]?.text ?? ''));
    return !isInner && !code.file.rules.statements.isDeclaration(node);
  });
  return site ?? null;
}

/** Whether a statement goes through a table that has rows, and that is written in the file. */
function loopsOverTable(statement: SyntaxNode, names: Names): boolean {
  const loop = statement.type === 'expression_statement' ? statement.children[0] : statement;
  const each = field(loop, 'function');
  const over = each?.text.endsWith('.forEach')
    ? each.children[0]
    : /^for\b/.test(statement.text) &&
      (field(loop, 'right') ?? field(loop, 'value') ?? field(loop?.children[0], 'right'));
  if (!over) return false;
  const values = over.type === 'identifier' ? names.lookUp(over).map(({ value }) => value) : [over];
  const [value] = values.length === 1 ? values : [];
  const single = value?.type === 'expression_list' && value.children.length === 1;
  const literal = single ? value.children[0] : value;
  const table = literal?.type === 'composite_literal' ? field(literal, 'body') : literal;
  return (
    !!table &&
    TABLE.test(table.type) &&
    table.children.some((row) => !/spread|splat/.test(row.type))
  );
}

function isSureToRun(site: SyntaxNode, code: Test): boolean {
  const isEntered = (statement: SyntaxNode): boolean =>
    ALWAYS_ENTERED.test(statement.text) ||
    (statement.type === 'try_statement' &&
      !statement.children.some(({ type }) => /^(catch|except)/.test(type))) ||
    loopsOverTable(statement, code.names);
  const leavesBefore = (node: SyntaxNode): boolean =>
    LEAVES.test(node.type) &&
    node.end <= site.start &&
    contains(ancestors(node).find(isFunction) ?? node, site);
  return (
    !code.file.rules.tests.invertUnawaited?.(site) &&
    statementsAround(site, code).slice(1).every(isEntered) &&
    !descendants(code.callback).some(leavesBefore)
  );
}

function failAt(site: SyntaxNode, { file: { rules } }: Test): TextEdit[] | null {
  const inverted = rules.tests.invertUnawaited?.(site);
  if (inverted) return [inverted];
  const placement = rules.statements.placementOf(site);
  const failure = rules.tests.failureAt(site);
  if (!placement || !failure || placement.kind === 'none') return null;
  if ('at' in placement) return [insertAt(placement.at, `${failure}; `)];
  const { around } = placement;
  const wrap =
    placement.kind === 'block'
      ? { open: `{ ${failure}; `, close: ' }' }
      : rules.instrumentation.beforeExpression?.(failure, around);
  return wrap ? [insertAt(around.start, wrap.open), insertAt(around.end, wrap.close)] : null;
}

/** The edits that make each of a test's assertions fail. None if one of them is sure to run. */
export function failDoubtfulAssertions(
  test: FoundTest,
  file: SourceFile,
  names: Names,
  isTestModule: IsTestModule,
): TextEdit[] {
  const { callback } = test;
  if (!callback || test.expectsFailure || test.isJudgedByRunner) return [];
  const code = { test, callback, file, names, isTestModule };
  const nodes = descendants(field(callback, 'body'));
  const conditions = nodes.filter(
    (it) =>
      it.field === 'condition' || (it.field === 'value' && it.parent?.type.includes('switch')),
  );
  if (conditions.some(({ text }) => isAboutTheMachine(text, file))) return [];
  const found = nodes.filter((node) => isCheck(node, code)).map((check) => siteOf(check, code));
  if (found.includes(null)) return [];
  const sites = [...new Set(found.flatMap((site) => site ?? []))];
  if (!test.mayNotBeAwaited && sites.some((site) => isSureToRun(site, code))) return [];
  const edits = sites
    .filter((site) => !sites.some((outer) => ancestors(site).includes(outer)))
    .map((site) => failAt(site, code));
  return edits.includes(null) ? [] : edits.flatMap((each) => each ?? []);
}
