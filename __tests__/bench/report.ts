// Builds the page from 5,000 receipts with the bundled CLI, then times it in Chromium.
// Usage: npx tsx __tests__/bench/report.ts [CHECKS]
// A receipt has CHECKS runs of a check (default 3), each with a full 8 KB of output that differs
// from all others, and a claim of 1 KB; one in four has a diff of 4 KB. 12 fill a receipt's room.
// The other three have a proof of 100 changed lines with 10 gaps.
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { sealReceipt, serializeReceipt } from '../../src/receipt/seal.js';
import { launchBrowser, openPage } from '../support/browser.js';
import { CLI, start, userEnv } from '../support/cli.js';
import { removeTempFolders } from '../support/folders.js';
import { sampleProof, sampleReceipt } from '../support/receipts.js';
import { createShop } from '../support/shop.js';

const RECEIPTS = 5000;
const CHECKS = Number(process.argv[2] ?? 3);
const WORDS =
  `adds rejects keeps parses rounds sends empty expired partial order cart price tax coupon
refund invoice user session token address when without after twice limit currency`.split(/\s/);

let seed = 1;
const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
const words = (count: number) => Array.from({ length: count }, () => WORDS[below(WORDS.length)]);
const testId = () => `tests/test_${words(1)}.py::test_${words(4).join('_')}`;

function lines(length: number, line: () => string) {
  let text = '';
  while (text.length < length) text += `${line()}\n`;
  return text;
}

const sample: any = sampleReceipt();
delete sample.id;
delete sample.seal;

function someProof() {
  const changed = Array.from({ length: 100 }, (_, at) => ({
    line: at + 1,
    state: at % 10 ? ('held' as const) : ('not_run' as const),
    text: `    ${words(1)} = ${words(3).join('.')}(${below(900)})`,
  }));
  const path = `src/${words(1)}.py`;
  const gaps = changed
    .filter(({ state }) => state === 'not_run')
    .map(({ line }) => ({ code: 'line_not_run' as const, path, line, message: 'no test runs it' }));
  return sampleProof({ gaps, files: [{ path, lines: changed }] });
}

function receiptNumber(run: number) {
  const isFailed = run % 4 === 0;
  const diff = lines(4096, () => `${'+- '[below(3)]}    assert ${words(3).join('.')} == ${run}`);
  const added = Array.from({ length: 5 }, testId);
  return sealReceipt({
    ...sample,
    created_at: new Date(Date.UTC(2026, 0, 1) + run * 3_000_000).toISOString(),
    verdict: isFailed ? 'failed' : 'verified',
    reasons: isFailed ? sample.reasons : [],
    claim: {
      text: `Ticket T${run}: ${words(150).join(' ')}`,
      status: isFailed ? 'contradicted' : 'supported',
    },
    agent: { name: `agent-${below(5)}`, model: `model-${below(3)}` },
    checks: Array.from({ length: CHECKS }, (_, at) => ({
      ...sample.checks[at % 3],
      output_tail: lines(8192, () => `${testId()} PASSED (${below(900)} ms)`),
    })),
    tests: { ...sample.tests, added, counts: { ...sample.tests.counts, added: added.length } },
    ...(!isFailed && { proof: someProof() }),
    review: isFailed ? { ...sample.review, edits: [{ ...sample.review.edits[0], diff }] } : null,
  });
}

async function time(what: string, action: () => Promise<unknown>) {
  const started = performance.now();
  await action();
  console.log(`${what}: ${Math.round(performance.now() - started)} ms`);
}

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(0)} MB`;
const repo = createShop();
const folder = `${repo.root}/.countercheck/receipts`;
mkdirSync(folder);
let bytes = 0;
for (let run = 0; run < RECEIPTS; run++) {
  const receipt = receiptNumber(run);
  const json = serializeReceipt(receipt);
  writeFileSync(`${folder}/${receipt.id}.json`, json);
  bytes += json.length;
}

const peak = `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
await time(`build from ${megabytes(bytes)} of receipts`, async () => {
  const argv = [process.execPath, '--import', `data:text/javascript,${peak}`, CLI, 'report'];
  const { stdout, stderr } = await start(argv, { cwd: repo.root, env: userEnv(repo) }).done;
  console.log(`${stdout}peak memory: ${megabytes(Number(stderr) * 1024)}`);
});
console.log(`page: ${megabytes(statSync(`${folder}/report.html`).size)}`);

const browser = await launchBrowser();
const { page } = await openPage(browser, `${folder}/report.html`);
const counted = (count: number) => page.getByText(`${count.toLocaleString('en-US')} of 5,000`);
await time('load', () => page.reload().then(() => page.locator('.run').first().waitFor()));
await time('open a run', async () => {
  await page.locator('.run > summary').first().click();
  await page.locator('blockquote').waitFor();
});
for (const [what, search, found] of [
  ['first search', 'T4999:', 1],
  ['next search', 'T123', 11],
] as const) {
  await time(what, () =>
    page
      .getByRole('searchbox')
      .fill(search)
      .then(() => counted(found).waitFor()),
  );
}
await page.getByRole('searchbox').clear();
await time('filter', async () => {
  await page.locator('.chip.failed').click();
  await counted(1250).waitFor();
});
await browser.close();
removeTempFolders();
