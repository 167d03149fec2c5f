import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { serializeReceipt } from '../receipt/seal.js';
import { assertSignedBy } from '../receipt/signature.js';
import { findRoot } from '../git/repository.js';
import { describeSigner, renderText } from '../render/text.js';
import { readPublicKey } from '../receipt/keys.js';
import { findReceipt, readReceipt } from '../receipt/store.js';
import { print, printJson, usesColor } from './terminal.js';

interface ShowOptions {
  key?: string;
  full?: boolean;
  json?: boolean;
}

export function addShow(program: Command): void {
  program
    .command('show')
    .description('check the seal of a receipt, and print it')
    .argument('[receipt]', 'a path, an id or the start of one (default: the latest)')
    .option('--key <file>', 'also require a signature that this public key verifies')
    .option('--full', 'print every run, diff, test and note')
    .option('--json', 'print the receipt as JSON')
    .addHelpText(
      'after',
      '\nExit codes:\n  0 intact, whatever its verdict   4 edited, or not signed with --key   1 not a receipt',
    )
    .action(show);
}

function locate(name: string | undefined): string {
  if (name !== undefined && (existsSync(name) || !/^[0-9a-f]+$/i.test(name))) return name;
  return findReceipt(findRoot('.'), name?.toLowerCase());
}

function show(name: string | undefined, options: ShowOptions): void {
  const key = options.key === undefined ? undefined : readPublicKey(options.key);
  const file = locate(name);
  const opened = readReceipt(file);
  if (key) assertSignedBy(opened, key, file);
  const { receipt, stored } = opened;
  const unchecked = stored.signature
    ? 'not checked. The receipt has a signature: give --key to check it'
    : 'not checked. The receipt is unsigned, and anyone can recompute a seal';
  const [label, signer] = key ? ['signed', describeSigner(key)] : ['signer', unchecked];
  if (options.json) {
    printJson(serializeReceipt(stored));
    if (stored.signature) print(`${label}:   ${signer}\n`, process.stderr);
    return;
  }
  const facts = { seal: 'intact', [label]: signer };
  print(renderText(receipt, { color: usesColor(process.stdout), full: options.full, facts, name }));
}
