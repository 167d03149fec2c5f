import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { serializeReceipt } from '../core/seal.js';
import { describeHost } from '../engine/host.js';
import { findRoot } from '../git/repository.js';
import { renderText } from '../render/text.js';
import { findReceipt, readReceipt, receiptsFolder } from '../store/receipts.js';
import { print, printJson, usesColor } from './terminal.js';

interface ShowOptions {
  json?: boolean;
}

export function addShow(program: Command): void {
  program
    .command('show')
    .description('check the seal of a receipt, and print it')
    .argument('[receipt]', 'a path, an id or the start of one (default: the latest)')
    .option('--json', 'print the receipt as JSON')
    .addHelpText(
      'after',
      '\nExit codes:\n  0 intact, whatever its verdict   4 edited   1 not a receipt',
    )
    .action(show);
}

function locate(name: string | undefined): string {
  if (name !== undefined && (existsSync(name) || !/^[0-9a-f]+$/i.test(name))) return name;
  const folder = receiptsFolder(findRoot('.'), describeHost(process.env).cacheDir);
  return findReceipt(folder, name?.toLowerCase());
}

function show(name: string | undefined, options: ShowOptions): void {
  const { receipt, stored } = readReceipt(locate(name));
  if (options.json) printJson(serializeReceipt(stored));
  else print(`${renderText(receipt, { color: usesColor(process.stdout) })}  seal:     intact\n`);
}
