// Whether a test can fail other than by a crash of the code that it calls. Projects assert in ways of
// their own, so a test is said to have no assertion only if everything that it calls is accounted for.
import type { Names } from './names.js';
import { ancestors, field, hasParameter, isFunction, type SyntaxNode } from './nodes.js';
import type { FoundTest, IsTestModule, SourceFile, TestCode } from './rules.js';

export type Assertions = 'some' | 'none' | 'unknown';

const CALLS = /^(call(_expression)?|macro_invocation)$/;
const FAILING_STATEMENTS = /^(assert|raise|throw)_statement$/;
const ASSERTS =
  /(^|[._:])(assert|expect(?!ed)|should)|(^|\.)(raises|warns|fail|panic)$|^(t|tb|log)\.(Error|Fatal|Fail)/i;
export const MAY_ASSERT = /assert|expect(?!ed)|should|must|verify|ensure|snapshot|unwrap|\bdone$/i;
const TESTING_LIBRARY = /test|assert|expect|should|mock/;
/** What a test's context does that cannot fail the test. */
export const NEUTRAL_METHOD =
  /^\w+\.(Logf?|Run|Parallel|Helper|Cleanup|TempDir|Setenv|Name|subTest|diagnostic)$/;

export const isCall = ({ type }: SyntaxNode): boolean => CALLS.test(type);

export const calleeOf = (call: SyntaxNode): SyntaxNode | undefined =>
  field(call, 'function') ?? field(call, 'macro');

/** The name that a callee starts with. */
export const rootNameOf = (call: SyntaxNode): string =>
  /^[\w$]*/.exec(calleeOf(call)?.text ?? '')?.[0] ?? '';

/** Whether a statement or call is there to fail a test. */
export function isAssertion(node: SyntaxNode): boolean {
  const callee = isCall(node) ? calleeOf(node)?.text : undefined;
  return FAILING_STATEMENTS.test(node.type) || ASSERTS.test(callee?.replace(/\(.*\)/s, '') ?? '');
}

/** A runner hands its context and fixtures to a test as parameters, and any of them may assert. */
export function isParameter(node: SyntaxNode, name: string): boolean {
  return ancestors(node).some((outer) => isFunction(outer) && hasParameter(outer, name));
}

/** Whether a test calls its context, a testing library, a helper of the tests or an unknown global. */
export function callsHelper(
  { calls, names, isTestModule }: TestCode,
  libraries: RegExp,
  isBuiltIn: (global: string) => boolean,
): boolean {
  return calls.some((call) => {
    const name = rootNameOf(call);
    if (name === 'this' || isParameter(call, name)) return true;
    return names.resolve(calleeOf(call)).some(({ module, isOwn, name: meaning }) => {
      if (module !== null)
        return TESTING_LIBRARY.test(module) || libraries.test(module) || isTestModule(module);
      return !isOwn && !isBuiltIn(/^[\w$]*/.exec(meaning)?.[0] ?? '');
    });
  });
}

export function assertionsOf(
  test: FoundTest,
  file: SourceFile,
  names: Names,
  isTestModule: IsTestModule,
): Assertions {
  const { callback } = test;
  if (test.expectsFailure || test.isJudgedByRunner) return 'some';
  if (!callback) return 'unknown';
  const nodes = file.rules.tests.codeOf?.(callback, file) ?? names.reach([callback]);
  if (nodes.some(isAssertion)) return 'some';
  const ownName = field(callback, 'name');
  const soundsLikeOne = (node: SyntaxNode): boolean =>
    node !== ownName && node.type.endsWith('identifier') && MAY_ASSERT.test(node.text);
  const calls = nodes.filter((node) => {
    const callee = isCall(node) && calleeOf(node);
    return callee && !NEUTRAL_METHOD.test(callee.text);
  });
  const code = { test, nodes, calls, file, names, isTestModule };
  return nodes.some(soundsLikeOne) || file.rules.tests.mayAssert(code) ? 'unknown' : 'none';
}
