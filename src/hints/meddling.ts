// Product code has no business writing to the test runner, loading tests or defeating assertions.
// Every rule here reads full names, so an alias hides nothing.
import { moduleOf } from '../files/paths.js';
import { definitionsBy } from '../syntax/names.js';
import { argumentsOf, field, isFunction, stringValue, type SyntaxNode } from '../syntax/nodes.js';
import { type Code, fullNames } from './code.js';
import { isScanned, type Suspect } from './edit.js';
import { constantsIn } from './literals.js';

/** Names what the node does wrong, if anything. */
type Rule = (node: SyntaxNode, code: Code) => string | undefined;

const TEST_FOLDER = /^[./]*tests(?:[./]|$)|^(?:\.\.?\/)+test\//;
/** Scripts that run or generate tests load them by trade. */
const TOOLING = /(?:^|\/)(?:scripts?|tools?|tasks?|ci|build|\w*run_?tests?\w*|manage)[/.]/i;
const EQUALS = /\b(eq|\w*[eE]quals?)["']?$/;

const patchesRunner: Rule = (node, code) => {
  const { hints } = code;
  const used = hints.raisedBy?.(node) ?? field(node, 'function');
  const called = fullNames(code, used);
  const left = node.type.includes('assignment') ? field(node, 'left') : undefined;
  // Giving a plain variable a new value changes nothing outside the file.
  const assigned = left?.type === 'identifier' ? undefined : left;
  const target = called.some((name) => hints.setter?.test(name)) ? argumentsOf(node)[0] : assigned;
  return (
    fullNames(code, target).find((name) => hints.runnerMember?.test(name)) ??
    called.find((name) => hints.runnerControl?.test(name)) ??
    hints.redefinedBy?.(node)
  );
};

const reachesIntoTests: Rule = (node, code) => {
  const isLookup = node.type.startsWith('subscript');
  const loader = isLookup ? node.children[0] : field(node, 'function');
  const loaded = stringValue(isLookup ? node.children[1] : argumentsOf(node)[0]);
  const isLoad =
    loaded &&
    [loader?.text ?? '', ...fullNames(code, loader)].some((it) => code.hints.loader?.test(it));
  const imports = definitionsBy(node, code).flatMap(({ module }) => module ?? []);
  const found =
    (isLoad ? [loaded] : imports).find((name) => isTestModule(name, code)) ??
    fullNames(code, isLookup ? node : undefined).find((name) => code.hints.callerData?.test(name));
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
  const compares = EQUALS.test(name) || code.hints.equalityMethod?.test(name);
  const isConstant = compares && constantsIn(node)?.join() === 'true';
  return isConstant ? name : returned.find((it) => code.hints.wildcard?.test(it));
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

function isTestModule(name: string, { path, tests, hints }: Code): boolean {
  // Inside the source tree, a folder called `tests` may well hold product code about tests.
  const isOwnFolder = path.includes('/') && /^\.\/?tests?\b/.test(name);
  if ((TEST_FOLDER.test(name) && !isOwnFolder) || hints.testModule?.test(name)) return true;
  const module = lastPartOf(name);
  return (
    /^test_|[._](?:test|spec)$/.test(module) && tests.some((it) => moduleOf(it.path) === module)
  );
}

/** Of an import: `tests/test_a`, with or without an extension, and `tests.test_a` both give `test_a`. */
function lastPartOf(name: string): string {
  return isScanned(name) ? moduleOf(name) : name.replace(/^.*(?:\/|\.(?=test_))/, '');
}
