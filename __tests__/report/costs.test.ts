import { expect, test } from '@jest/globals';
import { appendFileSync } from 'node:fs';
import { verify } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { sampleReceipt } from '../support/receipts.js';
import { openRun, texts, useBrowser, writeReport } from '../support/report.js';
import { createShop, oneCheck } from '../support/shop.js';

function run(day: number, text: string, cost: object) {
  return sampleReceipt({
    created_at: `2026-03-${day}T12:00:00Z`,
    claim: { text, status: 'unchecked' },
    cost: { usd: 0, source: 'agent_reported', ...cost },
  });
}

describeWith(['chromium'], 'costs on the page', () => {
  const open = useBrowser();

  test('two runs with one agent log count its cost once', async () => {
    const repo = createShop(oneCheck('true')).write({ notes: 'new' });
    const log = `${tempFolder()}/log.jsonl`;
    for (const total_cost_usd of [0.5, 0.9]) {
      const record = { type: 'result', session_id: 's1', result: 'Done.', total_cost_usd };
      appendFileSync(log, `${JSON.stringify(record)}\n`);
      await verify(repo, ['--agent-log', log]);
    }
    const { page } = await open((await writeReport([], {}, repo)).file);
    expect(await texts(page, '.run .cost')).toEqual(['$0.40', '$0.50']);
    expect(await texts(page, '.totals > div')).toContain('Cost $0.90');
  });

  test("a hook's run says how its cost and its session's are related", async () => {
    const { file } = await writeReport([
      run(10, 'first stop', { usd: 0.5, session: 'a' }),
      run(11, 'by hand', { usd: 0.6, session: 'a' }),
      run(12, 'another session', { usd: 2, session: 'b' }),
      run(13, 'second stop', { usd: 0.9, session: 'a', earlier_usd: 0.5 }),
      run(14, 'an old hook', { usd: 3, earlier_usd: 2 }),
    ]);
    const { page } = await open(file);
    expect(await texts(page, '.run .cost')).toEqual(['$1.00', '$0.30', '$2.00', '$0.10', '$0.50']);
    expect(await openRun(page, 'second stop')).toContain(
      '$0.30 for this run, as reported Its session had cost $0.90 by then. The other $0.60 belongs to earlier runs.',
    );
  });
});
