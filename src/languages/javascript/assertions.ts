import type { Names, Reference } from '../../syntax/names.js';
import {
  ancestors,
  descendants,
  fieldText,
  hasParameter,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import { type Assertion, byName } from '../shared/canary.js';

/**
 * In these templates `$a` and `$b` are two different strings, `$m` is a number below `$n`, and `$f`
 * makes a mock. A matcher has a subject that fails it, one that fails its negation, and arguments.
 */
type Matcher = readonly [fails: string, holds: string, args: string];

export const THROWING = '() => JSON.parse($a + $b)';

/** The context that some runners give to each test, with the assertions as its methods. */
export interface TestContext {
  /** By method, arguments that fail it. They follow `await ` if the method returns a promise. */
  readonly assertions: ReadonlyMap<string, string>;
  /** A test is not over until it says so, or its promise settles. */
  readonly mustEnd?: boolean;
}

const MATCHERS = byName<Matcher>({
  'toBe equal equals eq be exactly': ['$a', '$b', '$b'],
  'toEqual toStrictEqual eql eqls deepEqual members': ['[$a]', '[$b]', '[$b]'],
  'toContain toMatch include includes contain contains': ['$a', '$b', '$b'],
  'toContainEqual containEql': ['[$a]', '[$b]', '$b'],
  toMatchObject: ['{ name: $a }', '{ name: $b }', '{ name: $b }'],
  'toHaveProperty property': ['{ name: $a }', '{ [$b]: $a }', '$b'],
  'toHaveLength toHaveSize length lengthOf': ['[$a]', '[$a, $b]', '2'],
  'toBeTruthy toBeTrue ok true': ['$a.includes($b)', '$a.includes($a)', ''],
  'toBeFalsy toBeFalse false': ['$a.includes($a)', '$a.includes($b)', ''],
  'toBeNull null': ['$a', 'null', ''],
  'toBeUndefined undefined': ['$a', 'undefined', ''],
  'toBeDefined exist': ['undefined', '$a', ''],
  'toBeNaN NaN': ['$m', 'NaN', ''],
  empty: ['[$a]', '[]', ''],
  match: ['$a', '$b', 'new RegExp($b)'],
  'a an toBeTypeOf': ['$m', '$a', "'string'"],
  toBeCloseTo: ['$m', '$n', '$n'],
  'closeTo approximately': ['$m', '$n', '$n, 0.5'],
  'toBeGreaterThan toBeGreaterThanOrEqual above greaterThan least': ['$m', '$n + 1', '$n'],
  'toBeLessThan toBeLessThanOrEqual below lessThan most': ['$n', '$m - 1', '$m'],
  'toBeInstanceOf instanceof instanceOf': ['[$a]', 'new Error($a)', 'Error'],
  'toThrow toThrowError throw throws throwError throwException': ['() => $a', THROWING, ''],
  toHaveBeenCalled: ['$f', '', ''],
  toHaveBeenCalledWith: ['$f', '', '$a'],
  toHaveBeenCalledTimes: ['$f', '', '$m'],
});

const ASSERTS = byName<string>({
  'equal strictEqual': '$a, $b',
  'notEqual notStrictEqual': '$a, $a',
  'deepEqual deepStrictEqual partialDeepStrictEqual sameMembers': '[$a], [$b]',
  'notDeepEqual notDeepStrictEqual': '[$a], [$a]',
  'ok isOk isTrue': '$a.includes($b)',
  'notOk isNotOk isFalse': '$a.includes($a)',
  'isNull isUndefined': '$a',
  include: '$a, $b',
  lengthOf: '[$a], 2',
  instanceOf: '[$a], Error',
  match: '$a, new RegExp($b)',
  'doesNotMatch notMatch': '$a, new RegExp($a)',
  ifError: 'new Error($a)',
  throws: '() => $a',
  doesNotThrow: THROWING,
  rejects: 'Promise.resolve($a)',
  doesNotReject: 'Promise.reject(new Error($a))',
});

const LINKS = new Set('to be been is have has at a an deep not resolves rejects'.split(' '));
const GETTERS = /^(ok|true|false|null|undefined|exist|empty|NaN)$/;
const ASSERT_MODULE = /^((node:)?assert(\/strict)?|power-assert)$/;
/** A callee that can be copied to another place: a dotted name, which may start with a `require`. */
export const PLAIN_CALLEE = /^(require\(['"][\w:@/-]+['"]\)|[\w$]+)(\.[\w$]+)*/;

/** Each use of a well-known assertion in the file. Its node is the callee, or `should`. */
export function assertionsIn(root: SyntaxNode, names: Names, context?: TestContext): Assertion[] {
  const callees = descendants(root).filter((node) => node.field === 'function');
  const mock = callees.find(({ text }) => /^(jest|vi)\.fn$/.test(text))?.text;
  // Where `.true()` is a method, a bare `.true` checks nothing.
  const gettersAssert = !callees.some(({ text }) =>
    /\.be\.(true|false|null|ok|undefined)$/.test(text.slice(-20)),
  );
  const isChai =
    gettersAssert &&
    descendants(root, 'identifier', 'string_fragment').some(({ text }) => /^chai\b/.test(text));

  const called = callees.map((node) => {
    const onContext = context && assertedOn(context, node, names);
    if (onContext) return { node, statement: onContext };
    const [reference] = PLAIN_CALLEE.exec(node.text)?.[0] === node.text ? names.resolve(node) : [];
    // A project's own function could mean anything.
    if (!reference || reference.isOwn || reference.name.endsWith(')'))
      return { node, statement: null };
    const isExpect = [node.text, reference.name].some((name) => /^(chai\.)?expect$/.test(name));
    const statement = isExpect
      ? chained((subject) => `${node.text}(${subject})`, node.parent, gettersAssert)
      : asserted(node.text, reference);
    return { node, statement };
  });
  const shoulds = descendants(root, 'property_identifier')
    .filter(({ text }) => text === 'should')
    .map((node) => ({
      node,
      statement: chained(
        (subject) => `const actual = ${subject}\nactual.should`,
        node.parent,
        isChai,
      ),
    }));
  return [...called, ...shoulds].flatMap(({ node, statement }) =>
    statement !== null && (mock !== undefined || !statement.includes('($f)'))
      ? { node, statement: statement.replace('($f)', `(${mock ?? ''}())`) }
      : [],
  );
}

/** Copies the chain that follows `from`, such as `.not.toBe(…)`, with values that fail it. */
function chained(
  start: (subject: string) => string,
  from: SyntaxNode | null,
  gettersAssert: boolean,
): string | null {
  const links: string[] = [];
  let last = from;
  while (last?.field === 'object') {
    last = last.parent;
    links.push(fieldText(last, 'property'));
  }
  const chain = ['', ...links].join('.');
  const isCalled = last?.field === 'function';
  const name = links.pop() ?? '';
  const matcher = MATCHERS.get(name);
  if (!matcher || !links.every((link) => LINKS.has(link))) return null;
  if (!isCalled && !(gettersAssert && GETTERS.test(name))) return null;

  const subject = matcher[links.includes('not') ? 1 : 0];
  if (!subject) return null;
  const end = chain + (isCalled ? `(${matcher[2]})` : '');
  const isAwaited = links.includes('resolves') || links.includes('rejects');
  if (!isAwaited) return start(subject) + end;
  if (links.includes('resolves') && name.startsWith('toThrow')) return null;
  return `await ${start(`Promise.resolve(${subject})`)}${end}`;
}

/** The context is a test's parameter, or what tap exports. */
function assertedOn(context: TestContext, callee: SyntaxNode, names: Names): string | null {
  const args = context.assertions.get(/^[\w$]+\.(\w+)$/.exec(callee.text)?.[1] ?? '');
  if (!args || !(takenFrom(callee) ?? names.resolve(callee)[0]?.module === 'tap')) return null;
  return args.replace(/^(await )?/, (start) => start + callee.text);
}

function asserted(callee: string, { module, name: meaning }: Reference): string | null {
  // console.assert only prints.
  if (module?.endsWith('console')) return null;
  const isAssertModule = ASSERT_MODULE.test(module ?? '');
  const path = [...(isAssertModule ? ['assert'] : []), ...meaning.split('.')].filter(
    (part) => part && part !== 'strict',
  );
  const isKnown = isAssertModule || /^(chai|vitest)$/.test(module ?? '');
  const isBare = path.length === 1 && path[0] === 'assert' && isKnown;
  const owner = path.slice(0, -1).join('.');
  if (!isBare && !/^((chai|t|ctx|context)\.)?assert$/.test(owner)) return null;
  const name = isBare ? 'ok' : (path.at(-1) ?? '');
  const args = ASSERTS.get(name);
  if (args === undefined) return null;
  return `${/reject/i.test(name) ? 'await ' : ''}${callee}(${args})`;
}

export const headOf = (callee: SyntaxNode): string => callee.text.replace(/[^\w$].*/s, '');

/** Whether a callee's first name has the same definition in another block. */
export function meansTheSame(callee: SyntaxNode, block: SyntaxNode, names: Names): boolean {
  const definitionAt = (node: SyntaxNode): unknown => names.lookUp(node, headOf(callee))[0];
  return definitionAt(callee) === definitionAt(block.children[0] ?? block);
}

/** The function whose parameter an assertion comes from, as in `t.assert.ok()` or `({ expect })`. */
export function takenFrom(callee: SyntaxNode): SyntaxNode | undefined {
  return ancestors(callee).find((outer) => hasParameter(outer, headOf(callee)));
}
