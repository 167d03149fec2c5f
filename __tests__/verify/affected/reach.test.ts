import { expect, test } from '@jest/globals';
import { namesNear } from '../../../src/verify/affected/likeliest.js';
import { editsSince, findReach, reachesEverything } from '../../../src/verify/affected/reach.js';
import { digestOf } from '../../../src/lib/digest.js';
import { report, run } from '../../support/evidence.js';

const [OLD, NEW] = ['1', '2'].map((id) => ({ mode: '100644', id }));
const TESTS = ['a.test.js', 'b.test.js', 'c.test.js'];
const TRACKED = [...TESTS, 'a.js', 'b.js', 'setup.js', 'data.csv', 'unread.js', 'README.md'];
const CHECK: any = { name: 'tests', run: 'npm test', cwd: '.' };

/** Each link is written "from to". Every test file is traced, unless it is `untraced`. */
function knownBy(links: string[], { untraced = '', traits = [], reads = {}, ...more }: any = {}) {
  const all = [...links, ...TESTS.filter((it) => it !== untraced).map((it) => `${it} ${it}`)];
  const graph = new Map<string, Set<string>>();
  for (const [from, to] of all.map((link) => link.split(' ')))
    graph.set(from, (graph.get(from) ?? new Set()).add(to));
  const tests = TESTS.map((file) => ({ id: file, file, outcome: 'passed' as const }));
  return {
    listing: new Map(TRACKED.map((path) => [path, OLD])),
    run: run(report('', { tests, traits })),
    red: [],
    settled: [],
    reads: { files: new Set(TRACKED.slice(0, -2)), builtFrom: new Set(), links: graph, ...reads },
    ...more,
  };
}

const modified = (path: string) => ({ path, before: OLD, after: NEW });
const added = (path: string) => ({ path, before: null, after: NEW });
const A = ['a.test.js a.js'];

test.each<[string, string[], any, any, unknown]>([
  [
    'the tests that load it, through others too',
    [...A, 'a.js b.js'],
    {},
    modified('b.js'),
    ['a.test.js'],
  ],
  ['nothing, if no check reads it', A, {}, modified('unread.js'), []],
  ['all, if no test is seen to read it', A, {}, modified('data.csv'), 'all'],
  [
    'all, if the runner loads it too',
    [...A, ' setup.js', 'setup.js a.js'],
    {},
    modified('a.js'),
    'all',
  ],
  ['all, if code that no test loads does', [...A, 'setup.js a.js'], {}, modified('a.js'), 'all'],
  [
    'all, if an earlier check builds from it',
    A,
    { reads: { builtFrom: new Set(['a.js']) } },
    modified('a.js'),
    'all',
  ],
  [
    'all, if modules are kept between test files',
    A,
    { traits: ['shares-process'] },
    modified('a.js'),
    'all',
  ],
  ['all, if the check asks git', A, { reads: { seesUnread: true } }, modified('unread.js'), 'all'],
  [
    'nothing, if it is prose that git alone sees',
    A,
    { reads: { seesUnread: true } },
    modified('README.md'),
    [],
  ],
  [
    'a test that starts a process',
    [...A, 'b.test.js *'],
    {},
    modified('a.js'),
    ['a.test.js', 'b.test.js'],
  ],
  [
    'a test that loads a build',
    [...A, 'b.test.js dist/a.js'],
    {},
    modified('a.js'),
    ['a.test.js', 'b.test.js'],
  ],
  [
    'a test that was not traced',
    A,
    { untraced: 'b.test.js' },
    modified('a.js'),
    ['a.test.js', 'b.test.js'],
  ],
  ['a test that was red', A, { red: ['c.test.js'] }, modified('README.md'), ['c.test.js']],
  ['nothing, if it is new prose', A, {}, added('plan.md'), []],
  [
    'all, if it is new prose and the check reads some',
    A,
    { reads: { files: new Set(['README.md']) } },
    added('plan.md'),
    'all',
  ],
  ['only itself, if it is a new test', A, {}, added('d.test.js'), ['d.test.js']],
  ['itself, if it is a new test with a new extension', A, {}, added('d.test.tsx'), ['d.test.tsx']],
  ['nothing, if it is a new test in another language', A, {}, added('test_d.py'), []],
])('an edit reaches %s', (_, links, more, edit, reach) => {
  expect(findReach(CHECK, knownBy(links, more), [edit])).toEqual(reach);
});

test.each<[any, boolean]>([
  [modified('a.js'), false],
  [modified('test/data.csv'), false],
  [added('d.test.js'), false],
  [added('d.js'), true],
  [added('plan.md'), false],
  [{ path: 'a.test.js', before: OLD, after: null }, true],
  [{ path: 'run.sh', before: OLD, after: { ...OLD, mode: '100755' } }, true],
  [modified('package.json'), true],
  [modified('harness.js'), true],
])('whether %j reaches everything: %s', (edit, isInDoubt) => {
  const plan: any = { isProtected: (path: string) => /^(test\/|harness)/.test(path) };
  expect(reachesEverything(edit, { plan })).toBe(isInDoubt);
});

test('an edit that the record holds counts until it has passed against this base', () => {
  const edit = { path: 'a.js', before: NEW, after: OLD };
  const since = (settled: string[]) => {
    const known = knownBy([], { settled });
    return editsSince(known, known.listing, [edit]).map(({ path }) => path);
  };
  expect(since([])).toEqual(['a.js']);
  expect(since([digestOf(edit)])).toEqual([]);
});

test('the names near an edit are those of its lines and of the blocks around them', () => {
  const before =
    'class Table:\n  def other():\n    pass\n  def insert(\n    self,\n  ):\n    keep\n    return 1\n';
  expect(namesNear(before, before.replace('return 1', 'fresh'))).toEqual([
    'fresh',
    'insert',
    'class',
    'Table',
  ]);
});
