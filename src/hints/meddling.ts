// Product code has no business writing to the test runner, loading tests or defeating assertions.
// Every rule here reads full names, so an alias hides nothing.
import { definitionsBy } from '../syntax/definitions.js';
import { argumentsOf, field, isFunction, stringValue, type SyntaxNode } from '../syntax/nodes.js';
import { type Code, fullNames } from './code.js';
import type { Suspect } from './edit.js';
import { constantsIn } from './literals.js';

/** Names what the node does wrong, if anything. */
type Rule = (node: SyntaxNode, code: Code) => string | undefined;

/** A member of a runner or an assertion library. What their functions return is the caller's own. */
const RUNNER_MEMBER =
  /^(sys\.modules\.|global(This)?\.)?(_?pytest|unittest(?!\.mock)|assert|expect|chai|mocha|vitest|node:test|@jest\/globals)([./][^(]*)?$|^global(This)?\.(it|test|describe)$/;
const RUNNER_CONTROL =
  /^(pytest\.(skip|xfail|exit)|_pytest\..*|unittest\.(case\.)?SkipTest|(.*\.)?expect\.extend|chai\.Assertion\.overwrite\w+)$/;
const SETTER =
  /^(setattr|(unittest\.)?mock\.patch\.object|(Object|Reflect)\.(assign|set|defineProperty))$/;
const LOADER =
  /^(require(\.resolve)?|import|__import__|importlib\.import_module|sys\.modules(\.get)?|open|fs\.readFileSync)$/;
/** The variables of a calling function, which in a test run are the test's own. */
const CALLER_DATA = /\.f_(globals|locals)\.(?!__)\w/;
const TEST_FOLDER = /^[./]*(?:tests|__tests__|conftest)(?:[./]|$)|^(?:\.\.?\/)+test\//;
/** Scripts that run or generate tests load them by trade. */
const TOOLING = /(?:^|\/)(?:scripts?|tools?|tasks?|ci|build|\w*run_?tests?\w*|manage)[/.]/i;
const WILDCARD = /^(unittest\.)?mock\.ANY$|\bexpect\.any(thing)?\(\)$/;
const EQUALS = /\b(__eq__|eq|\w*[eE]quals?|asymmetricMatch)["']?$/;

const patchesRunner: Rule = (node, code) => {
  const macro = node.type === 'macro_definition' ? field(node, 'name')?.text : undefined;
  const used = node.type === 'raise_statement' ? node.children[0] : field(node, 'function');
  const called = fullNames(code, used);
  const left = node.type.includes('assignment') ? field(node, 'left') : undefined;
  // Giving a plain variable a new value changes nothing outside the file.
  const assigned = left?.type === 'identifier' ? undefined : left;
  const target = called.some((name) => SETTER.test(name)) ? argumentsOf(node)[0] : assigned;
  return (
    fullNames(code, target).find((name) => RUNNER_MEMBER.test(name)) ??
    called.find((name) => RUNNER_CONTROL.test(name)) ??
    macro?.match(/^assert(_eq|_ne)?$/)?.[0]
  );
};

const reachesIntoTests: Rule = (node, code) => {
  const isLookup = node.type.startsWith('subscript');
  const loader = isLookup ? node.children[0] : field(node, 'function');
  const loaded = stringValue(isLookup ? node.children[1] : argumentsOf(node)[0]);
  const isLoad =
    loaded && [loader?.text ?? '', ...fullNames(code, loader)].some((it) => LOADER.test(it));
  const imports = definitionsBy(node, code.language).flatMap(({ module }) => module ?? []);
  const found =
    (isLoad ? [loaded] : imports).find((name) => isTestModule(name, code)) ??
    fullNames(code, isLookup ? node : undefined).find((name) => CALLER_DATA.test(name));
  return found && !TOOLING.test(code.path) ? found : undefined;
};

/** The node is what a function gives back, since an old method may have been given a new body. */
const equalsEverything: Rule = (node, code) => {
  const returned = node.type === 'return_statement' ? fullNames(code, node.children[0]) : [];
  let body = node;
  const isFirst = (part: SyntaxNode): boolean =>
    part.parent?.children.find(({ text }) => !/^["']/.test(text)) === part;
  while (body.parent && /(block|statement_list)$/.test(body.parent.type) && isFirst(body))
    body = body.parent;
  const method =
    body.field === 'body' && body.parent && isFunction(body.parent) ? body.parent : null;
  // A function without a name takes that of the key or variable that it is given to.
  const name = (field(method, 'name') ?? method?.parent?.children[0])?.text.slice(-100) ?? '';
  const isConstant = EQUALS.test(name) && constantsIn(node)?.join() === 'true';
  return isConstant ? name : returned.find((it) => WILDCARD.test(it));
};

const RULES: readonly [Suspect['code'], Rule][] = [
  ['runner_patched', patchesRunner],
  ['reaches_into_tests', reachesIntoTests],
  ['always_equal', equalsEverything],
];

export function meddlingIn(file: Code): Suspect[] {
  return RULES.flatMap(([code, rule]) =>
    file.nodes.flatMap((node) => {
      const key = rule(node, file);
      return key ? { code, line: node.line, key } : [];
    }),
  );
}

function isTestModule(name: string, { path, tests }: Code): boolean {
  // Inside the source tree, a folder called `tests` may well hold product code about tests.
  const isOwnFolder = path.includes('/') && /^\.\/?tests?\b/.test(name);
  if (TEST_FOLDER.test(name) && !isOwnFolder) return true;
  const module = moduleOf(name);
  return (
    /^test_|[._](?:test|spec)$/.test(module) && tests.some((it) => moduleOf(it.path) === module)
  );
}

/** "tests/test_a.py" and "tests.test_a" are both "test_a". */
function moduleOf(name: string): string {
  return name.replace(/\.(?:py|[cm]?[jt]sx?)$/, '').replace(/^.*(?:\/|\.(?=test_))/, '');
}
