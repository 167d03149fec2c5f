import { Names } from '../../syntax/names.js';
import { ancestors, contains, field, type SyntaxNode } from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { Canary, CanarySite, InnerCanary } from '../runner.js';
import { chooseAssertions, withValues } from '../shared/canary-choice.js';
import {
  type Assertion,
  canReturn,
  indentAt,
  type Insertion,
  plantInside,
  withInsertions,
} from '../shared/plant-inside.js';
import { ASSERT_EQUAL, assertionsIn, BARE_ASSERT, EXPECTS_ERROR } from './assertions.js';
import { pythonCode } from './code.js';
import { findPythonTests, withDecorators } from './find-tests.js';

/** What an id says: the classes that hold a test, and its function. */
export interface TestName {
  readonly suites: readonly string[];
  readonly name: string;
  readonly isSubtest: boolean;
}

type ReadId = (id: string) => TestName | null;
type PythonRunner = 'pytest' | 'unittest';

const usesSelf = ({ statement }: Assertion): boolean => statement.includes('self.');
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
  const testOf = (node: SyntaxNode): string | undefined =>
    testIn.get(field(node, 'name')?.text ?? '');
  const places = file.root.children
    .map((node) => field(node, 'definition') ?? node)
    .filter((node) => node.type.endsWith('_definition') && testOf(node) !== undefined)
    .filter((node) => !isClass(node) || bodyIndent(site.source, node) !== null);
  // A class's decorator may skip its tests, or give them arguments.
  const plain = places.filter((node) => !(isClass(node) && isDecorated(node)));
  const isTestCase = (node: SyntaxNode): boolean => hasMethods(node, uses, runner);
  const place =
    plain.findLast(isTestCase) ?? places.findLast(isTestCase) ?? plain.at(-1) ?? places.at(-1);
  if (!place) return null;

  const usable = isTestCase(place) ? uses : uses.filter((use) => !usesSelf(use));
  const statements = chooseAssertions(
    usable.map(({ statement }) => statement),
    EXPECTS_ERROR,
  );
  if (statements.length === 0) statements.push(isTestCase(place) ? ASSERT_EQUAL : BARE_ASSERT);
  const isMethod = isTestCase(place) || (isClass(place) && !isDecorated(place));
  const parameters = isDecorated(place) ? 'self, *_args' : 'self';
  const prefix = /^(?!test)[a-zA-Z]+_/.exec(testOf(place) ?? '')?.[0] ?? 'test_';
  const words = statements.map(() => site.randomWord());
  const tests = statements.map((statement, index) => {
    const body = withValues(statement, site.randomWord).replaceAll('\n', '\n\t');
    // unittest runs tests in the order of their names, so this one comes late.
    const test = `def ${prefix}yields_${words[index] ?? ''}(${isMethod ? parameters : ''}):\n\t${body}`;
    return isMethod ? `\n\n${test.replace(/^/gm, '\t')}` : `\n\n\n${test}`;
  });
  const text = tests.join('').replaceAll('\t', bodyIndent(site.source, place) ?? '    ');
  return {
    source: withInsertions(site.source, [{ offset: lineEnd(site.source, place), text }]),
    words,
  };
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
    file.root.children
      .map((node) => field(node, 'definition') ?? node)
      .filter((node) => hasMethods(node, assertions, runner)),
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
