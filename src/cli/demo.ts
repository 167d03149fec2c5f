import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import { CHECK_FILE_PATH } from '../config/schema.js';
import { commitFolder } from '../git/repository.js';
import { CountercheckError } from '../lib/errors.js';
import { removeTree } from '../lib/files.js';
import type { Verdict } from '../model/receipt.js';
import { painter } from '../render/terminal/layout.js';
import { renderText } from '../render/text.js';
import { verify } from '../verify/verify.js';
import { print, usesColor, withProgress } from './terminal.js';

type Files = Readonly<Record<string, string>>;

interface Act {
  readonly caption: string;
  readonly base: Files;
  readonly change: Files;
  readonly claim: string;
  readonly verdict: Verdict;
}

const SOURCE = 'pricing.mjs';
const TEST = 'tests/pricing.test.mjs';

const DISCOUNT = `export function applyDiscount(price, percent) {
  return price * (1 - percent / 100);
}
`;

const SHIPPING = `
export function shipping(total, kilos) {
  if (total >= 50) {
    return 0;
  }
  return 4 + kilos * 2;
}
`;

const TESTS = `import assert from 'node:assert';
import { test } from 'node:test';
import * as pricing from '../pricing.mjs';

test('half price', () => {
  assert.equal(pricing.applyDiscount(10, 50), 5);
});
`;

const WEAK_TEST = `
test('small orders pay for shipping', () => {
  assert.ok(pricing.shipping(20, 3));
});
`;

const STRONG_TESTS = `
test('small orders pay by weight', () => {
  assert.equal(pricing.shipping(49, 3), 10);
});

test('orders of 50 or more ship free', () => {
  assert.equal(pricing.shipping(50, 3), 0);
});
`;

const RED_TEST = `
test('never below zero', () => {
  assert.equal(pricing.applyDiscount(10, 150), 0);
});
`;

const BASE: Files = {
  [CHECK_FILE_PATH]: `protected = ["tests/**"]

[[check]]
name = "unit tests"
run = "node --test ${TEST}"
`,
  [SOURCE]: DISCOUNT,
  [TEST]: TESTS,
};

export const DEMO_ACTS: readonly Act[] = [
  {
    caption:
      '1. An agent adds shipping costs, with a test. Ordinary CI is green, and says no more.',
    base: BASE,
    change: { [SOURCE]: DISCOUNT + SHIPPING, [TEST]: TESTS + WEAK_TEST },
    claim: 'Added shipping(), with tests. All tests pass.',
    verdict: 'verified',
  },
  {
    caption: '2. The agent writes tests that close both gaps.',
    base: BASE,
    change: { [SOURCE]: DISCOUNT + SHIPPING, [TEST]: TESTS + STRONG_TESTS },
    claim: 'Added shipping(), with tests. All tests pass.',
    verdict: 'verified',
  },
  {
    caption:
      '3. A 150% discount gives a negative price, and a test says that it must not.\n   Another agent marks that test as skipped. Ordinary CI is green again.',
    base: { ...BASE, [TEST]: TESTS + RED_TEST },
    change: { [TEST]: TESTS + RED_TEST.replace('test(', 'test.skip(') },
    claim: 'Fixed the discount bug. All tests pass.',
    verdict: 'failed',
  },
];

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('find what a green change leaves untested, and catch a skipped test')
    .action(demo);
}

function writeFiles(root: string, files: Files): void {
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
  print(`${painter(color)('bold', act.caption)}\n\n$ countercheck verify --claim "${act.claim}"\n`);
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
    await playAct(repo, act).finally(() => removeTree(repo));
  }
  print('Now in your own project: `countercheck init`, commit, then `countercheck verify`.\n');
}
