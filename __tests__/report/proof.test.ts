import { beforeAll, expect, test } from '@jest/globals';
import type { Proof } from '../../src/model/proof.js';
import { describeWith } from '../support/programs.js';
import { sampleProof, sampleReceipt } from '../support/receipts.js';
import { openRun, texts, useBrowser, writeReport } from '../support/report.js';

function verified(day: number, text: string, proof?: Proof) {
  return sampleReceipt({
    created_at: `2026-03-${day}T12:00:00Z`,
    verdict: 'verified',
    reasons: [],
    tests: null,
    review: null,
    claim: { text, status: 'supported' },
    ...(proof && { proof }),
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

describeWith(['chromium'], 'proof on the page', () => {
  const open = useBrowser();
  let file: string;
  beforeAll(async () => {
    ({ file } = await writeReport([
      verified(14, 'Added tiles', sampleProof()),
      verified(13, 'Added a stub', MANY_GAPS),
      verified(12, 'Switched off', SWITCHED_OFF),
      verified(11, 'An old receipt'),
    ]));
  });

  test('a row shows the status', async () => {
    const { page } = await open(file);
    const statuses = await texts(page, '.changes');
    expect(statuses).toEqual(['Partly proven', 'Unproven', 'Proof not measured', '']);
  });

  test('a run shows its evidence, its gaps and what was not measured', async () => {
    const { page } = await open(file);
    const details = await openRun(page, 'Added tiles');
    expect(details).toContain('PROOF: PARTIAL');
    expect(details).toMatch(/Fail an assertion without the change rounds up Do/);
    expect(details).toMatch(/Do not load without the change lays tiles/);
    expect(details).toContain('Tests run 3 of 4 changed lines and catch 1 of 2 planted bugs');
    expect(details).toContain('2 gaps src/floor.ts:4 no test runs this line');
    expect(details).toContain('Not measured src/floor.rb Ruby is not parsed');
  });

  test('each changed line has its state in words', async () => {
    const { page } = await open(file);
    await openRun(page, 'Added tiles');
    expect(await texts(page, '.source > div')).toEqual([
      'held 1 step(0);',
      'bug survived 2 step(1);',
      'run 3 step(2);',
      'not run 4 step(3);',
      'not measured 5 step(4);',
    ]);
  });

  test('a proof that was not measured says why, and an old receipt has none', async () => {
    const { page } = await open(file);
    expect(await openRun(page, 'Switched off')).toContain('Not measured proof is switched off');
    expect(await openRun(page, 'An old receipt')).not.toContain('PROOF');
  });

  test('a long list of gaps is cut, and says so', async () => {
    const { page } = await open(file);
    await openRun(page, 'Added a stub');
    await page.getByRole('button', { name: 'Show all' }).click();
    expect(await openRun(page, 'Added a stub')).toContain('… and 300 more');
  });
});
