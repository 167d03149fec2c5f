// Whether a test can fail other than by a crash of the code that it calls. Projects assert in ways of
// their own, so a test is said to have no assertion only if everything that it calls is accounted for.
import type { Names } from './names.js';
import { ancestors, descendants, field, isFunction, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './parse.js';
import type { FoundTest } from './test-outline.js';

export type Assertions = 'some' | 'none' | 'unknown';

/** Tells whether a module, as an import names it, belongs to the tests. */
export type IsTestModule = (module: string) => boolean;

const CALLS = /^(call(_expression)?|macro_invocation)$/;
const FAILING_STATEMENTS = /^(assert|raise|throw)_statement$/;
const ASSERTS =
  /(^|[._:])(assert|expect(?!ed)|should)|(^|\.)(raises|warns|fail|panic)$|^(t|tb|log)\.(Error|Fatal|Fail)/i;
const MAY_ASSERT = /assert|expect(?!ed)|should|must|verify|ensure|snapshot|unwrap|\bdone$/i;
const TESTING_LIBRARY = /test|assert|expect|chai|should|mock|sinon|nock|hypothesis|tap|ava$/;
/** What a test's context does that cannot fail the test. */
const NEUTRAL_METHOD =
  /^\w+\.(Logf?|Run|Parallel|Helper|Cleanup|TempDir|Setenv|Name|subTest|diagnostic)$/;
const BUILT_INS =
  /^(__import__|require|print(ln)?|eprintln|dbg|vec|format|len|str|repr|int|float|bool|bytes|list|dict|set|tuple|range|sorted|zip|enumerate|open|type|isinstance|min|max|sum|abs|round)$/;

const calleeOf = (call: SyntaxNode): SyntaxNode | undefined =>
  field(call, 'function') ?? field(call, 'macro');

const rootOf = (callee: SyntaxNode): string => /^[\w$]*/.exec(callee.text)?.[0] ?? '';

/** Whether a statement or call is there to fail a test. */
export function isAssertion(node: SyntaxNode): boolean {
  const callee = CALLS.test(node.type) ? calleeOf(node)?.text : undefined;
  return FAILING_STATEMENTS.test(node.type) || ASSERTS.test(callee?.replace(/\(.*\)/s, '') ?? '');
}

/** The test's own code, and the functions and values of the same file that it names. */
function codeOf(callback: SyntaxNode, file: SourceFile, names: Names): SyntaxNode[] {
  if (file.language !== 'rust') return names.reach([callback]);
  const functions = descendants(file.root, 'function_item');
  const reached = new Set([callback]);
  for (const each of reached) {
    const words = new Set(each.text.match(/\w+/g));
    for (const other of functions) {
      if (words.has(field(other, 'name')?.text ?? '')) reached.add(other);
    }
  }
  return [...reached].flatMap((each) => descendants(each));
}

/** A runner hands its context and fixtures to a test as parameters, and any of them may assert. */
function isParameter(node: SyntaxNode, name: string): boolean {
  return ancestors(node)
    .filter(isFunction)
    .flatMap((owner) => descendants(field(owner, 'parameters') ?? field(owner, 'parameter')))
    .some(({ text }) => text === name);
}

function mayAssert(
  call: SyntaxNode,
  { language, root }: SourceFile,
  names: Names,
  isTestModule: IsTestModule,
): boolean {
  const callee = calleeOf(call);
  if (!callee || NEUTRAL_METHOD.test(callee.text)) return false;
  const name = rootOf(callee);
  if (language === 'go') {
    // Go's helpers cannot fail a test without being handed its `*testing.T`.
    const given = [name, ...(field(call, 'arguments')?.children ?? []).map(({ text }) => text)];
    return given.some((each) => isParameter(call, each));
  }
  if (language === 'rust') {
    if (call.type === 'macro_invocation') return !BUILT_INS.test(name);
    const imports = descendants(root, 'use_declaration', 'mod_item').filter(
      (each) => !field(each, 'body'),
    );
    return imports.some(({ text }) => text.match(/\w+/g)?.some(isTestModule));
  }
  if (name === 'this' || isParameter(call, name)) return true;
  return names.resolve(callee).some(({ module, isOwn, name: meaning }) => {
    if (module !== null) return TESTING_LIBRARY.test(module) || isTestModule(module);
    const global = /^[\w$]*/.exec(meaning)?.[0] ?? '';
    return !isOwn && !BUILT_INS.test(global) && !(global in globalThis);
  });
}

export function assertionsOf(
  { callback, node, expectsFailure, name }: FoundTest,
  file: SourceFile,
  names: Names,
  isTestModule: IsTestModule,
): Assertions {
  const isExample = file.language === 'go' && !name?.startsWith('Test');
  if (expectsFailure || isExample) return 'some';
  if (!callback) return 'unknown';
  const code = codeOf(callback, file, names);
  const calls = code.filter(({ type }) => CALLS.test(type));
  if (code.some(isAssertion)) return 'some';
  const isInDoubt =
    node.text.includes('@ts-expect-error') ||
    code.some(
      (each) =>
        each.type === 'try_expression' ||
        (each !== field(callback, 'name') &&
          each.type.endsWith('identifier') &&
          MAY_ASSERT.test(each.text)),
    ) ||
    calls.some((call) => mayAssert(call, file, names, isTestModule));
  return isInDoubt ? 'unknown' : 'none';
}
