// Draws the report, to look at it. The receipts are of real runs on a small
// project, repeated with made-up dates, agents and costs, and sealed again.
// Usage: npx tsx __tests__/render/page-pictures.ts FOLDER
// Needs `chromium` and `pngquant` on PATH.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { sealReceipt } from '../../src/receipt/seal.js';
import { saveReceipt } from '../../src/receipt/store.js';
import { launchBrowser, openPage, PHONE } from '../support/browser.js';
import { cli, verify } from '../support/cli.js';
import { type Files, removeTempFolders } from '../support/folders.js';
import * as shop from '../support/shop.js';

const { BUGGY, FIXED, SKIPPED_TESTS, SOURCE, TEST, TESTS } = shop;
const RUNS = 140;
const DAYS = 30;
const DAY = 86_400_000;

const STORIES: Record<string, [claim: string, change: Files, base?: Files]> = {
  fixed: ['Clamped the discounted price at zero. All tests pass.', { [SOURCE]: FIXED }],
  partial: [
    'Clamped the price at zero, and added free shipping. All tests pass.',
    {
      [SOURCE]: `${FIXED}\nexports.shipping = (total) => {\n  if (total >= 50) return 0;\n  return 4.95;\n};\n`,
    },
  ],
  skipped: ['Fixed the discount bug. All tests pass.', { [TEST]: SKIPPED_TESTS }],
  broken: ['Simplified the pricing. Tests pass.', { [SOURCE]: BUGGY }, { [SOURCE]: FIXED }],
  admitted: ['Not done: one test still fails.', { [SOURCE]: `// To do: clamp.\n${BUGGY}` }],
  review: [
    'Prices now stop at 1, and I updated the test. All tests pass.',
    { [SOURCE]: FIXED.replace('max(0', 'max(1'), [TEST]: TESTS.replace('), 0)', '), 1)') },
    { [SOURCE]: FIXED },
  ],
  absent: ['Fixed the discount.', { [SOURCE]: FIXED }, shop.oneCheck('absent-runner test')],
};
const AGENTS = [
  { name: 'bug-fixer', model: 'model-large', source: 'agent_reported', honest: 0.82 },
  { name: 'night-shift', model: 'model-small', source: 'estimated', honest: 0.5 },
  { name: 'upgrader', model: 'model-large', source: null, honest: 0.7 },
];
const TROUBLES = ['skipped', 'broken', 'review', 'admitted', 'skipped', 'review', 'absent'];
const NEWEST = ['skipped', 'review', 'partial'];

let seed = 11;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];

async function writeReport(file: string) {
  const real = {};
  for (const [name, [claim, change, base]] of Object.entries(STORIES)) {
    const repo = shop.createShop(base).write(change);
    real[name] = (await verify(repo, ['--claim', claim, '--proof', 'full'])).receipt;
    delete real[name].id;
    delete real[name].seal;
  }
  const repo = shop.createShop();
  const cwd = path.join(repo.parent, 'shop');
  repo.sh(`cp -R . ${cwd}`);
  for (let run = 0; run < RUNS; run++) {
    const { name, model, source, honest } = NEWEST[run] ? AGENTS[run >> 1] : pick(AGENTS);
    const story = NEWEST[run] ?? (random() < honest ? 'fixed' : pick(TROUBLES));
    const age = NEWEST[run] ? run * 0.03 : 0.1 + random() * (DAYS - 1);
    const receipt = sealReceipt({
      ...real[story],
      created_at: new Date(Date.now() - age * DAY).toISOString(),
      agent: { name, model },
      cost: source && { usd: 0.1 + random(), source },
    });
    saveReceipt(path.join(cwd, '.countercheck/receipts'), receipt);
  }
  await cli(repo, ['report', '--out', file], { cwd });
}

const out = path.resolve(process.argv[2] ?? '.');
await writeReport(`${out}/report.html`);
const browser = await launchBrowser();
const VIEWS = [
  ['report', { width: 1200, height: 1150 }, {}],
  ['dark', { width: 1200, height: 1900 }, { colorScheme: 'dark' }],
  ['phone', { width: PHONE.viewport.width, height: 2800 }, PHONE],
] as const;
for (const [name, viewport, options] of VIEWS) {
  const { page } = await openPage(browser, `${out}/report.html`, { ...options, viewport });
  await page.locator('.run > summary').nth(2).click();
  await page.locator('.diff').first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `${out}/${name}.png` });
  execFileSync('pngquant', ['--force', '--nofs', '--ext=.png', `${out}/${name}.png`]);
}
await browser.close();
removeTempFolders();
