import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { marked } from 'marked';
import { type CheckResult, type Receipt, RECEIPT_SCHEMA } from '../../src/model/receipt.js';
import { code, prose } from '../../src/render/markdown/text.js';
import { MARKDOWN_LIMIT, renderMarkdown } from '../../src/render/markdown/comment.js';
import { proofWith } from './receipts.js';

const LINKS = { receiptUrl: 'https://example.com/receipt', runUrl: 'https://example.com/run' };

const PASSED: CheckResult = {
  kind: 'command',
  name: 'unit tests',
  stage: 'locked',
  command: 'npm test',
  passed: true,
  exit_code: 0,
  timed_out: false,
  attempts: 1,
  cached: false,
  runners: [],
  duration_ms: 65,
  output_tail: 'ok',
  output_sha256: '',
  network: false,
  writes: [],
};

const VERIFIED: Receipt = {
  schema: RECEIPT_SCHEMA,
  id: '9073a384e88f9d37',
  seal: '',
  countercheck_version: '0.1.0',
  created_at: '',
  duration_ms: 100,
  verdict: 'verified',
  reasons: [],
  notes: [],
  claim: { text: 'All tests pass.', status: 'supported' },
  agent: { name: null, model: null },
  cost: null,
  repo: {
    base_ref: 'main',
    base: 'b'.repeat(40),
    merge_base: 'b'.repeat(40),
    head: 'c'.repeat(40),
    pull_request_head: 'a'.repeat(40),
    dirty: false,
    tree: '',
    changed_files: 1,
  },
  check_file: { path: '.countercheck/checks.toml', locked: true, sha256: '' },
  sandbox: { backend: 'seatbelt', enforced: [], not_enforced: [], unavailable: null },
  dependencies: { source: 'none', folders: [], changed_files: [] },
  setup: [],
  skipped_checks: [],
  canaries: [],
  protected_changes: [],
  checks: [PASSED],
  tests: null,
  review: null,
  hints: [],
};

/** A failed receipt with `text` wherever a change can put text, `count` times over. */
function failed(text: string, count = 1): Receipt {
  const many = <T>(item: T) => Array.from({ length: count }, () => item);
  return {
    ...VERIFIED,
    verdict: 'failed',
    reasons: many({
      code: 'check_failed',
      message: text,
      who: 'maintainer' as const,
      next: text,
      tests: [text],
      details: [text.slice(-60).replace(/[\r\n]/g, ' '), 'x'],
    }),
    notes: [...many({ code: 'note', message: text }), { code: 'gate_edited', message: text }],
    skipped_checks: many(text),
    sandbox: { ...VERIFIED.sandbox, backend: 'none', unavailable: text },
    tests: {
      ...{ runners: [], total: 2, passed: 1, failed: 1, skipped: 0, failures: [] },
      ...{ fixed: many(text), broken: many(text), still_failing: [], not_run: [], added: [] },
      counts: { fixed: count, broken: count, still_failing: 0, not_run: 0, added: 0 },
    },
    hints: many({ code: 'hint', path: text, line: 1, message: text }),
    claim: { text, status: 'contradicted' },
    agent: { name: text, model: text },
    cost: { usd: 1, source: text },
    protected_changes: many({ path: text, change: 'modified', action: 'restored_from_base' }),
    checks: (['command', 'forbid'] as const).flatMap((kind) =>
      many({
        ...{ ...PASSED, kind, passed: false, exit_code: 1 },
        ...{ name: text, command: text, output_tail: `${text}!` },
      }),
    ),
    review: {
      digest: 'd'.repeat(32),
      accepted: false,
      accepted_by: null,
      edits: many({ path: text, change: 'modified', diff: `+x\n${text}` }),
      failing_checks: many(text),
      failing_tests: [],
      not_run: [],
    },
  };
}

const outsideCode = (markdown: string) =>
  marked.parse(markdown, { async: false }).replace(/<code[^>]*>[^<]*<\/code>/g, '');
const unfolded = (markdown: string) => markdown.replace(/<details>[^]*?<\/details>/g, '');
const tags = (html: string) => html.match(/<[^>]*>/g);

test('a verified change takes a few lines, with its commit and receipt', () => {
  const markdown = renderMarkdown(VERIFIED, LINKS);
  expect(unfolded(markdown).split('\n').filter(Boolean)).toHaveLength(4);
  expect(markdown).toMatch(/^### ✅ Countercheck: verified\n/);
  expect(markdown).toContain('Commit `aaaaaaa` against `bbbbbbb`');
  expect(markdown).toContain('[receipt `9073a384e88f9d37`](https://example.com/receipt)');
});

test('a failure says what to do next, above the folded output and edits', () => {
  const markdown = renderMarkdown(failed('x'), LINKS);
  expect(markdown).toMatch(
    /: failed[^]*CONTRADICTED[^]*\*\*Next:[^]*\n\/countercheck accept d{32}\n[^]*Failing output[^]*```diff[^]*1 test broken[^]*1 test fixed/,
  );
});

test('an intended change of behaviour is not called a failure', () => {
  const receipt: Receipt = { ...failed('x'), claim: { text: 'x', status: 'needs_review' } };
  expect(renderMarkdown(receipt, LINKS)).toMatch(/^### 👀 Countercheck: needs review\n/);
});

test('a missing sandbox and a missing upload are said', () => {
  const receipt: Receipt = { ...VERIFIED, sandbox: { ...VERIFIED.sandbox, backend: 'none' } };
  expect(renderMarkdown(receipt, { ...LINKS, receiptUrl: null })).toMatch(
    /no sandbox.*not uploaded/,
  );
});

test('a first check file is told to get merged, and is not passed off as locked', () => {
  const check_file = { ...VERIFIED.check_file, locked: false };
  const markdown = renderMarkdown({ ...VERIFIED, verdict: 'unverified', check_file }, LINKS);
  expect(markdown).toMatch(/Next:.*merge it[^]*the change's own check file/);
});

test('an adoption is told what follows the merge', () => {
  const check_file = { ...VERIFIED.check_file, locked: false };
  const receipt: Receipt = { ...VERIFIED, verdict: 'unverified', check_file };
  expect(renderMarkdown(receipt, { ...LINKS, isAdoption: true })).toMatch(
    /unverified \(first set-up\)[^]*this step passes.*After the merge/,
  );
});

test('the offer says who may accept, and is not made without a pull request', () => {
  const offer = (context: object) => renderMarkdown(failed('x'), { ...LINKS, ...context });
  expect(offer({})).toMatch(/write access.*re-run[^]*Sole maintainer.*accept-from-author: true/);
  expect(offer({ acceptFromAuthor: true })).toContain('author may post it');
  expect(offer({ acceptNotes: ['the comment was edited'] })).toContain('The comment was edited');
  expect(offer({ canAccept: false })).not.toContain('/countercheck accept');
});

test('accepted edits name who accepted, and leave the old objections out', () => {
  const markdown = renderMarkdown(
    {
      ...VERIFIED,
      checks: [
        { ...PASSED, passed: false },
        { ...PASSED, stage: 'submitted' },
      ],
      review: { ...failed('x').review!, accepted: true, accepted_by: 'maintainer' },
    },
    LINKS,
  );
  expect(markdown).toMatch(/Edits accepted by `maintainer`[^]*passed with the change's own tests/);
  expect(markdown).not.toMatch(/fail|countercheck accept/i);
});

test('slight notes and long details are folded; an edited gate and short details are not', () => {
  const notes = [
    { code: 'no_setup', message: 'slight' },
    { code: 'gate_edited', message: 'gate', details: ['short'] },
    { code: 'flaky', message: 'flaky', details: Array(20).fill('long') },
  ];
  const markdown = renderMarkdown({ ...VERIFIED, notes }, LINKS);
  const open = unfolded(markdown);
  expect(open).toContain('- gate\n\n```text\nshort\n```');
  expect(open).not.toMatch(/slight|long/);
  expect(markdown).toMatch(/20 lines[^]*long[^]*1 note[^]*slight/);
});

test('a failed set-up, skipped checks and the source of dependencies are shown', () => {
  const receipt: Receipt = {
    ...VERIFIED,
    verdict: 'failed',
    reasons: [
      { code: 'setup_failed', message: 'the set-up failed', who: 'author', next: 'fix the set-up' },
    ],
    setup: [{ ...PASSED, name: 'install', passed: false, exit_code: 1 }],
    skipped_checks: ['docs'],
    dependencies: { source: 'setup', folders: [], changed_files: [] },
  };
  expect(renderMarkdown(receipt, LINKS)).toMatch(
    /Next:.*set-up[^]*`install`.*during set-up[^]*Skipped.*`docs`[^]*dependencies from/,
  );
});

test('rules and read-backs are named as such, with their evidence and no exit code', () => {
  const inspection = { ...PASSED, stage: 'submitted', exit_code: null, output_tail: '' } as const;
  const markdown = renderMarkdown(
    {
      ...VERIFIED,
      verdict: 'failed',
      checks: [
        PASSED,
        { ...inspection, kind: 'forbid', name: 'no logs', command: 'log', passed: false },
        { ...inspection, kind: 'coverage', name: 'routes' },
        { ...inspection, kind: 'readback', name: 'row' },
        { ...inspection, kind: 'readback', name: 'page' },
      ],
      reasons: [{ code: 'found', message: 'found', details: ['a.js:2: log("@team <b>```")'] }],
    },
    LINKS,
  );
  expect(markdown).toContain(
    [
      '- ❌ Forbid rule `no logs` **did not pass**',
      '- ✅ `unit tests` passed on the change',
      '- ✅ Coverage rule `routes` passed',
      '- ✅ Read-backs `row`, `page` passed',
    ].join('\n'),
  );
  expect(markdown).toContain('````text\na.js:2: log("@team <b>```")\n````');
  expect(markdown).toContain('Pattern: `log`');
  expect(markdown).not.toMatch(/exit|output|printed|Command/i);
});

test('a missed golden file is not blamed on the output, and its differences are shown once', () => {
  const stages = ['locked', 'submitted'] as const;
  const markdown = renderMarkdown(
    {
      ...VERIFIED,
      verdict: 'failed',
      checks: stages.map((stage) => ({ ...PASSED, stage, passed: false })),
      reasons: stages.map((message) => ({ code: 'differs', message, details: ['line 2 differs'] })),
    },
    LINKS,
  );
  expect(markdown).toMatch(/details as above[^]*missed its expected result/);
  expect(markdown.split('line 2 differs')).toHaveLength(2);
  expect(markdown).not.toMatch(/exit 0|failing output/i);
});

test('deleting the check file is not offered for acceptance', () => {
  const edits = [{ path: VERIFIED.check_file.path, change: 'deleted', diff: '' } as const];
  const review = { ...failed('x').review!, edits };
  const markdown = renderMarkdown({ ...VERIFIED, verdict: 'unverified', review }, LINKS);
  expect(markdown).toContain('put `.countercheck/checks.toml` back');
  expect(markdown).not.toContain('/countercheck accept');
});

test('sentences stay readable', () => {
  expect(prose('gave accuracy = 0.5, below 0.9')).toBe('gave accuracy = 0.5, below 0.9');
  expect(prose('check "unit tests" failed (exit 1): see tests/a_b.py, or run `npm test`.')).toBe(
    'check "unit tests" failed (exit 1): see `tests/a_b.py`, or run `npm test`.',
  );
  expect(marked.parseInline(code('`a` <b>'))).toBe('<code>`a` &lt;b&gt;</code>');
});

test.each(['"adds 1, 2 and $3"', 'test_sum[1, 2]'])('%s is not split at its comma', (name) => {
  expect(prose(`skips ${name}, which fails`)).toMatch(/^skips "?`[^`]*1, 2[^`]*`"?, which fails$/);
});

test('no text adds markup, a link, a mention or a reference', () => {
  const pieces = fc.constantFrom(
    ...['`', '``', '```', '`'.repeat(300), '~~~', '\n', '\r', '\n\n', ' ', '    ', '\\', '"', '('],
    ...[
      ')',
      '.',
      '1.',
      '- ',
      '> ',
      '# ',
      '---',
      '|',
      '**',
      '_',
      '$',
      '=',
      '1.5',
      '[',
      ']',
      'word',
      '\u202e',
      '\x1b[31m',
    ],
    ...['</details>', '</code>', '<!--', '<img src=x>', '[a](b)', '![a](b)', '&#64;', ':tada:'],
    ...['@team', '#12', 'GH-12', 'https://example.org', 'www.example.org', 'a@example.org'],
  );
  const context = (text: string) => ({ ...LINKS, label: text, acceptNotes: [text] });
  const withProof = (text: string): Receipt => ({
    ...VERIFIED,
    proof: proofWith({
      gaps: [text, null].map((path) => ({ code: 'line_not_run', path, line: 1, message: text })),
      not_measured: [{ path: null, reason: text }],
    }),
  });
  const render = (text: string) => {
    const receipt = { ...failed(text), claim: failed(text.slice(-40)).claim };
    const both = [receipt, withProof(text)].map((each) => renderMarkdown(each, context(text)));
    return outsideCode(both.join('\n\n'));
  };
  const expected = tags(render('x'));
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
      const html = render(`${parts.join('')}x`);
      expect(tags(html)).toEqual(expected);
      expect(html).not.toMatch(/@|#12|GH-12|example\.org|:tada:|\$|\u202e/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(['long line ', '` ', '<', '😀'])(
  'a huge receipt of %j fits, with its ending',
  (piece) => {
    const markdown = renderMarkdown(failed(piece.repeat(5000), 40), LINKS);
    expect(markdown.length).toBeLessThanOrEqual(MARKDOWN_LIMIT);
    expect(Buffer.from(markdown).toString()).toBe(markdown);
    expect(outsideCode(markdown)).toMatch(
      /Next:[^]*did not fit[^]*href="https:\/\/example.com\/receipt"/,
    );
  },
);
