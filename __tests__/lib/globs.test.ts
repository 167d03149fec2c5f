import { minimatch } from 'minimatch';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseCheckFile } from '../../src/config/parse.js';
import { foldName, matchAny } from '../../src/lib/globs.js';
import { NO_HARNESS } from '../../src/verify/change/harness/lock.js';
import { findPatternWarnings } from '../../src/verify/change/glob-warnings.js';
import { findProtectedChanges, lockedProtection } from '../../src/verify/change/protection.js';
import { leadsOut } from '../../src/lib/paths.js';

const checkFile = (text: string) => parseCheckFile(Buffer.from(text), 'checks.toml');

test.each(['tests', 'tests/', './tests/**', '/tests'])('%s covers the folder', (pattern) => {
  const paths = ['tests/a.py', 'tests/.hidden/b', 'tests2/a.py', 'src/tests/a.py'];
  expect(paths.filter(matchAny([pattern]))).toEqual(['tests/a.py', 'tests/.hidden/b']);
});

test.each([
  ['*.snap', 'a/b/c.snap', true],
  ['./*.snap', 'a/b/c.snap', false],
  ['tests/*', 'tests/deep/a.py', false],
  ['**/fixtures', 'a/fixtures/b/c.json', true],
  ['packages/*/test', 'packages/a/test/b.js', true],
  ['app/[id]/test', 'app/[id]/test/a.js', true],
  ['#notes', '#notes', true],
  ['**/*_test.go', 'line\nbreak/a_test.go', true],
])('%s on %j is %s', (pattern, path, expected) => {
  expect(matchAny([pattern])(path)).toBe(expected);
});

test('folding ignores case and Unicode form', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (name) => {
      expect(foldName(name.normalize('NFC'))).toBe(foldName(name.normalize('NFD')));
      expect(foldName(name.toUpperCase())).toBe(foldName(name));
    }),
    { seed: 1 },
  );
});

test('no new path takes the place of a protected file or its folder', () => {
  const protection = lockedProtection(
    checkFile('protected = ["**/*_test.go", "données/a.txt"]'),
    NO_HARNESS,
  );
  const displacing = ['pkg', 'PKG', 'pkg/A_TEST.go', 'pkg/a_test.go/x', 'donne\u0301es/a.txt'];
  const added = [...displacing, 'pkg/b.go'].map((path) => ({
    path,
    before: null,
    after: { mode: '100644', id: '1' },
  }));
  const found = findProtectedChanges(added, ['pkg/a_test.go', 'données/a.txt'], protection);
  expect(found.map(({ path }) => path)).toEqual(displacing);
});

test('unprotected exempts from protected, but not from frozen or the rules', () => {
  const file = checkFile('protected = ["a", "b"]\nfrozen = ["b"]\nunprotected = ["**"]');
  const paths = ['a/x', 'b/x', '.countercheck/checks.toml'];
  expect(paths.filter(lockedProtection(file, NO_HARNESS).covers)).toEqual(paths.slice(1));
});

test.each([
  ['test/**', 'matches nothing at the base; did you mean "tests/**"?'],
  ['conftest.py', 'did you mean "**/conftest.py"?'],
  ['tests/*.py', 'does not cover tests/unit/conftest.py'],
])('the pattern %s gets a warning', (pattern, expected) => {
  const paths = ['tests/a.py', 'tests/unit/conftest.py'];
  const [warning] = findPatternWarnings(checkFile(`protected = ["${pattern}"]`), paths);
  expect(warning.message).toContain(expected);
  expect(findPatternWarnings(checkFile('protected = ["tests"]'), paths)).toEqual([]);
});

test.each([
  [{ 'a/link': '../b' }, false],
  [{ 'a/link': '../../b' }, true],
  [{ 'a/link': '/etc' }, true],
  [{ 'a/link': 'up/../b', 'a/up': '..' }, true],
  [{ 'a/link': 'UP/../b', 'a/up': '..' }, true],
  [{ 'a/link': 'link' }, false],
])('following a/link in %j leaves the tree: %s', (links, expected) => {
  expect(leadsOut('a/link', new Map(Object.entries(links)))).toBe(expected);
});

test('the quick search never rules out a path that the glob matches', () => {
  const joined = (parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((all) => all.join(''));
  const segment = joined([
    'a',
    'b',
    '.b',
    '*',
    '**',
    '?',
    '{a,b}',
    '{,a/}b',
    'a.{b,c}',
    '.{,b}',
    '[ab]',
    '[!a]',
    '+(a)',
    '@(a|b)',
    '!(b)',
    '\\a*',
    '{1..2}',
  ]);
  const glob = fc.array(segment, { minLength: 2, maxLength: 3 }).map((parts) => parts.join('/'));
  const path = fc
    .array(fc.constantFrom('a', 'b', 'ab', 'aa', 'a.b', '1'), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('/'));
  let matched = 0;
  const property = fc.property(
    glob,
    fc.array(path, { minLength: 60, maxLength: 60 }),
    (pattern, paths) => {
      const expected = paths.filter((name) =>
        minimatch(name, pattern, { dot: true, nonegate: true }),
      );
      matched += expected.length;
      const matches = matchAny([pattern, 'other']);
      expect(expected.filter(matches)).toEqual(expected);
      // After many paths, another search is used.
      paths.forEach(matches);
      expect(expected.filter(matches)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 9, numRuns: 400 });
  expect(matched).toBeGreaterThan(100);
});
