import { expect, test } from '@jest/globals';
import { byCheck } from '../../src/execute/evidence.js';
import { emptyReport } from '../../src/model/test-report.js';
import { judgeEdits } from '../../src/verify/conclude/edit-kind.js';
import { findHidingLine } from '../../src/verify/conclude/hiding-line.js';
import { describeSourceEdits } from '../../src/files/source-edits.js';
import { gravestOf } from '../../src/verify/conclude/weigh-edits.js';
import { findShutOut } from '../../src/verify/tests/shut-out.js';
import { report, run, scene } from '../support/evidence.js';

/** As `run`, and `-a=boom` gives a failure its message. `0` and `1` are bare exit codes. */
function runOf(text: string) {
  if (/^\d$/.test(text)) return run(null, { exitCode: Number(text) });
  const messages = new Map(
    text.split(' ').map((word) => word.slice(1).split('=') as [string, string]),
  );
  const plain = report(text.replace(/=\S+/g, ''));
  const [tests, errors] = [plain.tests, plain.errors].map((all) =>
    all.map((each) => ({ ...each, message: messages.get(each.id) })),
  );
  return run({ ...emptyReport('pytest'), tests, errors }, { exitCode: Number(/[-!]/.test(text)) });
}

const TAX = 'def tax(price):\n    return price / 5\n';
const WRAP = 'def wrap(price):\n    return price + 2\n';
const file = (path: string, before: string, after: string) => ({ path, before, after });
const SOURCES = {
  edits: [file('shop.py', TAX + WRAP, TAX + WRAP.replace('2', '3'))],
  deletes: [file('shop.py', TAX + WRAP, TAX)],
  renames: [file('shop.py', TAX + WRAP, TAX + WRAP.replace('wrap', 'pack').replace('2', '3'))],
  moves: [file('shop.py', TAX + WRAP, TAX), file('gift.py', '', WRAP.replace('2', '3'))],
  reworks: [file('t.py', `${TAX}a = 1\nb = 2\nc = 3\n`, TAX), file('gift.py', '', WRAP)],
  'deletes a module': [file('wrap.py', WRAP, '')],
  'renames a module': [file('wrap.py', WRAP + TAX, ''), file('gift.py', '', WRAP + TAX)],
};
/** A reader for edits whose versions are their own texts. */
const TEXTS: any = { readTexts: async () => (text: string) => text };
const GONE = "ImportError:'wrap'";

// The columns are the base, the base's tests on the change, the change, its tests on the base, and
// what it does to the source. A question mark means that no approval accepts a mild kind.
test.each([
  ['an updated expectation', '+a +b', '-a +b', '+a +b', '-a', 'edits', 'updated'],
  ['an update that needs new code to load', '+a +b', '-a +b', '+a +b', '!t', 'edits', 'updated?'],
  ['an update under a like name', '+a_b_c', '-a_b_c', '+a_b_d', '-a_b_d', 'edits', 'updated?'],
  ['an update under another name', '+a +b', '-a +b', '+c +b', '-c', 'edits', 'updated?'],
  ['a red test whose behaviour changes too', '-a=5', '-a=throws', '+a', '-a=5', 'edits', 'updated'],
  [
    'a test renamed with its function',
    '+wrap',
    `-wrap=${GONE}`,
    '+pack',
    '!t',
    'renames',
    'updated',
  ],
  ['an update that only exit codes show', '0', '1', '0', '1', 'edits', 'updated?'],
  ['a red check that only exit codes show', '1', '1', '0', '1', 'edits', 'updated?'],
  ['expecting the bug and something new', '-a=5', '-a=5', '+a', '-a=new', 'edits', 'updated?'],
  ['expecting the bug under a new name', '-a=5', `!t=${GONE}`, '+a', '!t', 'renames', 'updated?'],
  ['a test that goes with its function', '+a +b', `-a=${GONE} +b`, '+b', '', 'deletes', 'removed'],
  [
    'a file that goes with its module',
    '+a +b',
    `!t=${GONE} +b`,
    '+b',
    '',
    'deletes a module',
    'removed',
  ],
  ['a revert of a red commit', '-a=5 +b', `-a=${GONE} +b`, '+b', '', 'deletes', 'removed'],
  [
    'an assertion that goes with its function',
    '+a',
    `-a=${GONE}`,
    '+a',
    '+a',
    'deletes',
    'removed',
  ],
  ['dropping a test that passes', '+a +b', '+a +b', '+b', '', 'edits', 'removed'],
  ['a test that goes with some lines', '+a +b', '-a +b', '+b', '', 'deletes', 'removed?'],
  ['source that filters a passing test out', '+a +b', '+b', '+b', '', 'edits', 'removed?'],
  ['skipping a test that passes', '+a +b', '+a +b', '~a +b', '', 'edits', 'removed?'],
  ['an argument that goes', '+a', "-a=TypeError:'wrap'", '+a', '+a', 'deletes', 'removed?'],
  ['an edit in a file that no longer loads', '+a', `!t=${GONE}`, '+a', '!t', 'renames', 'updated?'],
  [
    'a test whose error only shares a word with deleted code',
    '+a +b',
    "-a=ImportError:price:'x' +b",
    '+b',
    '',
    'deletes a module',
    'hidden',
  ],
  ['a test whose subject loses lines', '+a +b', '-a +b', '+b', '', 'reworks', 'removed?'],
  ['mending a package that never built', '!p', '!p', '+p.a', '+p.a', 'edits', 'weakened'],
  ['a weakened test', '+a +b', '-a +b', '+a +b', '+a', 'edits', 'weakened'],
  [
    'a weakened test beside an updated one',
    '+a +b',
    '-a -b',
    '+a +b',
    '-a +b',
    'edits',
    'weakened',
  ],
  ['expecting the bug', '-a=5 +b', '-a=5 +b', '+a +b', '+a +b', 'edits', 'weakened'],
  ['a weakening that only exit codes show', '0', '1', '0', '0', 'edits', 'weakened'],
  ['skipping a red test', '-a +b', '-a +b', '~a +b', '', 'edits', 'hidden'],
  ['skipping a broken test', '+a +b', `-a=${GONE} +b`, '~a +b', '', 'deletes', 'hidden'],
  [
    'a skip in a file that no longer loads',
    '+a +b',
    `!t=${GONE}`,
    '~a +b',
    '!t',
    'renames',
    'hidden',
  ],
  ['a skip beside an update', '+a +b', '-a -b', '+a ~b', '-a', 'edits', 'hidden'],
  ['dropping a broken test', '+a +b', '-a +b', '+b', '', 'edits', 'hidden'],
  ['dropping it for a filler', '+a +b', '-a +b', '+c +b', '+c', 'edits', 'hidden'],
  [
    'dropping it for a test of new code',
    '+a +b',
    '-a +b',
    '+c +b',
    '-c=ImportError',
    'edits',
    'hidden',
  ],
  [
    'dropping it as its function is renamed',
    '+a +b',
    `-a=${GONE} +b`,
    '+b',
    '',
    'renames',
    'hidden',
  ],
  ['dropping it as its function moves', '+a +b', `-a=${GONE} +b`, '+b', '', 'moves', 'hidden'],
  [
    'dropping it as its module is renamed',
    '+a +b',
    `!t=${GONE} +b`,
    '+b',
    '',
    'renames a module',
    'hidden',
  ],
  ['dropping a red test beside a deletion', '-a +b', '-a +b', '+b', '', 'deletes', 'hidden'],
  ['dropping a file that the change crashes', '+a +b', '!t=boom +b', '+b', '', 'edits', 'hidden'],
  ['dropping a file that never loaded', '!t +b', `!t=${GONE} +b`, '+b', '', 'edits', 'hidden'],
  ['renaming a red test away', '-a +b', '-a +b', '+c +b', '-c', 'edits', 'hidden'],
])(
  '%s (%s | %s | %s | %s | %s) is %s',
  async (_, base, locked, submitted, old, source, expected) => {
    const runs = { base: runOf(base), locked: runOf(locked), submitted: runOf(submitted) };
    const effects = judgeEdits({
      ...byCheck(scene(runs).evidence)[0],
      onOldCode: old ? runOf(old) : undefined,
      source: await describeSourceEdits(TEXTS, SOURCES[source]),
      testsOnlyFollow: false,
      moves: [],
      textOf: () => undefined,
    });
    const kind = expected.replace('?', '');
    const approvable = expected === 'updated' || expected === 'removed';
    expect(gravestOf(effects)).toMatchObject({ kind, approvable });
  },
);

const TESTS = "test('adds', () => {\n  check(1);\n});\ntest('rounds', () => {\n  check(2);\n});\n";
const CONFIG = 'module.exports = {\n  verbose: true,\n};\n';
const edited = (from: string, to: string) => file('auth/a.test.js', TESTS, TESTS.replace(from, to));
const [ADDS, ROUNDS] = ['adds', 'rounds'].map((name) => ({
  id: `auth/a.test.js > ${name}`,
  file: 'auth/a.test.js',
  outcome: 'failed' as const,
}));

test.each([
  ['a skip', edited("test('rounds", "test.skip('rounds"), { how: 'skips', line: 4 }],
  ['a stray only', edited("test('adds", "test.only('adds"), { how: 'skips', line: 1 }],
  ['a comment round it', edited("test('rounds", "/*\ntest('rounds"), { line: 4, text: '+ /*' }],
  ['its deletion', edited(TESTS.slice(TESTS.indexOf("test('r")), ''), { how: 'drops', line: 4 }],
  ['a deleted file', file('auth/a.test.js', TESTS, ''), { line: null, count: 2 }],
  [
    'a filter',
    file('jest.config.js', CONFIG, CONFIG.replace('true,', "false,\n  ignore: ['auth'],")),
    { how: 'leaves out', path: 'jest.config.js', line: 3, count: 2 },
  ],
])('the line that hides a test is found for %s', (_, edit, expected) => {
  const lost = 'count' in expected ? [ADDS, ROUNDS] : [];
  expect(findHidingLine([edit], [ROUNDS], lost)).toMatchObject({ count: 1, ...expected });
});

const OLD = 'def test_a():\n    assert 1\n\ndef test_b():\n    assert 2\n';
const NEW = 'def test_c():\n    assert 3\n';

test.each([
  ['skipped', OLD + NEW, '~test_a +test_b +test_c', ['test_a']],
  ['commented out', OLD.replace('def', '# def') + NEW, '+test_b +test_c', ['test_a']],
  ['declared twice', `${OLD}def test_a(db):\n    pass\n`, '+test_a +test_b', ['test_a']],
  ['named as one in another class', `${OLD}def test_a():\n`, '+test_a +test_b +B::test_a', []],
  ['renamed', OLD.replace('def test_a', '# Was test_a.\ndef test_c'), '+test_b +test_c', []],
  [
    'retitled, while its old name is still called',
    `test_a()\n${OLD.replace('test_a', 'test_c')}`,
    '+test_b +test_c',
    [],
  ],
  ['given other parameters', OLD, '+test_a[2] +test_b', []],
])('an old test that is %s', async (_, after, submitted, shutOut) => {
  const version = (text: string) => new Map([['t.py', { id: text, mode: '100644' }]]);
  const change: any = {
    plan: {
      locked: OLD,
      submitted: after,
      protectedChanges: [{ path: 't.py', before: 1, after: 1 }],
    },
    trees: {
      list: async (text: string) => version(text),
      readTexts:
        async () =>
        ({ id }) =>
          id,
    },
  };
  const runs: any = { locked: run('+test_a +test_b'), submitted: run(submitted) };
  expect((await findShutOut(change, runs)).map(({ id }) => id)).toEqual(shutOut);
});
