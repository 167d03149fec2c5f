// Where test files share a process or a package, loading one can change what the others do. These
// rules are strict, because a wrong "no" costs only the time of a full run.
import { descendants, enclosingFunction, field, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './parse.js';

const IMPORT = /^(package_clause|(future_)?import_\w+)$/;
const DEFINITION =
  /^((function|class|decorated)_definition|(function|class|type|type_alias|interface)_declaration)$/;
const VARIABLES = /^(lexical|variable|var|const)_declaration$/;
/** Runners call or read these for more than the file that has them. */
const STEERS_RUNNER = /^(init|TestMain|load_tests|pytest_\w+)$/;
const DECLARES_TESTS = /^(describe|context|suite|it|test|specify)\b/;
const GO_TEST = /^func (Test|Example|Benchmark|Fuzz)/;

function callsNothing(statement: SyntaxNode): boolean {
  return descendants(statement, 'call', 'call_expression', 'assignment_expression').every(
    (call) => enclosingFunction(call) !== undefined || /^require\(/.test(call.text),
  );
}

/** Whether a top-level statement only imports, defines or declares. */
function isInert(statement: SyntaxNode): boolean {
  const { type, text, children } = statement;
  if (IMPORT.test(type) || text.startsWith('if __name__ == ')) return true;
  if (DEFINITION.test(type)) return !STEERS_RUNNER.test(field(statement, 'name')?.text ?? '');
  if (VARIABLES.test(type)) return callsNothing(statement);
  const [expression] = type === 'expression_statement' ? children : [];
  if (expression?.type === 'call_expression') return DECLARES_TESTS.test(text);
  if (expression?.type !== 'assignment') return expression?.type === 'string';
  const target = field(expression, 'left');
  return (
    target?.type === 'identifier' && !STEERS_RUNNER.test(target.text) && callsNothing(statement)
  );
}

/** Whether an edit of a test file leaves the other files of its process or package as they were. */
export function staysInItsFile(before: SourceFile | null, after: SourceFile): boolean {
  if (after.hasErrors || /\.only\b|\bf(it|describe)\(/.test(after.source)) return false;
  const textsOf = (file: SourceFile | null): Set<string> =>
    new Set(file?.root.children.map(({ text }) => text));
  const [old, kept] = [textsOf(before), textsOf(after)];
  // Every file of a Go package sees this one's helpers, with no import to show it.
  const shared = before?.language === 'go' ? before.root.children : [];
  return (
    after.root.children.every((statement) => old.has(statement.text) || isInert(statement)) &&
    shared.every(({ type, text }) => kept.has(text) || IMPORT.test(type) || GO_TEST.test(text))
  );
}
