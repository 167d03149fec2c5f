import { beforeAll, expect, test } from '@jest/globals';
import type { Proof } from '../../src/model/proof.js';
import { PHONE } from '../support/browser.js';
import { describeWith } from '../support/programs.js';
import { sampleProof, sampleReceipt } from '../support/receipts.js';
import { openRun, texts, useBrowser, writeReport } from '../support/report.js';

function verified(day: number, text: string, proof?: Proof, fields = {}) {
  return sampleReceipt({
    created_at: `2026-03-${day}T12:00:00Z`,
    verdict: 'verified',
    reasons: [],
    tests: null,
    review: null,
    claim: { text, status: 'supported' },
    ...(proof && { proof }),
    ...fields,
  });
}

const SWITCHED_OFF = sampleProof({
  status: 'not_measured',
  counts: { red_to_green: 0, did_not_load: 0, pass_on_base: 0 },
  lines: { changed: 0, run: 0 },
  mutants: { tried: 0, caught: 0, untried: 0 },
  gaps: [],
  not_measured: [{ path: null, reason: 'proof is switched off' }],
  files: [],
});
const MANY_GAPS = sampleProof({ status: 'unproven', gaps: Array(500).fill(sampleProof().gaps[0]) });

const WIDE = 'a_long_name_of_a_rate * another_long_name_of_a_factor';
const STEPS = Array.from({ length: 40 }, (_, at) => `  step(${at});`);
const LONG_CLAIM = `${'Books cost more now. '.repeat(30)}All tests pass.`;
const DIFF = [
  '@@ -1,7 +1,49 @@',
  ...['function long() {', ...STEPS, '}'].map((text) => `+${text}`),
  ...['', 'function price(kind) {', '  switch (kind) {', "    case 'book':"].map((it) => ` ${it}`),
  ...['-      return 5;', `+      return ${WIDE};`, '   }', ' }'],
].join('\n');
const path = 'price.js';
const message = 'in price(): no test notices if this edit is undone';
const WITH_DIFF = verified(
  10,
  '',
  sampleProof({
    gaps: [{ code: 'edit_not_noticed', path, line: 47, message }],
    files: [{ path, lines: [{ line: 47, state: 'held', text: '' }] }],
  }),
  {
    claim: { text: LONG_CLAIM, status: 'supported', sentence: 'All tests pass.' },
    source_diffs: [
      {
        path,
        diff: DIFF,
        functions: [
          { name: 'long', line: 1, end_line: 42 },
          { name: 'price', line: 44, end_line: 49 },
        ],
      },
    ],
  },
);

describeWith(['chromium'], 'proof on the page', () => {
  const open = useBrowser();
  let file: string;
  beforeAll(async () => {
    ({ file } = await writeReport([
      verified(14, 'Added tiles', sampleProof()),
      verified(13, 'Added a stub', MANY_GAPS),
      verified(12, 'Switched off', SWITCHED_OFF),
      verified(11, 'An old receipt'),
      WITH_DIFF,
    ]));
  });

  test('a row shows the status', async () => {
    const { page } = await open(file);
    const statuses = await texts(page, '.changes');
    expect(statuses).toEqual([
      'Partly proven',
      'Unproven',
      'Proof not measured',
      '',
      'Partly proven',
    ]);
  });

  test('a run shows its evidence, its gaps and what was not measured', async () => {
    const { page } = await open(file);
    const details = await openRun(page, 'Added tiles');
    expect(details).toContain('PROOF: PARTIAL');
    expect(details).toMatch(/Fail an assertion without the change rounds up Do/);
    expect(details).toMatch(/Do not load without the change lays tiles/);
    expect(details).toContain('Tests run 3 of 4 measured lines and catch 1 of 2 planted bugs');
    expect(details).toContain('Left open in src/floor.rb: Ruby is not parsed');
  });

  test('an older receipt, which has no diff, has each state and gap on its line', async () => {
    const { page } = await open(file);
    await openRun(page, 'Added tiles');
    expect(await texts(page, '.excerpt > *')).toEqual([
      'From line 1',
      'held 1 +step(0);',
      'gap 2 +step(1);',
      'No test notices / becoming *',
      'run 3 +step(2);',
      'not run 4 +step(3);',
      'No test runs this line',
      'unknown 5 +step(4);',
    ]);
  });

  test('a linked run shows its gap at once, under its function, and code scrolls on a phone', async () => {
    for (const options of [{}, PHONE]) {
      const { page } = await open(file, options);
      await page.goto(`${page.url()}#${WITH_DIFF.id}`);
      await page.locator('.run > summary:focus').waitFor();
      expect(await texts(page, '.excerpt h4')).toEqual(['price()']);
      expect((await texts(page, '.excerpt > *')).slice(1, 7)).toEqual([
        '44 function price(kind) {',
        '45 switch (kind) {',
        "46 case 'book':",
        '- return 5;',
        `gap 47 + return ${WIDE};`,
        'No test notices if this edit is undone',
      ]);
      const { width, height } = page.viewportSize()!;
      const gap = (await page.locator('.remark span').boundingBox())!;
      expect(gap.y + gap.height).toBeLessThan(height);
      expect(gap.x + gap.width).toBeLessThan(width);
      const scrolls = await page.locator('.diff').evaluate((it) => it.scrollWidth > it.clientWidth);
      expect(scrolls).toBe(options === PHONE);
      await page.getByRole('button', { name: 'Show 42 more lines' }).click();
      expect(await texts(page, '.excerpt h4')).toEqual(['price()', 'long()']);
      expect(await page.getByText('step(39);').count()).toBe(1);
    }
  });

  test('a long claim shows the sentence that decided, and the whole on request', async () => {
    const { page } = await open(file);
    expect(await openRun(page, '… All tests pass.')).toContain(`The whole claim ${LONG_CLAIM}`);
    expect(await texts(page, 'blockquote mark')).toEqual(['All tests pass.']);
    expect(await texts(page, 'blockquote')).toEqual(['Books cost more now. … All tests pass.']);
  });

  test('a proof that was not measured says why, and an old receipt has none', async () => {
    const { page } = await open(file);
    expect(await openRun(page, 'Switched off')).toContain('NOT MEASURED Proof is switched off');
    expect(await openRun(page, 'An old receipt')).not.toContain('PROOF');
  });

  test('a long list of gaps is cut, and says so', async () => {
    const { page } = await open(file);
    await openRun(page, 'Added a stub');
    await page.getByRole('button', { name: 'Show all' }).click();
    expect(await openRun(page, 'Added a stub')).toContain('… and 100 more');
  });
});
