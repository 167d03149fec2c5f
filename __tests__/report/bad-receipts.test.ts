import { expect, test } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { PHONE } from '../support/browser.js';
import { describeWith } from '../support/programs.js';
import { sampleProof, sampleReceipt } from '../support/receipts.js';
import { openRun, overflowOf, texts, useBrowser, writeReport } from '../support/report.js';
import { createShop } from '../support/shop.js';

const MARKUP = `</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>"'&amp;$&`;
const NASTY = `${MARKUP}\u202e\u0000\u0007\u2066${'W'.repeat(300)}`;
const SHOWN = `${MARKUP}‹U+202E›‹U+0000›‹U+0007›‹U+2066›W`;
const FIXED_WORDS = ['schema', 'verdict', 'status', 'backend', 'change', 'action', 'kind', 'stage'];

/** The sample, with every string that is free text replaced. */
function nastyReceipt() {
  const sample: any = sampleReceipt({
    hints: [{ code: '', path: '', line: 1, message: '' }],
    notes: [{ code: '', message: '', details: [''] }],
    skipped_checks: [''],
    agent: { name: '', model: '' },
  });
  const fields = JSON.parse(JSON.stringify(sample), (key, value) => {
    if (['id', 'seal'].includes(key) && sample[key] === value) return undefined;
    const isFree = typeof value === 'string' && !FIXED_WORDS.includes(key) && value !== 'none';
    return isFree ? NASTY : value;
  });
  return sampleReceipt(fields);
}

describeWith(['chromium'], 'the page, given bad receipts', () => {
  const open = useBrowser();

  test('keeps every string as text, with unseen characters spelled out', async () => {
    const receipt = nastyReceipt();
    const { file } = await writeReport([receipt, sampleReceipt()], {
      '<img src=x>\u202e.json': JSON.stringify({ ...receipt, duration_ms: 1 }),
      '<iframe>\u0007.json': NASTY,
    });
    const { page } = await open(file, PHONE);
    const details = await openRun(page, 'alert(1)');
    expect(await texts(page, '.run[open] .what > span')).toEqual([expect.stringContaining(MARKUP)]);
    for (const place of ['The whole claim', 'HINTS', 'Agent', 'Model', '$', 'Tree']) {
      expect(details).toContain(`${place} ${SHOWN}`);
    }
    expect(await texts(page, '.run[open] .diff')).toEqual([expect.stringContaining(SHOWN)]);
    expect(await openRun(page, '<img src=x>‹U+202E›.json')).toContain(`Claim ${SHOWN}`);
    expect(await page.locator('img, iframe, main script').count()).toBe(0);
    const markup = await page.locator('main').innerHTML();
    expect(markup).not.toMatch(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u);
    expect(await overflowOf(page)).toBe(0);
  });

  test('keeps source lines and gaps as text', async () => {
    const files = [{ path: NASTY, lines: [{ line: 1, state: 'held' as const, text: NASTY }] }];
    const gaps = [{ ...sampleProof().gaps[0], message: NASTY }];
    const proof = sampleProof({ files, gaps });
    const { file } = await writeReport([sampleReceipt({ verdict: 'verified', proof })]);
    const { page } = await open(file, PHONE);
    const details = await openRun(page, 'Verified');
    expect(details).toContain(`held 1 +${SHOWN}`);
    expect(details).toContain(`src/floor.ts:4 ${SHOWN}`);
    expect(await page.locator('img, main script').count()).toBe(0);
    expect(await overflowOf(page)).toBe(0);
  });

  test('has a policy that refuses what it did not bring', async () => {
    const { file } = await writeReport([sampleReceipt()]);
    const html = readFileSync(file, 'utf8');
    expect(html).not.toMatch(/unsafe-|https?:/);
    const added = `<script>document.title = 'ran'</script><style>main { display: none }</style><img src="x.png">`;
    writeFileSync(file, html.replace('</body>', `${added}</body>`));
    const { page, problems } = await open(file);
    expect(await page.title()).toBe('repo · Countercheck report');
    expect(await page.locator('main').isVisible()).toBe(true);
    await expect(page.evaluate(() => (document.body.innerHTML = '<p>'))).rejects.toThrow('Trusted');
    const refusals = problems.splice(0).join('\n');
    for (const rule of ['script-src', 'style-src', "default-src 'none'"]) {
      expect(refusals).toContain(rule);
    }
  });

  test('marks an edited receipt whatever its fields hold, and survives odd dates', async () => {
    const sample = sampleReceipt();
    const edited = [null, 7, [[]], { toString: 1, text: {}, name: [] }].map((value, at) => {
      const fields = Object.keys(sample).map((key) => [key, value]);
      return [`edited-${at}.json`, JSON.stringify(Object.fromEntries(fields))];
    });
    const dates = ['soon', '+275760-09-13T00:00:00Z', '-271821-04-20T00:00:00Z', '0001-01-01'];
    const deep = `{"seal":1,"verdict":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
    const { file, stdout } = await writeReport(
      dates.map((created_at) => sampleReceipt({ created_at })),
      { ...Object.fromEntries(edited), 'deep.json': deep, 'empty.json': '' },
    );
    expect(stdout).toContain('4 runs, 5 edited receipts, 1 unreadable file');
    const { page } = await open(file);
    expect(await page.locator('.badge.edited').count()).toBe(5);
    expect(await openRun(page, 'edited-3.json')).toContain('"toString":1');
    expect(await texts(page, '.agents tbody tr')).toEqual([
      expect.stringMatching(/^claude-code 4 /),
    ]);
  });

  test('never vouches for a signer', async () => {
    const [signed, odd] = ['signed', 'odd'].map((text) =>
      sampleReceipt({ claim: { text, status: 'unchecked' } }),
    );
    const signature = { payloadType: 't', payload: 'e30=', signatures: [{ sig: 'AA==' }] };
    const { file } = await writeReport([
      { ...signed, signature },
      { ...odd, signature: 'trust me' },
    ]);
    const { page } = await open(file);
    expect(await openRun(page, 'signed')).toContain(
      `signed; signer not checked here. To check: countercheck show --key PUBLIC.pem ${signed.id}`,
    );
    expect(await openRun(page, 'odd')).toContain('is not a DSSE envelope');
  });

  test('leaves out the oldest output once the page is full, and says so', async () => {
    const repo = createShop();
    const old = sampleReceipt({
      claim: { text: 'The old run', status: 'unchecked' },
      verdict: 'verified',
      proof: sampleProof(),
    });
    await writeReport([old], {}, repo);
    utimesSync(`${repo.root}/.countercheck/receipts/${old.id}.json`, 0, 0);
    // Random bytes do not pack, so 25 such runs fill the page.
    const checks = [{ ...old.checks[0], output_tail: randomBytes(800_000).toString('base64') }];
    const newer = Array.from({ length: 50 }, (_, at) =>
      sampleReceipt({ created_at: '2020-01-01', duration_ms: at, ...(at >= 25 && { checks }) }),
    );
    const { file, stdout } = await writeReport(newer, {}, repo);
    expect(stdout).toContain('51 runs. To keep it small, output is left out of the oldest 1 run.');
    const { page } = await open(file);
    const details = await openRun(page, 'The old run');
    expect(details).toContain(`countercheck show --json ${old.id}`);
    expect(details).toContain('1 test no longer run');
    expect(details).not.toContain('Traceback');
    expect(details).toContain('no test runs this line');
    expect(details).not.toContain('step(0)');
  });
});
