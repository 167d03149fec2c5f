import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseCheckFile } from '../../src/config/parse.js';
import { CountercheckError } from '../../src/lib/errors.js';

const CHECK = '[[check]]\nname = "tésts"\nrun = """\nmake\nmake test"""\n';
const FORBID = '[[forbid]]\nname = "a"\npaths = ["src"]\npattern = ';
const GOLDEN = `${CHECK}golden = { output = "a", expected = "b"`;
const parse = (content: string | Buffer) => parseCheckFile(Buffer.from(content), 'checks.toml');

test('fills in the defaults', () => {
  expect(parse(CHECK)).toMatchObject({
    protected: [],
    require_sandbox: false,
    check: [
      { run: 'make\nmake test', timeout_secs: 600, shell: 'sh', tree: 'both', network: false },
    ],
  });
});

test.each([
  ['a byte-order mark', Buffer.from(`\ufeff${CHECK}`)],
  ['CRLF', Buffer.from(CHECK.replaceAll('\n', '\r\n'))],
  ['UTF-16 LE', Buffer.from(`\ufeff${CHECK}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\ufeff${CHECK}`, 'utf16le').swap16()],
  ['odd spacing', Buffer.from(`\n\n\t${CHECK.replaceAll(' = ', '\t=   ')}  `)],
])('a file with %s reads like a clean one', (_, bytes) => {
  expect(parse(bytes)).toEqual(parse(CHECK));
});

test.each([
  ['\nprotectd = []', 'line 2: unknown key "protectd". Did you mean "protected"?'],
  [
    `${CHECK}${CHECK}timeout_sec = 1`,
    'line 11: unknown key "timeout_sec". Did you mean "timeout_secs"?',
  ],
  ['[[check]]\nname = "a"\nrn = "b"', 'line 3: unknown key "rn". Did you mean "run"?'],
  [`${CHECK}protected = []`, 'line 6: "protected" is a top-level key'],
  ['run = "a"', 'line 1: "run" belongs to a check'],
  [`${CHECK}\n[[check]]\nname = "a"`, 'line 7: this [[check]] has no "run"'],
  [`${CHECK}${CHECK}`, 'line 7: two checks are named "tésts"'],
  ['[check]\nname = "a"\nrun = "b"', 'line 1: "check" must be written [[check]]'],
  [`${CHECK}timeout_secs = 0`, 'line 6: "timeout_secs" must be at least 1'],
  [`${CHECK}timeout_secs = "9"`, 'must be a number'],
  [`${CHECK}shell = "zsh"`, 'must be one of "sh", "bash", "pwsh"'],
  [`${CHECK}cwd = "../other"`, 'must be a path inside the repository'],
  [`${CHECK}writes = ["build"]`, 'must be an absolute path'],
  [`${CHECK}env = { "A B" = "c" }`, 'must be the name of an environment variable'],
  [`${CHECK}matrix = { python = [3.10] }`, 'or text in quotes'],
  [`${GOLDEN}, tolerance = 0.1 }`, 'line 6: "golden" needs mode = "csv"'],
  [`${GOLDEN} }\ntree = "submitted"`, "the change's own expected file"],
  [`${FORBID}'a(?!b)'`, 'line 4: "pattern" must be a regular expression in RE2 syntax'],
  [`${FORBID}"\\bTODO\\b"`, "use 'single quotes'"],
  [`${FORBID}'try:\\r?\\n +pass'`, 'one line at a time'],
  [`${FORBID}'''\nTODO\n'''`, 'one line at a time'],
  ['protected = "tests"', '"protected" must be a list'],
  ['protected = [\n"a",\n"!b",\n]', 'line 3: each entry of "protected" cannot start with "!"'],
  ['link = [".git"]', 'must be a path inside the repository'],
  ['\n\nprotected = [“tests”]', 'Replace the curly quotes'],
  ['\n\na = ', 'line 3: not valid TOML'],
  [`# ${'x'.repeat(1024 * 1024)}`, 'larger than 1 MiB'],
])('refusal %#: names the line and the remedy', (text, expected) => {
  expect(() => parse(text)).toThrow(expected);
});

test.each(['a[^\\n]*b', 'a\\r?$', 'a(\\n|$)', 'C:\\\\new', '\\Q\\n\\E'])(
  '%s can match within a line, and is allowed',
  (pattern) => {
    expect(parse(`${FORBID}'${pattern}'`).forbid).toMatchObject([{ pattern }]);
  },
);

test('a damaged file is read or refused, and never crashes the parser', () => {
  const whole = `protected = ["tests/**"]\n${CHECK}env = { A = "b" }\nwrites = ["{home}/x"]\n`;
  const damage = fc.tuple(
    fc.nat(whole.length),
    fc.nat(8),
    fc.string({ unit: 'binary-ascii', maxLength: 4 }),
  );
  fc.assert(
    fc.property(damage, ([at, cut, text]) => {
      try {
        expect(parse(whole.slice(0, at) + text + whole.slice(at + cut)).check).toBeDefined();
      } catch (error) {
        expect(error).toBeInstanceOf(CountercheckError);
        expect(error.message).toMatch(/^checks\.toml, line \d+: \S/);
      }
    }),
    { seed: 2, numRuns: 500 },
  );
});
