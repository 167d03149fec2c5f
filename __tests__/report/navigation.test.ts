import { beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeWith } from '../support/programs.js';
import { sampleReceipt } from '../support/receipts.js';
import { openRun, texts, useBrowser, writeReport } from '../support/report.js';

// Among 17 ids, two start with the same digit. Even runs are verified; the first five are alpha's.
const RUNS = Array.from({ length: 17 }, (_, at) =>
  sampleReceipt({
    created_at: `2026-03-${10 + at}T12:00:00Z`,
    ...(at % 2 === 0 && { verdict: 'verified', reasons: [], review: null }),
    claim: { text: `Ticket-${at}.`, status: 'unchecked' },
    agent: { name: at < 5 ? 'alpha' : 'beta', model: null },
  }),
);

function listed(page: Page, count: number) {
  const status = count === RUNS.length ? '17 receipts' : `${count} of 17 receipts`;
  return page.getByText(status, { exact: true }).waitFor();
}

describeWith(['chromium'], 'finding runs on the page', () => {
  const open = useBrowser();
  let file: string;
  beforeAll(async () => {
    ({ file } = await writeReport(RUNS));
  });

  async function follow(link: string, target = file) {
    const { page } = await open(target);
    await page.goto(`${page.url()}#${link}`);
    return page;
  }

  test('Back leaves a linked run for the filtered list, and Forward returns', async () => {
    const { page } = await open(file);
    await page.getByLabel('Filter by agent').selectOption('alpha');
    await openRun(page, 'Ticket-3.');
    await page.getByRole('link', { name: 'Link to run' }).click();
    await listed(page, 1);
    await page.goBack();
    await listed(page, 5);
    await page.goForward();
    expect(await page.locator('blockquote').innerText()).toBe('Ticket-3.');
  });

  test('a link lands with its run at the top, and Back keeps the place and the focus', async () => {
    const { page } = await open(file);
    await openRun(page, 'Ticket-3.');
    const link = page.getByRole('link', { name: 'Link to run' });
    await link.focus();
    const place = await page.evaluate(() => scrollY);
    expect(place).toBeGreaterThan(0);
    await page.keyboard.press('Enter');
    await page.locator('.run > summary:focus').waitFor();
    expect((await page.locator('.run').boundingBox())!.y).toBeLessThan(60);
    await page.goBack();
    await page.locator('.permalink:focus').waitFor();
    expect(await page.evaluate(() => scrollY)).toBe(place);
    await page.reload();
    await page.locator('.run[open] :focus').waitFor();
    expect(await texts(page, 'blockquote')).toEqual(['Ticket-3.']);
  });

  test('a link to a receipt that was edited or is unreadable says so', async () => {
    const [edited, cut, ...others] = RUNS;
    const { file: damaged } = await writeReport(others.slice(0, 2), {
      [`${edited.id}.json`]: JSON.stringify({ ...edited, duration_ms: 1 }),
      [`${cut.id}.json`]: '{',
    });
    const page = await follow(edited.id, damaged);
    await page.getByText(`The receipt ${edited.id} was edited after it was sealed`).waitFor();
    expect(await texts(page, '.run[open] .badge')).toEqual(['Edited']);
    await page.goto(page.url().replace(edited.id, cut.id));
    await page.getByText(`The receipt ${cut.id} could not be read`).waitFor();
  });

  test("a search takes phrases, a row's sentence and the start of a hash, but not its middle", async () => {
    const { page } = await open(file);
    const [sentence] = await texts(page, '.what > span');
    const hash = RUNS[3].seal.slice(-64);
    const searches: [string, number][] = [
      ['"ticket-3."', 1],
      [sentence, 9],
      [`“${sentence.split(' ').reverse().join(' ')}”`, 0],
      [`"${sentence}"`, 9],
      [hash.slice(20, 40), 0],
      [hash.slice(0, 8), 1],
    ];
    for (const [search, count] of searches) {
      await page.getByRole('searchbox').fill(search);
      await listed(page, count);
    }
  });

  test('showing all runs takes the link out of the address', async () => {
    const page = await follow(RUNS[3].id);
    await page.getByRole('button', { name: 'Show all runs' }).click();
    await listed(page, 17);
    expect(new URL(page.url()).hash).toBe('');
  });

  test('filters are shown and applied after coming back from another page', async () => {
    const { page } = await open(file);
    await page.getByLabel('Filter by agent').selectOption('alpha');
    await page.getByRole('searchbox').fill('ticket-2');
    await page.getByRole('button', { name: 'Mar 12:' }).click();
    await page.goto('about:blank');
    await page.goBack();
    await listed(page, 1);
    expect(await page.getByRole('searchbox').inputValue()).toBe('ticket-2');
    expect(await texts(page, 'select option:checked')).toEqual(['alpha', 'Any claim']);
    await page.getByRole('button', { name: 'Mar 12:', pressed: true }).click();
    await page.getByRole('searchbox').clear();
    await listed(page, 5);
  });

  test('a shortened id opens its run', async () => {
    const page = await follow(RUNS[7].id.slice(0, 8).toUpperCase());
    expect(await page.locator('blockquote').innerText()).toBe('Ticket-7.');
  });

  test('an ambiguous id lists the runs that it may mean', async () => {
    const digits = RUNS.map(({ id }) => id[0]);
    const shared = digits.find((digit, at) => digits.indexOf(digit) !== at)!;
    const count = digits.filter((digit) => digit === shared).length;
    const page = await follow(shared);
    await listed(page, count);
    expect(await texts(page, '.link-notice')).toEqual([
      `${count} runs have an id that starts with ${shared}.`,
    ]);
  });

  test('an unknown id says so, also on the page of a single run', async () => {
    for (const target of [file, (await writeReport([RUNS[0]])).file]) {
      const page = await follow('nosuchid', target);
      const notice = await page.locator('.link-notice').innerText();
      expect(notice).toContain('No run on this page has the id nosuchid.');
    }
  });

  test('counts follow the filters', async () => {
    const { page } = await open(file);
    await page.getByLabel('Filter by agent').selectOption('alpha');
    await page.getByRole('button', { name: 'Failed 2' }).click();
    await listed(page, 2);
    expect(await texts(page, '.chips .key')).toEqual(['Verified 3', 'Failed 2']);
    expect(await texts(page, '.totals > div')).toContain('Runs 2 filtered from 17, 1 agent');
    await page.getByRole('searchbox').fill('ticket-1.');
    await listed(page, 1);
    expect(await texts(page, '.chips .key')).toEqual(['Verified 0', 'Failed 1']);
  });

  test.each(['verified', 'unchecked'])(
    "a search does not match the page's own word %s",
    async (word) => {
      const { page } = await open(file);
      await openRun(page, 'Ticket-2.');
      expect((await page.locator('.run[open]').innerText()).toLowerCase()).toContain(word);
      await page.getByRole('searchbox').fill(word);
      await listed(page, 0);
    },
  );
});
