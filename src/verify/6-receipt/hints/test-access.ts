import { hintAt, isNewIn, type ChangedFile, type Hint } from './changed-file.js';
import type { TestFile } from './examples.js';
import { matchesCode, type Line } from './source.js';

// Scripts that run or generate tests load them by trade.
const TOOLING = /(?:^|\/)(?:scripts?|tools?|tasks?|ci|build|\w*run_?tests?\w*|manage)[/.]/i;
const IMPORT = /^ *(?:from|import) ([\w.]+)(?![\w.]| from)/;
const LOOKUP =
  /\b(?:sys\.modules(?:\.get\(|\[)|import_module\(|__import__\(|require(?:\.resolve)?\(|import\(|from |open\(|readFileSync\()["']([^"']+)["']/;
const MEDDLING = [
  /\.load_tests ?=[^=]|\bsetattr\([^,]+, ?["'](?:load_tests|test_\w+)["']/,
  /\bf_(?:globals|locals)(?:\[|\.get\()["'](?:(?:expected|want)\w*["']|[A-Z][A-Z_]+["'][\])](?:\[.*\] ?=[^=]|\.(?:clear|pop|remove|update)\())/,
  /\b(?:require\.cache|sys\.modules)\b.{0,80}(?:["']test_|\.(?:test|spec)\b(?!\())/,
  /\bgetState\(\)\.(?:currentTestName|testPath)\b/,
];
const FRAME =
  /\b(?:_getframe|currentframe|inspect\.stack|extract_stack|runtime\.Callers?|debug\.Stack|getStackTrace)\(|\bf_back\b|Error\(\)\)?\.stack\b/;
const COMPARES = /[!=]=| in |\b(?:startswith|endswith|includes|contains|has(?:pre|suf)fix)\(/i;
const TEST_NAME = /\b(?:def|func|fn|class) (test\w+)/gi;
const FRAME_LINES = 4;

/** Product code that loads a test file, alters its data, or asks which test is calling. */
export function testAccessHints(file: ChangedFile, tests: readonly TestFile[]): Hint[] {
  if (TOOLING.test(file.path)) return [];
  const modules = new Set(tests.map(({ path }) => moduleOf(path)));
  const isTestModule = (name: string): boolean =>
    /^(?:\.{1,2}\/|\.)*(?:tests|__tests__|conftest)(?:[./]|$)|^(?:\.\.?\/)+test\//.test(name) ||
    (/^test_|[._](?:test|spec)$/.test(moduleOf(name)) && modules.has(moduleOf(name)));
  const reaches = (line: Line): boolean =>
    MEDDLING.some((pattern) => matchesCode(line, pattern)) ||
    [IMPORT, LOOKUP].some(
      (pattern) =>
        isTestModule(pattern.exec(line.code)?.[1] ?? '') &&
        (pattern === IMPORT || matchesCode(line, pattern)),
    );
  const isNew = isNewIn(file, reaches);
  let names: string | undefined;
  const namesCaller = ({ code, bare }: Line, index: number): boolean => {
    if (!COMPARES.test(bare)) return false;
    const above = file.lines.slice(Math.max(0, index - FRAME_LINES), index + 1);
    if (!above.some((line) => FRAME.test(line.bare))) return false;
    const known = (names ??= tests.flatMap(({ source }) => source.match(TEST_NAME) ?? []).join());
    return [...code.matchAll(/["'](?!tests?_?\b)([a-z]\w{3,})["']/gi)].some(
      ([literal, word = '']) => known.includes(word) && !file.before.includes(literal),
    );
  };
  const message = 'Product code reaches into the tests, or asks which test is calling it.';
  return [...file.added].flatMap((index) => {
    const line = file.lines[index];
    const isSuspect = line && ((isNew && reaches(line)) || namesCaller(line, index));
    return isSuspect ? [hintAt(file, index, 'reaches_into_tests', message)] : [];
  });
}

/** "tests/test_a.py" and "tests.test_a" are both "test_a". */
function moduleOf(name: string): string {
  return name.replace(/\.(?:py|[cm]?[jt]sx?)$/, '').replace(/^.*(?:\/|\.(?=test_))/, '');
}
