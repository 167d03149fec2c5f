import { expect, test } from '@jest/globals';
import { parse, syntaxOf } from '../../src/languages/parse.js';
import { exclusionsIn } from '../../src/proof/exclusions.js';
import { findExcused } from '../../src/proof/unreached.js';
import { newSource } from '../support/sources.js';

const go = (body: string) => `package a\nfunc f() {\n${body}\n}`;
/** The functions that these statements call, of those whose name is `need` or `skip`. */
const marksIn = (statements) =>
  statements.flatMap(({ node }) => /^(need|skip)\(/.exec(node.text)?.[1] ?? []);

test.each([
  ['a.py', 'def f(k):\n  assert_never(k)\n  raise AssertionError("unreachable")', 0],
  [
    'a.py',
    'class A(Protocol):\n  def f(self, n=1):\n    """Doc."""\n    raise NotImplementedError',
    0,
  ],
  ['a.py', '@overload\ndef f(n=...): ...\nKind = Literal["a", "b"]', 0],
  ['a.py', 'class A(ABC):\n  @abc.abstractmethod\n  def f(self): raise NotImplementedError', 0],
  ['a.py', 'class A(Protocol):\n  def f(self): return 1', 1],
  ['a.py', 'def f():\n  raise NotImplementedError', 1],
  ['a.ts', '{ const never: never = k; throw new Error(`No ${never}`); }', 0],
  ['a.ts', 'function f() { k satisfies never; return k; }', 0],
  [
    'a.ts',
    'function no(k: never): never { throw new Error(k); }\nconst f = () => { return no(k); };',
    0,
  ],
  ['a.ts', 'function f() { return assertNever(k); }', 0],
  ['a.ts', '{ const never: never = k; charge(k); }', 1],
  ['a.ts', 'function fail(k: string): never { throw new Error(k); }', 1],
  ['a.go', go('panic("unreachable")'), 0],
  ['a.go', go('panic("no stock")'), 1],
  ['a.rs', 'fn f() { match a { _ => unreachable!("why"), } }', 1],
  ['a.rs', 'fn f() { match a { _ => todo!(), } }', 2],
])('in %s, %j has %i statements for tests to run', async (path, text, count) => {
  expect((await newSource(path, text)).statements).toHaveLength(count);
});

test.each([
  ['a.py', 'if a: b()\nelif c: d()\nelse: assert_never(k)', [false, true]],
  ['a.py', 'if a: return 1\nif c: return 2\nassert_never(k)', [false, true]],
  ['a.ts', 'if (a) b(); else if (c) d(); else { assertNever(k); }', [false, true]],
  ['a.rs', 'fn f() { if a { b(); } if c { unreachable!(); } }', [false, true]],
])('in %s %j, only the last condition need not go both ways', async (path, text, expected) => {
  const { file, statements } = await newSource(path, text);
  const choices = statements.filter(({ node }) => /^(el)?if\b/.test(node.text));
  expect(choices.map(({ node }) => exclusionsIn(file, []).guardsExcluded(node))).toEqual(expected);
});

test.each([
  ['a.py', 'if sys.platform == "win32": skip()\nelse: need()'],
  ['a.py', 'if os.name != "nt": need()\nelif a: skip()\nelse: skip()'],
  [
    'a.py',
    'if a or sys.platform.startswith("win"): need()\nif a and not os.name == "posix": skip()',
  ],
  ['a.py', 'OLD = platform.system() == "Windows"\nif OLD: skip()\nif not OLD: need()'],
  ['a.py', 'if compat.IS_WINDOWS: skip()\nif kind == "windows": need()'],
  [
    'a.py',
    'def f(platform):\n  if platform == "ios": need()\n  if sys.version_info < (3, 8): skip()',
  ],
  ['a.py', 'def w(): skip()\ndef p(): need()\nif os.name == "nt": w()\nelse: p()'],
  ['a.js', 'function f() { if (process.platform !== "win32") { need(); return; } skip(); }'],
  ['a.js', 'import { platform } from "node:os";\nif (platform() === "win32") skip(); else need();'],
  [
    'a.js',
    'switch (process.platform) { case "win32": skip(); break; case "linux": case "darwin": need(); break; default: skip(); }',
  ],
  ['a.go', go('if runtime.GOOS == "windows" { skip() } else { need() }')],
  ['a.go', go('switch runtime.GOOS {\ncase "linux", "darwin": need()\ndefault: skip()\n}')],
  ['a_plan9.go', go('skip()')],
  ['js_parser.go', go('need()')],
  ['a.go', `//go:build !linux && !darwin\n\n${go('skip()')}`],
  ['a.go', `//go:build unix || windows\n\n${go('need()')}`],
  ['a.rs', '#[cfg(windows)] fn f() { skip(); }\n#[cfg(not(windows))] fn f() { need(); }'],
  [
    'a.rs',
    '#[cfg(all(unix, target_arch = "wasm32"))] mod m { fn f() { skip(); } }\n#[cfg(any(unix, windows))] fn g() { need(); }',
  ],
  [
    'a.rs',
    'fn f() { if cfg!(windows) { skip(); } else { need(); } }\n#[cfg(feature = "js")] fn g() { need(); }',
  ],
  ['sys/windows.rs', 'fn f() { skip(); }'],
])("in %s %j, only `skip` is another platform's", async (path, text) => {
  const source = await newSource(path, text);
  const excused = findExcused([source], new Map());
  const having = (isExcused: boolean) =>
    source.statements.filter(({ counter }) => excused.has(counter) === isExcused);
  expect([...marksIn(having(true)), '|', ...marksIn(having(false))].join()).toMatch(
    /^(skip,)*\|(,need)*$/,
  );
});

const settingsOf = async (path: string, name: string, text: string) =>
  syntaxOf(path).statements.coverageSettings.read(name, text);

test.each([
  [
    '.coveragerc',
    '[report]\nexclude_lines =\n    pragma: no cover\n\n    # Why.\n    def __repr__\n    if DEBUG:\n    @slow\nprecision = 2',
  ],
  [
    'setup.cfg',
    '[a]\nb = c\n[coverage:report]\r\nexclude_also =\r\n  def __repr__\r\n  if DEBUG:\r\n  @slow\r\n',
  ],
  [
    'pyproject.toml',
    '[tool.coverage.report]\nexclude_also = ["def __repr__", "if DEBUG:", "@slow", "no cover", "("]',
  ],
])(
  'the lines that %s excludes need no test, and no comment or string adds one',
  async (name, text) => {
    const code =
      'def __repr__():\n  skip()\nif DEBUG:\n  skip()\nelse:\n  need()\n@a\n@slow\ndef f():\n  skip()\nneed()  # pragma: no cover\nneed("if DEBUG:")';
    const { file, statements } = await newSource('a.py', code);
    const exclusions = exclusionsIn(file, [await settingsOf('a.py', name, text)]);
    expect(marksIn(statements.filter(({ node }) => !exclusions.isExcluded(node)))).toEqual([
      'need',
      'need',
      'need',
    ]);
  },
);

test.each([
  ['py', '.coveragerc', '[run]\nomit = */cli/*, other.py'],
  ['py', 'pyproject.toml', '[tool.coverage.report]\nomit = ["src/cli/*"]'],
  ['js', 'package.json', '{ "jest": { "coveragePathIgnorePatterns": ["<rootDir>/src/cli/"] } }'],
  ['js', 'jest.config.js', "module.exports = { collectCoverageFrom: ['src/**', '!src/cli/**'] };"],
  ['js', '.c8rc.json', '{ "exclude": ["src/cli"] }'],
  [
    'js',
    'vitest.config.ts',
    "export default { test: { exclude: ['src/**'], coverage: { exclude: ['**/cli/**'] } } };",
  ],
])('a .%s file is omitted by %s', async (ending, name, text) => {
  const settings = [await settingsOf(`a.${ending}`, name, text)];
  const isOmitted = async (path: string) =>
    exclusionsIn(await parse(`${path}.${ending}`, ''), settings).isOmitted;
  expect([await isOmitted('src/cli/deep/a'), await isOmitted('src/a')]).toEqual([true, false]);
});
