import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchBrowser, openPage } from './browser.js';
import { cli } from './cli.js';
import type { Files } from './folders.js';
import { createShop } from './shop.js';

/** Writes the page of these receipts, and of any other files in their folder. */
export async function writeReport(receipts: any[], others: Files = {}, repo = createShop()) {
  const files = receipts.map((receipt) => [`${receipt.id}.json`, JSON.stringify(receipt)]);
  for (const [name, content] of [...files, ...Object.entries(others)]) {
    repo.write({ [`.countercheck/receipts/${name}`]: content });
  }
  const run = await cli(repo, ['report']);
  expect(run).toMatchObject({ status: 0, stderr: '' });
  return { file: `${repo.root}/.countercheck/receipts/report.html`, stdout: run.stdout };
}

/** One browser for the tests of a block. An error, dialog or request in a page fails its test. */
export function useBrowser() {
  let browser: Browser;
  const opened: Awaited<ReturnType<typeof openPage>>[] = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    const pages = opened.splice(0);
    for (const { page } of pages) await page.close();
    expect(pages.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(() => browser.close());
  return async (file: string, options?: BrowserContextOptions) => {
    opened.push(await openPage(browser, file, options));
    return opened.at(-1)!;
  };
}

/** The text of each match as a reader sees it, on one line. */
export async function texts(page: Page, selector: string) {
  const all = await page.locator(selector).allInnerTexts();
  return all.map((text) => text.replace(/\s+/g, ' ').trim());
}

/** Opens the run whose row holds `text`, with all its folds, and gives what it then says. */
export async function openRun(page: Page, text: string) {
  const run = page.locator('.run', { has: page.locator(':scope > summary', { hasText: text }) });
  if ((await run.getAttribute('open')) === null) await run.locator(':scope > summary').click();
  await run.locator('.findings').waitFor();
  await run.evaluate((node) =>
    node.querySelectorAll('details').forEach((fold) => (fold.open = true)),
  );
  await run.locator('.fold > summary:only-child').first().waitFor({ state: 'detached' });
  return (await run.locator('.body').innerText()).replace(/\s+/g, ' ');
}

export function overflowOf(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth - screen.width);
}
