import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { findEditedFunctions, Functions } from '../../src/syntax/edited-functions.js';

async function functionsOf(path: string, text: string) {
  const wasRun = (name: string) => name !== 'unrun';
  return new Functions((await parse(path, text))!, wasRun, path.startsWith('test_'));
}

/** The edited functions, with a `+` before each name that only one version has. Null for the whole file. */
async function edited(path: string, text: string, from: string, to: string) {
  expect(text).toContain(from);
  const found = findEditedFunctions(
    await functionsOf(path, text),
    await functionsOf(path, text.replace(from, to)),
  );
  return (
    found && [...found.edited, ...[...found.gone, ...found.added].map(({ name }) => `+${name}`)]
  );
}

type Row = [what: string, from: string, to: string, found: string[] | null];

const PYTHON = `from os import sep
RATE = 2

def plain(a):
    """Says a."""
    def inner():
        return "x\\ty"
    if a:
        inner()
    return RATE

def shown():
    """>>> shown()"""

def unrun():
    return 3

@route("/a")
def page(limit):
    """Help."""
    return 4

@lru_cache
def kept():
    return 5

class Cart(Base):
    size = 6

    @property
    def total(self):
        return 7
`;

test.each<Row>([
  ['a body', 'return RATE', 'return 0', ['plain']],
  ['a signature', 'plain(a)', 'plain(a, b=1)', ['plain']],
  ['an inner function', 'x\\ty', 'x \\ty', ['plain']],
  ['only an indent', '    return RATE', '        return RATE', ['plain']],
  ['a method', 'return 7', 'return 8', ['Cart.total']],
  ['a decorated body', 'return 4', 'return 0', ['page']],
  ['a decorator', '"/a"', '"/b"', null],
  ['a decorated signature', 'limit', 'limit: int', null],
  ['a decorated docstring', 'Help.', 'Other.', null],
  ['a doctest', '>>> shown()', '>>> shown(1)', null],
  ['a cached function', 'return 5', 'return 0', null],
  ['a function that no test ran', 'return 3', 'return 0', ['unrun']],
  ['a constant', 'RATE = 2', 'RATE = 3', null],
  ['a class attribute', 'size = 6', 'size = 6\n    other = 1', null],
  ['a base class', '(Base)', '(Other)', null],
  ['a comment between functions', 'RATE = 2', 'RATE = 2  # noqa', null],
  ['where a name is imported from', 'from os', 'from posixpath', null],
  ['a new import', 'import sep', 'import (\n    sep,\n    linesep,\n)', ['+linesep']],
  ['a new import of everything', 'RATE = 2', 'from x import *\nRATE = 2', null],
  ['a new function', 'RATE = 2', 'RATE = 2\n# Why.\ndef fresh(): pass', ['+fresh']],
  ['a new function over an old name', 'RATE = 2', 'RATE = 2\ndef route(): pass', null],
  ['a second function of one name', 'class Cart', 'def plain(): pass\nclass Cart', null],
  ['a new decorated function', 'RATE = 2', 'RATE = 2\n@hook\ndef fresh(): pass', null],
  ['a new heir of a class', 'RATE = 2', 'RATE = 2\nclass Fresh(Plugin): pass', null],
  ['a new helper method', 'size = 6', 'size = 6\n    def _fresh(self): pass', ['+Cart._fresh']],
  ['a new method that may override', 'size = 6', 'size = 6\n    def save(self): pass', null],
  ['a new operator', 'size = 6', 'size = 6\n    def __eq__(self, b): pass', null],
])('in Python, an edit of %s', async (_, from, to, found) => {
  expect(await edited('shop.py', PYTHON, from, to)).toEqual(found);
});

const PYTEST = `@mark.parametrize("n", [1])
def test_a(n):
    assert n

def test_b():
    assert 2
`;

test.each<Row>([
  ["a test's decorator", '[1]', '[1, 2]', ['test_a']],
  ['a new test', 'def test_b', '@mark.slow\ndef test_c(): pass\ndef test_b', []],
  ['a deleted test', 'def test_b():\n    assert 2\n', '', ['test_b']],
  [
    'a mark for the whole file',
    'def test_b',
    'pytestmark = mark.skip\ndef test_b',
    ['+pytestmark'],
  ],
  ['a new fixture', 'def test_b', '@fixture(autouse=True)\ndef f(): pass\ndef test_b', null],
])('in a pytest file, an edit of %s', async (_, from, to, found) => {
  expect(await edited('test_shop.py', PYTEST, from, to)).toEqual(found);
});

const TYPESCRIPT = `import { a } from './a';
interface Item { size: number }
export const RATE = 2;
export function outer(n: number) {
  const inner = () => \`x \${n}\`;
  const unrun = () => 3;
  return [1].map((it) => it + 1);
}
export const kept = memoize(function compute() { return 4; });
export default () => 5;
class Cart {
  constructor() { this.size = 6; }
  @Get('/a')
  page(limit: string) { return 7; }
  get total() { return 8; }
  set total(to) {}
}
`;

test.each<Row>([
  ['an inner function', '`x $', '`x  $', ['inner']],
  ['a callback', 'it + 1', 'it + 2', ['outer']],
  ['an inner function that no test ran', '=> 3', '=> 0', ['outer']],
  ['a default export', '=> 5', '=> 0', ['default']],
  ['a constructor', 'size = 6', 'size = 0', ['Cart']],
  ['a decorated body', 'return 7', 'return 0', ['page']],
  ['a decorated signature', 'limit: string', 'limit: number', null],
  ['a wrapped function', 'return 4', 'return 0', null],
  ['one of two namesakes', 'return 8', 'return 0', null],
  ['a constant', 'RATE = 2', 'RATE = 3', null],
  ['a type', 'size: number', 'size: string', null],
  ['whether a function is exported', 'export function outer', 'function outer', null],
  ['a new import', '{ a }', '{ a, b as c }', ['+c']],
  ['a new import for its effects', 'interface', "import './b';\ninterface", null],
  ['a new function', 'interface', 'const fresh = () => go();\ninterface', ['+fresh']],
  ['a new call', 'interface', 'const fresh = go();\ninterface', null],
])('in TypeScript, an edit of %s', async (_, from, to, found) => {
  expect(await edited('shop.ts', TYPESCRIPT, from, to)).toEqual(found);
});

test('the users of a name are the functions that name it, unless other code may call it', async () => {
  const file = await functionsOf('shop.py', PYTHON.replace('return 3', 'return RATE'));
  expect(file.usersOf('RATE', true)).toEqual(['plain']);
  expect(file.usersOf('route', true)).toBeNull();
  const cached = await functionsOf('shop.py', PYTHON.replace('return 5', 'return plain()'));
  expect(cached.usersOf('plain', false)).toBeNull();
});
