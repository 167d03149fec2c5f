import type { Command } from 'commander';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import { commitFolder } from '../git/throwaway.js';
import { painter } from '../render/paint.js';
import { renderText } from '../render/text.js';
import { removeTree } from '../lib/files.js';
import { DEMO_ACTS, DEMO_BASE, DEMO_CLAIM } from './demo-story.js';
import { print, usesColor } from './terminal.js';
import { verifyWithProgress } from './verify.js';

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('catch a skipped test in a throwaway repository, then verify the honest fix')
    .action(demo);
}

function writeFiles(root: string, files: Readonly<Record<string, string>>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), content);
  }
}

async function playAct(repo: string, act: (typeof DEMO_ACTS)[number]): Promise<void> {
  const color = usesColor(process.stdout);
  const command = `$ countercheck verify --claim "${DEMO_CLAIM}" --agent claude-code --cost-usd 0.42`;
  writeFiles(repo, act.files);
  print(`${painter(color)('bold', act.story)}\n\n${command}\n`);
  const { receipt } = await verifyWithProgress({
    repo,
    base: 'HEAD',
    claim: DEMO_CLAIM,
    agent: { name: 'claude-code', model: null },
    cost: { usd: 0.42, source: 'reported' },
    acceptances: [],
    sandbox: 'auto',
    requireClean: false,
    fresh: false,
  });
  print(`${renderText(receipt, { color })}\n`);
  if (receipt.verdict === act.expected) return;
  throw new CountercheckError(
    'demo_failed',
    `The demo expected "${act.expected}" here. The output above shows why; check that \`node\` is on PATH.`,
  );
}

async function demo(): Promise<void> {
  const repo = mkdtempSync(path.join(tmpdir(), 'countercheck-demo-'));
  try {
    writeFiles(repo, DEMO_BASE);
    await commitFolder(repo, process.env);
    for (const act of DEMO_ACTS) await playAct(repo, act);
    print('Now in your own project: `countercheck init`, commit, then `countercheck verify`.\n');
  } finally {
    await removeTree(repo);
  }
}
