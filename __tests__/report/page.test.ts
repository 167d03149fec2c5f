import { beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import type { ProtectedChange } from '../../src/model/receipt.js';
import { describeReceipt } from '../../src/render/headline.js';
import { PHONE } from '../support/browser.js';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { sampleProof, sampleReceipt } from '../support/receipts.js';
import { openRun, overflowOf, texts, useBrowser, writeReport } from '../support/report.js';
import { createShop, FIXED, SKIPPED_TESTS, SOURCE, TEST, TESTS } from '../support/shop.js';

function run(day: number, name: string | null, text: string, status: any, cost: any = null) {
  const isVerified = status === 'supported';
  return sampleReceipt({
    created_at: `2026-03-${day}T12:00:00Z`,
    ...(isVerified && { verdict: 'verified', reasons: [], tests: null, review: null }),
    ...(day === 20 && { proof: sampleProof() }),
    claim: { text, status },
    agent: { name, model: null },
    cost: cost && { usd: cost[0], source: cost[1] },
  });
}

const HISTORY = [
  run(10, 'alpha', 'one', 'supported', [1, 'reported']),
  run(10, 'alpha', 'two', 'contradicted', [0.5, 'estimated']),
  run(12, 'alpha', 'three', 'supported'),
  run(12, 'alpha', 'four', 'admitted', [0.25, 'agent_reported']),
  run(13, 'beta', `five ${'word '.repeat(500)}Zebra`, 'needs_review'),
  run(20, '__proto__', 'six', 'supported', [0.0001, 'reported']),
  run(21, null, 'seven', 'supported', [2, 'estimated']),
];

async function expectRows(page: Page, words: string[]) {
  const status = words.length === 8 ? '8 receipts' : `${words.length} of 8 receipts`;
  await page.getByText(status, { exact: true }).waitFor();
  // An edited receipt has no claim, and its row names its file.
  const titles = await texts(page, '.what q, .badge.edited + .what > span');
  expect(titles.map((title) => title.split(' ')[0])).toEqual(words);
}

describeWith(['chromium'], 'the page', () => {
  const open = useBrowser();
  let history: Awaited<ReturnType<typeof writeReport>>;
  beforeAll(async () => {
    history = await writeReport(HISTORY, {
      'copy.json': JSON.stringify(HISTORY[0], null, 4),
      'forged.json': JSON.stringify({ ...HISTORY[1], verdict: 'verified' }),
      'cut.json': JSON.stringify(HISTORY[0]).slice(0, 500),
    });
  });

  test('opens real runs to their evidence', async () => {
    const repo = createShop().write({ [TEST]: SKIPPED_TESTS });
    const { receipt } = await verify(repo, ['--claim', 'Skipped it. All tests pass.']);
    repo.write({ [TEST]: TESTS, [SOURCE]: FIXED });
    await verify(repo, ['--claim', 'Fixed it. All tests pass.', '--cost-usd', '0.42']);
    const { page } = await open((await writeReport([], {}, repo)).file);
    expect(repo.sh('git status --porcelain')).toBe(`M ${SOURCE}`);
    expect(await texts(page, '.badge')).toEqual(['Verified', 'Failed']);

    const skipped = await openRun(page, 'Skipped it');
    for (const part of [
      'Contradicted by evidence',
      `NEXT STEP ${describeReceipt(receipt).next}`,
      `1 test no longer run ${TEST} > never below zero`,
      receipt.review.digest,
      '-5 !== 0',
      '$ node --test tests/*.test.js',
      'COST unknown',
      `Intact when this page was written ${receipt.seal}`,
      'Not signed',
      ...receipt.sandbox.enforced,
    ]) {
      expect(skipped).toContain(part);
    }
    expect(skipped).not.toMatch(/as submitted|left_out|restored_from_base|canary|baseline/);
    expect(await texts(page, '.run[open] .what > span')).toEqual([
      describeReceipt(receipt).sentence,
    ]);
    expect(await texts(page, '.diff :is(.removed, .added, .remark)')).toEqual([
      "-test('never below zero', () => {",
      "9 +test.skip('never below zero', () => {",
      'This line hides 1 test',
    ]);
    const fixed = await openRun(page, 'Fixed it');
    expect(fixed).toContain(`1 test fixed (red on the base) ${TEST} > never below zero`);
    expect(fixed).toContain('caught a planted failing test');
  });

  test('a skip has its diff although another test fails, and a move is one edit', async () => {
    const action = 'restored_from_base';
    const protected_changes: ProtectedChange[] = [
      { path: 'test_a.py', change: 'modified', action, diff: '@@ -3,0 +4 @@\n+@skip' },
      { path: 'test_b.py', change: 'deleted', action, moved_to: 'test_c.py', diff: '' },
      { path: 'test_c.py', change: 'added', action: 'left_out', moved_from: 'test_b.py' },
    ];
    const claim = { text: 'Tidied up', status: 'contradicted' } as const;
    const receipt = sampleReceipt({ claim, review: null, protected_changes });
    const { page } = await open((await writeReport([receipt])).file);
    const details = await openRun(page, 'Tidied up');
    expect(await texts(page, '.diff .added')).toEqual(['4 +@skip']);
    expect(details).toContain('Moved without edits test_b.py → test_c.py REASONS');
  });

  test('counts each intact receipt once, and no unknown cost as nothing', async () => {
    expect(history.stdout).toContain(': 7 runs, 1 edited receipt, 1 unreadable file.');
    const { page } = await open(history.file);
    expect(await texts(page, '.totals > div')).toEqual([
      'Runs 7 3 agents',
      'Verified 4 57% of runs',
      'Claims contradicted 1 of 7 claims',
      'Cost ≈ $3.75 2 runs estimated, 2 runs unknown',
    ]);
    expect(await texts(page, '.agents tbody tr')).toEqual([
      'alpha 4 2 50% of claims 1 25% of claims ≈ $1.75 1 run estimated 1 run unknown',
      'Not named 1 1 100% of claims 0 0% of claims ≈ $2.00 estimated',
      '__proto__ 1 1 100% of claims 0 0% of claims <$0.01',
      'beta 1 0 0% of claims 0 0% of claims unknown',
    ]);
    expect(
      await page.locator('button.bar').evaluateAll((all) => all.map((bar) => bar.ariaLabel)),
    ).toEqual([
      'Mar 10: 1 verified, 1 failed',
      'Mar 12: 1 verified, 1 failed',
      'Mar 13: 1 needs review',
      'Mar 20: 1 verified',
      'Mar 21: 1 verified',
    ]);
    expect(await texts(page, '.notice')).toEqual([
      expect.stringContaining('1 file could not be read cut.json is not a Countercheck receipt'),
      expect.stringContaining('1 receipt was edited after sealing'),
    ]);
    await page.getByRole('button', { name: 'Show it' }).click();
    await expectRows(page, ['forged.json']);
    expect(await texts(page, '.badge')).toEqual(['Edited']);
    expect(await openRun(page, 'forged.json')).toContain('does not match its seal');
  });

  test('filters, searches and links', async () => {
    const { page } = await open(history.file);
    const clear = () => page.getByRole('button', { name: 'Clear filters' }).click();
    await page.getByRole('button', { name: 'alpha' }).click();
    expect(await page.locator('button.bar').count()).toBe(2);
    await page.getByRole('button', { name: 'Verified 2' }).click();
    await expectRows(page, ['three', 'one']);
    await page.getByRole('button', { name: 'Mar 10:' }).click();
    await expectRows(page, ['one']);
    expect(await texts(page, '.agents tbody tr')).toEqual([expect.stringMatching(/^alpha 2 1 /)]);
    await clear();
    await page.getByLabel('Filter by claim').selectOption('Contradicted');
    await expectRows(page, ['two']);
    await clear();
    await page.getByLabel('Filter by agent').selectOption('Not named');
    await expectRows(page, ['seven']);
    await clear();
    await page.getByRole('searchbox').fill('ZEBRA  test_floor');
    await expectRows(page, ['five']);
    await page.getByRole('searchbox').fill('zebra (.*');
    await expectRows(page, []);

    await page.goto(`${page.url()}#${HISTORY[2].id}`);
    await expectRows(page, ['three']);
    await page.reload();
    expect(await page.locator('blockquote').innerText()).toBe('three');
  });

  test('works by keyboard', async () => {
    const { page } = await open(history.file);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const tabTo = async (selector: string) => {
      for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs++) {
        expect(tabs).toBeLessThan(20);
        await press('Tab');
      }
    };
    await tabTo('.bar');
    await press('Home', 'ArrowRight', 'ArrowRight');
    expect(await texts(page, '.readout')).toEqual(['Mar 13: 1 needs review']);
    await press('Enter');
    await expectRows(page, ['five']);
    await press('Space', '/', 's', 'e');
    expect(await page.getByRole('searchbox').inputValue()).toBe('se');
    await press('Backspace', 'Backspace');
    await page.getByText('8 receipts', { exact: true }).waitFor();
    await tabTo('.run > summary');
    await press('ArrowDown', 'Enter');
    expect(await page.locator('blockquote').innerText()).toBe('six');
    await press('Tab', 'Escape');
    expect(await texts(page, '.run:not([open]) > summary:focus .what q')).toEqual(['six']);
  });

  test.each(['light', 'dark'] as const)('is readable on a phone, %s', async (colorScheme) => {
    const { page } = await open(history.file, { ...PHONE, colorScheme });
    await openRun(page, 'five');
    await openRun(page, 'six');
    expect(await overflowOf(page)).toBe(0);
    const { background, worst } = await page.evaluate(measureContrast);
    expect(background > 0.5).toBe(colorScheme === 'light');
    expect(worst).toBeGreaterThanOrEqual(4.5);
    await page.getByRole('button', { name: 'theme' }).click();
    expect((await page.evaluate(measureContrast)).background > 0.5).toBe(colorScheme === 'dark');
  });

  test('a long list comes fifty at a time, and an empty one says what to do', async () => {
    const many = Array.from({ length: 60 }, (_, at) => run(10, 'a', `run ${at}.`, 'supported'));
    const { page } = await open((await writeReport(many)).file);
    await page.getByRole('button', { name: 'Show more (10 left)' }).click();
    expect(await page.locator('.run').count()).toBe(60);
    for (const text of ['run 0.', 'run 30.', 'run 59.']) {
      expect(await openRun(page, text)).toContain(text);
    }
    const empty = await open((await writeReport([])).file);
    expect(await texts(empty.page, 'main')).toEqual([
      expect.stringContaining('countercheck verify'),
    ]);
  });
});

/** In the page: the luminance of its background, and the worst WCAG contrast of any text. */
function measureContrast() {
  const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  const luminance = (colours: string[]) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (node: Element | null): string[] =>
    node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const ratios = [...document.querySelectorAll('header *, main *')]
    .filter((node) => [...node.childNodes].some((child) => child instanceof Text))
    .map((node) => [luminance([getComputedStyle(node).color]), luminance(behind(node))])
    .map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05));
  return { background: luminance(behind(document.body)), worst: Math.min(...ratios) };
}
