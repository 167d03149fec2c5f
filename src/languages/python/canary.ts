import { Names } from '../../syntax/names.js';
import {
  ancestors,
  contains,
  descendants,
  field,
  nameOf,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { Canary, CanarySite, InnerCanary } from '../runner.js';
import {
  type Assertion,
  byName,
  canReturn,
  indentAt,
  type Insertion,
  plantInside,
  withInsertions,
  withValues,
  writeTests,
} from '../shared/canary.js';
import { pythonCode } from './code.js';
import { findPythonTests, withDecorators } from './find-tests.js';

/** Arguments that fail each of `TestCase`'s assertions, as templates for `withValues`. */
const ARGUMENTS = byName({
  'assertEqual assertRegex assertMultiLineEqual': '$a, $b',
  'assertNotEqual assertNotRegex': '$a, $a',
  assertTrue: '$a.isdigit()',
  assertFalse: '$a.islower()',
  assertIs: '$a.isdigit(), True',
  assertIsNot: '$a.islower(), True',
  assertIsNone: '$a',
  assertIsNotNone: '{}.get($a)',
  assertIn: '$a, [$b]',
  assertNotIn: '$a, [$a]',
  assertIsInstance: '$a, int',
  assertNotIsInstance: '$a, str',
  assertAlmostEqual: '$m.5, $n.5',
  assertNotAlmostEqual: '$m.5, $m.5',
  'assertGreater assertGreaterEqual': '$m, $n',
  'assertLess assertLessEqual': '$n, $m',
  'assertCountEqual assertListEqual assertSequenceEqual': '[$a], [$b]',
  assertTupleEqual: '($a,), ($b,)',
  assertSetEqual: '{$a}, {$b}',
  assertDictEqual: '{$a: $m}, {$b: $n}',
});

/** Arguments of those that guard a block. */
const BLOCK_ARGUMENTS = byName({
  'assertRaises raises': 'ValueError',
  assertRaisesRegex: 'ValueError, $a',
  'assertWarns warns': 'UserWarning',
});

const BARE_ASSERT = 'assert $a.upper() == $b';

/** Each use of a well-known assertion in the file. */
export function assertionsIn(root: SyntaxNode, names: Names): Assertion[] {
  return descendants(root, 'assert_statement', 'call').flatMap((node) => {
    const callee = field(node, 'function');
    if (!callee) return { node, statement: BARE_ASSERT };
    const [{ name: meaning } = { name: '' }] = names.resolve(callee);
    const name = /^(?:self\.(?=assert)|pytest\.)(\w+)$/.exec(meaning)?.[1] ?? '';
    // An alias of a method, or an import within one function, is of no use in another.
    const head = callee.text.replace(/\..*/s, '');
    const isVisible = head === 'self' || names.lookUp(root.children[0] ?? root, head).length > 0;
    const statement = isVisible && failingCall(callee.text, name);
    return statement ? { node, statement } : [];
  });
}

function failingCall(callee: string, name: string): string | null {
  if (name === 'approx') return `assert $m.5 == ${callee}($n.5)`;
  const [guard, given] = [BLOCK_ARGUMENTS.get(name), ARGUMENTS.get(name)];
  if (guard) return `with ${callee}(${guard}):\n\tint("$m")`;
  return given ? `${callee}(${given})` : null;
}

/** What an id says: the classes that hold a test, and its function. */
export interface TestName {
  readonly suites: readonly string[];
  readonly name: string;
  readonly isSubtest: boolean;
}

type ReadId = (id: string) => TestName | null;
type PythonRunner = 'pytest' | 'unittest';

const usesSelf = ({ statement }: Assertion): boolean => statement.includes('self.');
const definitionOf = (node: SyntaxNode): SyntaxNode => field(node, 'definition') ?? node;
const isClass = ({ type }: SyntaxNode): boolean => type === 'class_definition';
const isDecorated = (node: SyntaxNode): boolean => withDecorators(node) !== node;

/** Whether this is a class with the assertions of a `TestCase`. */
function hasMethods(node: SyntaxNode, uses: readonly Assertion[], runner: PythonRunner): boolean {
  const isUsed = uses.some((use) => usesSelf(use) && contains(node, use.node));
  return isClass(node) && (runner === 'unittest' || isUsed);
}

/** Plants after a passing function, or at the end of a class with passing tests. */
export async function plantPythonCanary(
  site: CanarySite,
  readId: ReadId,
  runner: PythonRunner,
): Promise<Canary | null> {
  const file = await parseWith(pythonCode, site.path, site.source);
  if (!file) return null;
  const uses = assertionsIn(file.root, new Names(file));
  const passing = site.tests.flatMap((id) => readId(id) ?? []);
  const testIn = new Map(passing.map(({ suites, name }) => [suites[0] ?? name, name]));
  const testOf = (node: SyntaxNode): string | undefined => testIn.get(nameOf(node));
  const places = file.root.children
    .map(definitionOf)
    .filter((node) => node.type.endsWith('_definition') && testOf(node) !== undefined)
    .filter((node) => !isClass(node) || bodyIndent(site.source, node) !== null);
  // A class's decorator may skip its tests, or give them arguments.
  const plain = places.filter((node) => !(isClass(node) && isDecorated(node)));
  const isTestCase = (node: SyntaxNode): boolean => hasMethods(node, uses, runner);
  const place =
    plain.findLast(isTestCase) ?? places.findLast(isTestCase) ?? plain.at(-1) ?? places.at(-1);
  if (!place) return null;

  const usable = isTestCase(place) ? uses : uses.filter((use) => !usesSelf(use));
  const isMethod = isTestCase(place) || (isClass(place) && !isDecorated(place));
  const parameters = isDecorated(place) ? 'self, *_args' : 'self';
  const prefix = /^(?!test)[a-zA-Z]+_/.exec(testOf(place) ?? '')?.[0] ?? 'test_';
  const { words, tests } = writeTests(site, {
    used: usable.map(({ statement }) => statement),
    expectsError: /raises/i,
    fallback: isTestCase(place) ? 'self.assertEqual($a, $b)' : BARE_ASSERT,
    write(word, statement) {
      const body = withValues(statement, site.randomWord).replaceAll('\n', '\n\t');
      // unittest runs tests in the order of their names, so this one comes late.
      const test = `def ${prefix}yields_${word}(${isMethod ? parameters : ''}):\n\t${body}`;
      return isMethod ? `\n\n${test.replace(/^/gm, '\t')}` : `\n\n\n${test}`;
    },
  });
  const text = tests.join('').replaceAll('\t', bodyIndent(site.source, place) ?? '    ');
  const offset = lineEnd(site.source, place);
  return { source: withInsertions(site.source, [{ offset, text }]), words };
}

export async function plantInsidePythonTests(
  site: CanarySite,
  readId: ReadId,
  runner: PythonRunner,
): Promise<InnerCanary | null> {
  const file = await parseWith(pythonCode, site.path, site.source);
  if (!file) return null;
  const names = new Names(file);
  const assertions = assertionsIn(file.root, names);
  const read = new Map(site.tests.map((id) => [id, readId(id)]));
  const testCases = new Set(
    file.root.children.map(definitionOf).filter((node) => hasMethods(node, assertions, runner)),
  );
  return plantInside(site, {
    tests: findPythonTests(file, names).tests,
    assertions,
    // Under `python -O`, only pytest keeps an assert statement.
    fallback: runner === 'pytest' ? BARE_ASSERT : 'raise AssertionError($a)',
    reportsAs({ suites, name }, id) {
      const given = read.get(id);
      return given?.name === name && !given.isSubtest && given.suites.join() === suites.join();
    },
    fits: (use, callback) =>
      !usesSelf(use) ||
      (field(callback, 'parameters')?.children[0]?.text === 'self' &&
        testCases.has(ancestors(callback).find(isClass) ?? callback)),
    insert: (statement, callback) => insertInBody(site.source, statement, callback),
  });
}

function insertInBody(source: string, statement: string, callback: SyntaxNode): Insertion[] | null {
  const first = field(callback, 'body')?.children[0];
  if (!first) return null;
  const outer = indentAt(source, callback.start);
  const existing = bodyIndent(source, callback);
  const indent = existing ?? outer + (outer || '    ');
  const text = statement
    .replaceAll('\t', indent.slice(outer.length))
    .replaceAll('\n', `\n${indent}`);
  return [
    // A body on the line of its `def` first moves to a line of its own.
    { offset: first.start, text: existing === null ? `\n${indent}` : '' },
    canReturn(callback)
      ? { offset: first.start, text: `${text}\n${indent}` }
      : { offset: lineEnd(source, callback), text: `\n${indent}${text}` },
  ];
}

/** Null if the body is on the line of its `def` or `class`. */
function bodyIndent(source: string, definition: SyntaxNode): string | null {
  const { start } = field(definition, 'body')?.children[0] ?? definition;
  const indent = indentAt(source, start);
  return source[start - indent.length - 1] === '\n' ? indent : null;
}

function lineEnd(source: string, { end }: SyntaxNode): number {
  const start = source[end - 1] === '\r' ? end - 1 : end;
  return start + source.slice(start).search(/[\r\n]|$/);
}
