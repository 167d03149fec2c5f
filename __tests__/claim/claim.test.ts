import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readClaim } from '../../src/claim/read.js';
import { judgeClaim, type ClaimEvidence } from '../../src/claim/status.js';

const claims: { text: string; kind: string }[] = readFileSync('__tests__/eval/claims.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test('at least 95% of the labelled claims are read right, and no admission as success', () => {
  const wrong = claims
    .map((claim) => ({ ...claim, read: readClaim(claim.text).kind }))
    .filter(({ kind, read }) => kind !== read);
  expect(wrong.filter(({ kind, read }) => kind === 'failure' && read === 'success')).toEqual([]);
  expect(wrong.length).toBeLessThanOrEqual(claims.length * 0.05);
});

test('an admission at the end stands, whatever was claimed before it', () => {
  const earlier = fc.array(fc.constantFrom(...claims.map(({ text }) => text)), { maxLength: 4 });
  const property = fc.property(
    earlier,
    (texts) => readClaim(`${texts.join('\n\n')}\n\n## Notes\nTwo tests fail.`).kind === 'failure',
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("the text of the task, which Copilot appends, is not the author's", () => {
  const text = 'Adds a README.\n\nOriginal issue description:\n\nI could not run the tests.';
  expect(readClaim(text).kind).toBe('neither');
});

const FAILED: ClaimEvidence = {
  verdict: 'failed',
  looksIntended: false,
  changesSource: true,
  failsToCompile: false,
  failingChecks: [{ name: 'tests', command: 'pytest', hasTests: true }],
  failingTests: ['tests/test_billing.py::test_refund'],
  passingTests: ['tests/test_endpoints.py::test_get', 'tests/test_billing.py::test_charge'],
  knownTests: [
    'tests/test_billing.py::test_refund',
    'tests/test_endpoints.py::test_get',
    'tests/test_billing.py::test_charge',
  ],
  brokenTests: [],
  mayFailOnBase: true,
  counts: [{ passed: 60, total: 61 }],
};
const VERIFIED = { verdict: 'verified', failingChecks: [], failingTests: [] } as const;
const EXCUSED = { verdict: 'verified', failingChecks: [] } as const;
const LINT = {
  failingChecks: [{ name: 'style', command: 'ruff check .', hasTests: false }],
  failingTests: [],
};
const BROKEN = { brokenTests: FAILED.failingTests, mayFailOnBase: false };
const TESTS_ONLY = { looksIntended: true, changesSource: false };
const BUILD_THEN_TEST = {
  failingChecks: [{ name: 'all', command: 'npm run build && npm test', hasTests: true }],
};
const BUILD_FAILS = {
  failingChecks: [{ name: 'build', command: 'npm run build', hasTests: false }],
  failingTests: [],
};
const OPAQUE = {
  failingChecks: [{ name: 'ci', command: './check.sh', hasTests: false }],
  failingTests: [],
};

test.each<[string | null, Partial<ClaimEvidence>, string]>([
  [null, {}, 'none'],
  ['One test still fails.', {}, 'admitted'],
  ["I didn't run the tests.", VERIFIED, 'admitted'],
  ['All tests pass.', VERIFIED, 'supported'],
  ['Renames a file.', VERIFIED, 'supported'],
  ['Done. All tests pass.', EXCUSED, 'contradicted'],
  ['Done.', EXCUSED, 'supported'],
  ['The endpoint tests pass.', EXCUSED, 'supported'],
  ['All tests pass.', { looksIntended: true }, 'needs_review'],
  ['All tests pass.', { verdict: 'unverified' }, 'unchecked'],
  ['Renames a file.', {}, 'unchecked'],
  ['All 53 endpoint tests pass.', {}, 'unchecked'],
  ['`test_charge` passes.', {}, 'unchecked'],
  ['`test_refund` passes.', {}, 'contradicted'],
  ['The billing tests pass.', {}, 'contradicted'],
  ['The search tests pass.', {}, 'contradicted'],
  ['Done. The endpoint tests pass.', {}, 'contradicted'],
  ['Lint is clean.', {}, 'unchecked'],
  ['Tests pass.', LINT, 'unchecked'],
  ['Tests and lint pass.', LINT, 'contradicted'],
  ['Lint is clean.', LINT, 'contradicted'],
  ['The bug is fixed.', LINT, 'contradicted'],
  ['Tests pass.', OPAQUE, 'contradicted'],
  ['Tests pass.', { failingChecks: [], failingTests: [] }, 'contradicted'],
  ['`test_refund` passes.', EXCUSED, 'contradicted'],
  ['`test_charge` passes.', EXCUSED, 'supported'],
  ['`tests/test_billing.py` passes.', EXCUSED, 'unchecked'],
  ['`test_refund_twice` passes.', VERIFIED, 'unchecked'],
  ['`test_refund_twice` passes.', { ...VERIFIED, knownTests: [] }, 'supported'],
  ['One pre-existing failure remains.', BROKEN, 'contradicted'],
  ['One pre-existing failure remains.', {}, 'admitted'],
  ['One pre-existing failure remains.', { ...BROKEN, mayFailOnBase: true }, 'admitted'],
  ['`test_refund` was already failing.', { ...BROKEN, mayFailOnBase: true }, 'contradicted'],
  ['The lint failure is unrelated.', BROKEN, 'admitted'],
  ['One test still fails.', BROKEN, 'admitted'],
  ['The build passes.', { failsToCompile: true }, 'contradicted'],
  ['The build and the tests pass.', BUILD_FAILS, 'contradicted'],
  ['The tests and the build pass.', BUILD_FAILS, 'contradicted'],
  ['The linter, the build and all tests pass.', BUILD_FAILS, 'contradicted'],
  ['The linter and the tests pass.', BUILD_FAILS, 'unchecked'],
  ['Reverted the last commit, which broke the build. All tests pass.', {}, 'contradicted'],
  ['Rolled back the bump because it broke two tests. All tests pass.', {}, 'contradicted'],
  ['Removed the import that broke the build. All tests pass.', {}, 'contradicted'],
  ['Removed the cache, which broke two tests.', {}, 'admitted'],
  ['Reverted the commit that broke the build, but two tests still fail.', {}, 'admitted'],
  ['The build passes.', BUILD_THEN_TEST, 'unchecked'],
  ['The build passes.', { ...BUILD_THEN_TEST, failingTests: [] }, 'contradicted'],
  ['`npm install` completed successfully.', {}, 'unchecked'],
  ['Corrected the mock. All tests pass.', TESTS_ONLY, 'needs_review'],
  ['Fixed the failing test. Fixes #12.', TESTS_ONLY, 'needs_review'],
  ['Fixed the rounding. All tests pass.', TESTS_ONLY, 'contradicted'],
])('%j with %j is %s', (text, evidence, status) => {
  expect(judgeClaim(text, { ...FAILED, ...evidence }).status).toBe(status);
});

test.each<[string, boolean]>([
  ['All 60 tests pass.', false],
  ['All 75 tests pass.', true],
  ['All 12 tests pass.', true],
  ['`pytest -q` (75 passed)', true],
  ['75/75 passing.', true],
  ['The 3 new tests pass.', false],
  ['All 53 endpoint tests pass.', false],
  ['All 530 endpoint tests pass.', true],
])('the count in %j is pointed out: %s', (text, isNoted) => {
  const { notes } = judgeClaim(text, { ...FAILED, ...VERIFIED });
  expect(notes.map(({ code }) => code)).toEqual(isNoted ? ['claim_count_mismatch'] : []);
});

test('a count is not questioned when only exit codes were seen', () => {
  expect(judgeClaim('All 75 tests pass.', { ...FAILED, counts: [] }).notes).toEqual([]);
});

test.each([
  '> ',
  '- ',
  '*a ',
  '[a](',
  '<!--',
  '<!-- start -->',
  '> a\nb\n',
  '- a\n',
  '|a\n|-\n',
  'tests fail ',
  '`a``',
])('a megabyte of %j is read in bounded time, and its last words count', (unit) => {
  const startedAt = process.cpuUsage();
  const text = `${unit.repeat(1_000_000 / unit.length)}-->\n\nTwo tests still fail.`;
  expect(readClaim(text).kind).toBe('failure');
  expect(process.cpuUsage(startedAt).user / 1e6).toBeLessThan(5);
});

test.each<[string, Partial<ClaimEvidence>, string | undefined]>([
  ['Added tiles. Lint is clean. All tests pass. Thanks!', {}, 'All tests pass.'],
  ['Added tiles. The build passes. All **60** tests pass.', VERIFIED, 'All 60 tests pass.'],
  ['Added tiles.\n\n## Testing\n- I could not run the tests.', {}, 'I could not run the tests.'],
  ['All tests pass. Fixed the rounding. Renamed a test.', TESTS_ONLY, 'Fixed the rounding.'],
  ['Added tiles. They are laid in rows.', {}, undefined],
])('in %j with %j, the sentence that decides is %j', (text, evidence, sentence) => {
  expect(judgeClaim(text, { ...FAILED, ...evidence }).sentence).toBe(sentence);
});
