import type { Command } from 'commander';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import { commitFolder } from '../git/throwaway.js';
import { painter } from '../render/paint.js';
import { renderText } from '../render/text.js';
import { removeTree } from '../lib/files.js';
import { type Act, DEMO_ACTS } from './demo-story.js';
import { print, usesColor } from './terminal.js';
import { withProgress } from './judging.js';
import { verify } from '../verify/verify.js';

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('find what a green change leaves untested, and catch a skipped test')
    .action(demo);
}

function writeFiles(root: string, files: Readonly<Record<string, string>>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), content);
  }
}

async function playAct(repo: string, act: Act): Promise<void> {
  const color = usesColor(process.stdout);
  writeFiles(repo, act.base);
  await commitFolder(repo, process.env);
  writeFiles(repo, act.change);
  print(`${painter(color)('bold', act.story)}\n\n$ countercheck verify --claim "${act.claim}"\n`);
  const { receipt } = await withProgress(verify, {
    repo,
    base: 'HEAD',
    claim: act.claim,
    agent: { name: null, model: null },
    cost: null,
    acceptances: [],
    sandbox: 'auto',
    requireClean: false,
    fresh: false,
  });
  print(`${renderText(receipt, { color })}\n`);
  if (receipt.verdict === act.verdict) return;
  throw new CountercheckError(
    'demo_failed',
    `The demo expected "${act.verdict}" here. The output above shows why; check that \`node\` is on PATH.`,
  );
}

async function demo(): Promise<void> {
  for (const act of DEMO_ACTS) {
    const repo = mkdtempSync(path.join(tmpdir(), 'countercheck-demo-'));
    try {
      await playAct(repo, act);
    } finally {
      await removeTree(repo);
    }
  }
  print('Now in your own project: `countercheck init`, commit, then `countercheck verify`.\n');
}
