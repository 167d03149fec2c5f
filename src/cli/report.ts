import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import type { Command } from 'commander';
import { findRoot } from '../git/repository.js';
import { errorCode, errorMessage } from '../lib/errors.js';
import { writeAtomically } from '../lib/files.js';
import { oneLine, plural } from '../lib/text.js';
import {
  examineReceipt,
  listReceipts,
  openReceiptsFolder,
  type ReceiptFile,
  linkInTree,
} from '../receipt/store.js';
import { type Page, renderPage } from '../report/page.js';
import { prepareOutput } from './options.js';
import { print, printWarning } from './terminal.js';

const OPENER_WAIT_MS = 2000;

interface ReportOptions {
  out?: string;
  open?: boolean;
}

export function addReport(program: Command): void {
  program
    .command('report')
    .description("write this repository's receipts as one HTML page that works offline")
    .option('--out <file>', 'where to write it (default: report.html, beside the receipts)')
    .option('--open', 'open it in the browser')
    .action(report);
}

function* examineAll(root: string): Generator<ReceiptFile> {
  for (const file of listReceipts(root)) yield examineReceipt(file);
}

/**
 * The argument for a `countercheck show` command that a reader may paste into a shell. Any file
 * name other than a receipt id is replaced, since it could hold shell syntax.
 */
function showArgument(name: string): string {
  return /^([0-9a-f]{16})\.json$/.exec(name)?.[1] ?? 'RECEIPT';
}

function summarise({ index: { runs, unreadable }, shortened }: Page, file: string): string {
  const wrote = `Wrote ${oneLine(file)}`;
  if (runs.length + unreadable.length === 0) {
    return `${wrote}, but there are no receipts yet. Run \`countercheck verify\` to make one.\n`;
  }
  const edited = runs.filter(({ outcome }) => outcome === 'edited').length;
  const counts = [
    plural(runs.length - edited, 'run'),
    edited > 0 && plural(edited, 'edited receipt'),
    unreadable.length > 0 && plural(unreadable.length, 'unreadable file'),
  ];
  const cut =
    shortened > 0
      ? ` To keep it small, output is left out of the oldest ${plural(shortened, 'run')}.`
      : '';
  return `${wrote}: ${counts.filter(Boolean).join(', ')}.${cut}\n`;
}

/** Returns what went wrong, or null. Some openers run until the browser closes, so the wait is short. */
async function openInBrowser(file: string): Promise<string | null> {
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  const child = spawn(opener, [file], { stdio: 'ignore', detached: true });
  try {
    await once(child, 'exit', { signal: AbortSignal.timeout(OPENER_WAIT_MS) });
    if (child.exitCode === 0) return null;
    return `\`${opener}\` failed (${child.signalCode ?? `exit ${String(child.exitCode)}`})`;
  } catch (error) {
    child.unref();
    if (errorCode(error) === 'ABORT_ERR') return null;
    return `\`${opener}\` ${errorCode(error) === 'ENOENT' ? 'is not on PATH' : `failed (${errorMessage(error)})`}`;
  }
}

async function report({ out, open }: ReportOptions): Promise<void> {
  const root = findRoot('.');
  const file = path.resolve(out ?? path.join(openReceiptsFolder(root), 'report.html'));
  const writeOut = out === undefined ? null : prepareOutput(out);
  const page = await renderPage(examineAll(root), path.basename(root), showArgument);
  if (writeOut) writeOut(page.html);
  else {
    writeAtomically(file, page.html);
    linkInTree(root, file);
  }
  // With `--out /dev/stdout`, the page has that stream to itself.
  print(summarise(page, file), file.startsWith('/dev/') ? process.stderr : process.stdout);
  const problem = open ? await openInBrowser(file) : null;
  if (problem) printWarning(`${problem}. Open the file in a browser yourself.`);
}
