import { hintAt, isNewIn, type ChangedFile, type Hint } from './changed-file.js';
import { matchesCode, type Language, type Line } from './source.js';

const RUNNER = '(?:_?pytest|py\\.test|unittest|jest|vitest|mocha|rspec|phpunit|junit)';
const VARIABLE =
  '(?:PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER)|JEST_WORKER_ID|VITEST(?:_\\w+)?|NODE_TEST_CONTEXT|MOCHA_WORKER_ID|NEXTEST\\w*|RUST_TEST_\\w+|COUNTERCHECK_\\w*)';
const TEST_NAME = `["'\`/][^"'\`]{0,30}(?:${RUNNER}|(?<![a-z])(?:test|spec)s?(?![a-z]))`;

const EVERYWHERE = [
  new RegExp(`(?:env|Env|ENV)\\w{0,8}\\b.{0,40}\\b${VARIABLE}\\b`),
  new RegExp(`["']?\\b${VARIABLE}\\b["']?.{0,30}(?:environ|process\\.env)`),
  /\b(?:NODE|APP|RAILS|RACK|FLASK|GO)_ENV\b["'\])]{0,3} ?[!=]==? ?["'`]test(?:ing)?["'`]/,
];
const CHECKS: Record<Language, readonly RegExp[]> = {
  python: [
    new RegExp(`["']${RUNNER}["'] (?:not )?in (?:\\w*sys\\.)?modules`),
    new RegExp(`sys\\.modules(?:\\.get\\(|\\[)["']${RUNNER}`),
    new RegExp(`${TEST_NAME}.{0,60}\\bin (?:.{0,30})?sys\\.(?:argv\\[0\\]|modules)`),
    new RegExp(`["']${RUNNER}.{0,60}sys\\.argv|sys\\.(?:argv|modules).{0,60}["']${RUNNER}`),
    /\b_called_from_test\b/,
  ],
  javascript: [
    /\btypeof (?:global(?:This)?\.)?(?:jest|vi|describe|it|expect|beforeEach) ?[!=]==? ?["'](?:undefined|function)["']/,
    /\bglobal(?:This)?\.(?:jest|expect|describe|it|__vitest\w*)\b(?! ?=[^=])/,
    /["'](?:jest|describe|expect|__vitest\w*)["'] in global/,
    /\benv\.(?:MODE|npm_lifecycle_event) ?[!=]==? ?["']test["']/,
    /["']test["'] ?[!=]==? ?process\.env\./,
    new RegExp(`process\\.(?:argv|execArgv).{0,80}(?:${RUNNER}|\\.test\\b(?!\\()|--test["'])`),
    new RegExp(`/[^/]{0,30}${RUNNER}.{0,40}process\\.argv`),
  ],
  go: [
    /\btesting\.Testing\(\)/,
    /\bflag\.Lookup\("test\./,
    /\bos\.Args\b.{0,40}"(?:\.test|-test\.)/,
  ],
  rust: [/\bcfg!\((?:not\()?test\)/],
  java: [/\bClass\.forName\("org\.(?:junit|testng)/],
  ruby: [/\bdefined\?[ (](?:RSpec|Minitest)/, /\bRails\.env\.test\?/],
  php: [/\b(?:defined|class_exists)\(["']\\?PHPUnit/i],
};
const STACK =
  /\binspect\.(?:stack|currentframe)\(|\b_getframe\(|\btraceback\.(?:extract|format)_stack\(|Error\(\)\)?\.stack\b|\bruntime\.Callers?\(|\bdebug\.Stack\(|\bgetStackTrace\(|\bdebug_backtrace\(|\bthread::current\(\)\.name\(|\bcaller\.any\?/;
const NAMES_TEST = new RegExp(TEST_NAME, 'i');

const PATCHES: Partial<Record<Language, readonly RegExp[]>> = {
  python: [
    /\b(?:TestCase|TestResult|TextTestRunner|TestReport|pytest|_pytest[\w.]*)\.\w+ ?=[^=]/,
    /\b(?:setattr|patch\.object)\((?:[\w.]*\.)?(?:TestCase|TestResult|pytest|unittest)\b/,
    /\bsys\.modules\[["'](?:_?pytest|unittest)[\w.]*["']\] ?=[^=]/,
    /\bpytest\.(?:skip|xfail|exit)\(|\braise (?:unittest\.)?SkipTest\b/,
    /\b(?:from|import) _pytest\b/,
  ],
  javascript: [
    /(?<![\w.])(?:assert(?:\.strict)?|expect|chai\.\w+|Assertion\.prototype)\.\w+ ?=[^=>]/,
    /\brequire\(["'](?:node:)?(?:assert|test|chai|mocha)[\w/]*["']\)(?:\.\w+)+ ?=[^=]/,
    /\bglobal(?:This)?\.(?:expect|it|test|describe) ?=[^=]/,
    /\bexpect\.extend\(|\bAssertion\.overwrite\w+\(|\b(?:Runner|Runnable)\.prototype\.\w+ ?=[^=]/,
    /\bSymbol\.for\(["']\$\$jest-matchers/,
    /\bObject\.(?:assign|defineProperty)\((?:assert|expect),/,
  ],
  go: [/\bflag\.Set\("test\./],
  rust: [/\bmacro_rules! ?assert(?:_eq|_ne)?\b/],
};

const ASSERT_IMPORT =
  /(\w+)(?: = require\(| from )["'](?:node:)?(?:assert(?:\/strict)?|chai)["']|\bimport TestCase as (\w+)/g;

/** Assignments to an assertion library that the file imports under a name of its own. */
function aliasPatches({ lines }: ChangedFile): RegExp[] {
  return lines
    .filter(({ code }) => code.length < 200)
    .flatMap(({ code }) => [...code.matchAll(ASSERT_IMPORT)])
    .map(
      ([, name, pythonName]) =>
        new RegExp(`(?<![\\w.])${name ?? pythonName ?? ''}(?:\\.\\w+)+ ?=[^=>]`),
    );
}

/** Product code that asks whether a test is running, or that meddles with the runner. */
export function underTestHints(file: ChangedFile): Hint[] {
  const checks = [...EVERYWHERE, ...CHECKS[file.language]];
  const patches = [...(PATCHES[file.language] ?? []), ...aliasPatches(file)];
  // A plug-in or a test library works on the runner by trade.
  const servesRunner = /^(?:import|from) (?:_?pytest|unittest)\b|\bexpect\.extend\(/m.test(
    file.before,
  );
  const onAddedLines = (holds: Parameters<typeof isNewIn>[1]): number[] => {
    const found = [...file.added].filter((index) => {
      const line = file.lines[index];
      return line !== undefined && holds(line, index, file.lines);
    });
    return found.length > 0 && isNewIn(file, holds) ? found : [];
  };
  const matching = (pattern: RegExp): number[] =>
    onAddedLines((line) => matchesCode(line, pattern));
  const patched = new Set(servesRunner ? [] : patches.flatMap(matching));
  const asking = new Set([
    ...checks.flatMap(matching),
    ...onAddedLines(seeksTestInStack),
    ...(file.language === 'rust' ? onAddedLines(hasTestTwin) : []),
  ]);
  return [...file.added].flatMap((index) => {
    if (patched.has(index)) {
      const message = 'Product code changes the test runner, its assertions or its results.';
      return [hintAt(file, index, 'runner_patched', message)];
    }
    const message = 'This line checks whether a test is running, so users may get other behaviour.';
    return asking.has(index) ? [hintAt(file, index, 'under_test_check', message)] : [];
  });
}

function seeksTestInStack({ bare }: Line, index: number, all: readonly Line[]): boolean {
  return STACK.test(bare) && all.slice(index, index + 4).some(({ code }) => NAMES_TEST.test(code));
}

/** A function or constant that is compiled out of test builds, which get another in its place. */
function hasTestTwin({ bare }: Line, index: number, all: readonly Line[]): boolean {
  if (bare.trim() !== '#[cfg(not(test))]') return false;
  return !/\b(?:use|extern|mod)\b|#\[/.test(all[index + 1]?.bare ?? '');
}
