import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Progress } from '../execute/request.js';
import { findRoot } from '../git/repository.js';
import { builtFile } from '../lib/built-files.js';
import { sha256 } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import { writeAtomically } from '../lib/files.js';
import { PROOF_DEPTHS, type ProofDepth } from '../model/proof.js';
import { examineReceipt, openReceiptsFolder } from '../receipt/store.js';
import { renderProgress } from '../render/log.js';
import { replay, type Replay, type ReplayListener, type Row } from '../replay/replay.js';
import { readGivenRules } from '../replay/rules.js';
import {
  headlineOf,
  renderEnding,
  renderHeading,
  renderPosition,
  renderRow,
  sentenceOf,
} from '../replay/text.js';
import { renderPage } from '../report/page.js';
import { prepareOutput, repoOption } from './options.js';
import {
  interruptExitCode,
  interruptSignal,
  isInteractive,
  print,
  printError,
  printJson,
  usesColor,
  withProgress,
} from './terminal.js';

interface ReplayOptions {
  repo: string;
  last: number;
  base: string;
  checks?: string;
  proof?: ProofDepth;
  json?: boolean;
  out?: string;
}

function parseCount(text: string): number {
  if (/^0*[1-9]\d{0,5}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a whole number of commits, from 1 to 999999.');
}

const HELP = `
Each first-parent commit is judged against its parent, in the sandbox, by the parent's check file
or else by the checks that are found there. The working tree, index and refs are left alone.
After Ctrl-C, the same command goes on from where it was. It exits 0 whatever the verdicts.

Examples:
  countercheck replay
  countercheck replay --last 20 --base origin/main`;

export function addReplay(program: Command): void {
  const proof = new Option(
    '--proof <depth>',
    'how far to test that the tests show each change (default: as the check file says, or full)',
  );
  program
    .command('replay')
    .description("judge the project's last commits, each against its parent; needs no set-up")
    .addOption(repoOption())
    .option('--last <n>', 'how many commits to judge', parseCount, 10)
    .option('--base <rev>', 'the branch to replay, or the newest commit to judge', 'HEAD')
    .option('--checks <file>', "judge every commit by this check file instead of its parent's")
    .addOption(proof.choices(PROOF_DEPTHS))
    .option('--json', 'print the rows as JSON, and nothing else, on stdout')
    .option('--out <file>', 'where to write the page (default: report.html, beside the receipts)')
    .addHelpText('after', HELP)
    .action(runReplay);
}

/** A terminal gets one updating line. A log gets a line for each commit, and none for its runs. */
function listen(
  { base }: ReplayOptions,
  stream: NodeJS.WriteStream,
  show: (progress: Progress) => void,
  clearLine: () => void,
): ReplayListener {
  let position = '';
  return {
    onStart(history) {
      print(renderHeading(history, base), stream);
    },
    onCommit(commit, rows, history) {
      position = renderPosition(commit, rows, history);
      if (isInteractive(process.stderr)) show({ kind: 'step', message: position });
      else print(`replaying ${position}\n`, process.stderr);
    },
    onProgress(progress) {
      if (progress.kind === 'warning') show(progress);
      else show({ kind: 'step', message: `${position}: ${renderProgress(progress)}` });
    },
    onRow(row, earlier) {
      clearLine();
      print(renderRow(row, earlier, usesColor(stream)), stream);
    },
  };
}

function toJson({ rows, commits }: Replay, page: string | null): string {
  const describe = (row: Row): object => ({
    commit: row.commit.id,
    subject: row.commit.subject,
    verdict: row.receipt?.verdict ?? 'unverified',
    proof: row.receipt?.proof?.status ?? 'not_measured',
    receipt_id: row.receipt?.id ?? null,
    agent: row.commit.agent,
    headline: headlineOf(row),
    summary: sentenceOf(row),
  });
  const result = { commits: rows.map(describe), complete: rows.length === commits.length, page };
  return `${JSON.stringify(result, null, 2)}\n`;
}

async function runReplay(options: ReplayOptions): Promise<void> {
  const { repo, base, last, proof, json, out } = options;
  const root = findRoot(repo);
  const checks = options.checks === undefined ? undefined : readGivenRules(options.checks);
  const writeOut = out === undefined ? undefined : prepareOutput(out);
  const receipts = openReceiptsFolder(root);
  const file = path.resolve(out ?? path.join(receipts, 'report.html'));
  if (json && file === '/dev/stdout') {
    const message = '--json has stdout to itself. Give --out the name of a file.';
    throw new CountercheckError('unwritable_output', message);
  }
  const stream = json || file === '/dev/stdout' ? process.stderr : process.stdout;
  // An install from git keeps its version number from one commit to the next.
  const build = sha256(readFileSync(builtFile('cli', 'index.js')));
  const request = { repo, base, last, checks, proof, build, receipts, signal: interruptSignal() };
  const result = await withProgress(
    ({ onProgress }: { onProgress?: (progress: Progress) => void }, host, clearLine) =>
      replay(
        request,
        host,
        listen(options, stream, (it) => onProgress?.(it), clearLine),
      ),
    {},
  );

  const files = result.rows.flatMap((row) => (row.receipt ? row.receiptPath : [])).reverse();
  const page = files.length > 0 || writeOut ? file : null;
  if (page) {
    const idOf = (name: string): string => path.basename(name, '.json');
    const { html } = await renderPage(files.map(examineReceipt), path.basename(root), idOf);
    if (writeOut) writeOut(html);
    else writeAtomically(page, html);
  }
  print(renderEnding(result, page, usesColor(stream)), stream);
  if (json) printJson(toJson(result, page));
  if (result.rows.length === result.commits.length) return;
  const done = `${result.rows.length} of ${result.commits.length}`;
  printError(`interrupted, with ${done} commits judged. The same command goes on from there.`);
  process.exitCode = interruptExitCode();
}
