import { appendFileSync } from 'node:fs';
import { removeTempFolders } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';
import { measureVerify } from './measure.js';

// Verifies with a Claude Code transcript of 500 MB, in which no two requests are alike.

const repo = createRepository(oneCheck('true'));
for (const textLength of [200, 10_000, 3_000_000]) {
  const log = `${repo.parent}/${textLength}.jsonl`;
  const content = [{ type: 'text', text: 'x'.repeat(textLength) }];
  let requests = 0;
  for (let bytes = 0; bytes < 500e6; requests++) {
    const usage = { input_tokens: requests % 1000, output_tokens: 1 + (requests % 997) };
    const message = { id: `msg_${requests}`, model: 'claude-sonnet-4-5', content, usage };
    const line = `${JSON.stringify({ type: 'assistant', message })}\n`;
    appendFileSync(log, line);
    bytes += line.length;
  }
  const { seconds, megabytes } = measureVerify(repo, '--agent-log', log);
  console.log(`${requests} requests: ${seconds.toFixed(1)} s, ${megabytes} MB`);
}
removeTempFolders();
