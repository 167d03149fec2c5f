import type { Call, Outline } from './outline.js';

/**
 * In these templates `$a` and `$b` are two different strings, `$m` is a number below `$n`, and `$f`
 * makes a mock. A matcher has a subject that fails it, one that fails its negation, and arguments.
 */
type Matcher = readonly [fails: string, holds: string, args: string];

const THROWING = '() => JSON.parse($a + $b)';

function byName<T>(groups: Record<string, T>): Map<string, T> {
  return new Map(
    Object.entries(groups).flatMap(([names, value]) =>
      names.split(' ').map((name) => [name, value] as const),
    ),
  );
}

const MATCHERS = byName<Matcher>({
  'toBe equal equals eq be exactly': ['$a', '$b', '$b'],
  'toEqual toStrictEqual eql eqls deepEqual members': ['[$a]', '[$b]', '[$b]'],
  'toContain toMatch include includes contain contains': ['$a', '$b', '$b'],
  'toContainEqual containEql': ['[$a]', '[$b]', '$b'],
  toMatchObject: ['{ name: $a }', '{ name: $b }', '{ name: $b }'],
  'toHaveProperty property': ['{ name: $a }', '{ [$b]: $a }', '$b'],
  'toHaveLength length lengthOf': ['[$a]', '[$a, $b]', '2'],
  'toBeTruthy ok true': ['$a.includes($b)', '$a.includes($a)', ''],
  'toBeFalsy false': ['$a.includes($a)', '$a.includes($b)', ''],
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
const ASSERT_MODULE = /^(assert(\/strict)?|power-assert)$/;
const CHAIN = /^((?:\s*\.\w+)+)(\(?)/;

/** For each assertion in the file that is well known, a statement of its kind that must fail. */
export function failingStatements(file: Outline): string[] {
  const mock = /\b(jest|vi)\.fn\(/.exec(file.code)?.[0];
  // Where `.true()` is a method, a bare `.true` checks nothing.
  const gettersAssert = !/\.be\.(true|false|null|ok|undefined)\(/.test(file.code);
  const after = (offset: number): string => file.code.slice(offset, offset + 200);

  const called = file.calls.map((call) =>
    isExpect(call.callee, file)
      ? chained((subject) => `${call.callee}(${subject})`, after(call.close + 1), gettersAssert)
      : asserted(call, file),
  );
  const isChai = gettersAssert && /\bchai\b/.test(file.code);
  const shoulds = [...file.code.matchAll(/\.should(?=\s*\.)/g)].map(({ index }) =>
    chained((subject) => `const actual = ${subject}\nactual.should`, after(index + 7), isChai),
  );
  return [...called, ...shoulds]
    .filter((statement) => statement !== null)
    .filter((statement) => mock !== undefined || !statement.includes('($f)'))
    .map((statement) => statement.replace('($f)', `(${mock ?? ''}))`));
}

function isExpect(callee: string, file: Outline): boolean {
  if (file.own.has(callee)) return false;
  return /^(chai\.)?expect$/.test(callee) || file.bindings.get(callee)?.imported === 'expect';
}

function chained(
  start: (subject: string) => string,
  text: string,
  gettersAssert: boolean,
): string | null {
  const [, spaced = '', isCalled] = CHAIN.exec(text) ?? [];
  const chain = spaced.replace(/\s/g, '');
  const links = chain.split('.').slice(1);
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

function asserted({ callee }: Call, file: Outline): string | null {
  const [first = '', ...members] = callee.split('.');
  const binding = file.bindings.get(first);
  // console.assert only prints, and a project's own function could mean anything.
  if (!first || file.own.has(first) || binding?.module === 'console') return null;
  const isAssertModule = ASSERT_MODULE.test(binding?.module ?? '');
  const path = [
    ...(isAssertModule ? ['assert', binding?.imported] : [binding?.imported || first]),
    ...members,
  ].filter((part) => part && part !== 'strict' && part !== 'default');

  const isKnown = isAssertModule || /^(chai|vitest)$/.test(binding?.module ?? '');
  const isBare = path.length === 1 && path[0] === 'assert' && isKnown;
  const owner = path.slice(0, -1).join('.');
  if (!isBare && !/^((chai|t|ctx|context)\.)?assert$/.test(owner)) return null;
  const name = isBare ? 'ok' : (path.at(-1) ?? '');
  const args = ASSERTS.get(name);
  if (args === undefined) return null;
  return `${/reject/i.test(name) ? 'await ' : ''}${callee}(${args})`;
}
