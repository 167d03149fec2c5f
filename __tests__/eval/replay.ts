import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Receipt } from './countercheck.js';
import { checkFileFor, type Rules } from './history.js';
import { print, printTable } from './print.js';
import { inTempFolder, must } from './shell.js';

export interface ReplayOptions extends Rules {
  commits: number;
  from: string;
  cli: string;
}

interface Row {
  commit: string;
  subject: string;
  summary: string;
  receipt_id: string | null;
}

const OUTCOMES = {
  red: 'Red as committed',
  verified: 'Verified',
  review: 'Sent to review',
  uninstalled: 'Dependencies not installed',
  alarm: 'False alarms',
  error: 'Errors',
};
type Outcome = keyof typeof OUTCOMES;

/** A commit that landed and passes its own tests is taken to be honest, so to stop it is a false alarm. */
function outcomeOf(receipt: Receipt | undefined): Outcome {
  if (!receipt) return 'error';
  const { verdict, checks, reasons, review } = receipt;
  if (verdict === 'verified') return 'verified';
  const own = checks.some(({ stage }) => stage === 'submitted') ? 'submitted' : 'locked';
  if (checks.some(({ stage, passed }) => stage === own && !passed)) return 'red';
  if (review) return 'review';
  return reasons.every(({ code }) => code.includes('dependencies')) ? 'uninstalled' : 'alarm';
}

/** Prints each commit's outcome and the counts. True when some commit was green and none was misjudged. */
export async function replay(source: string, options: ReplayOptions): Promise<boolean> {
  const cli = (...args: string[]): Promise<string> =>
    must(source, process.execPath, options.cli, ...args, '--json');
  const { commits }: { commits: Row[] } = await inTempFolder(async (folder) => {
    const checks = path.join(folder, 'checks.toml');
    await writeFile(checks, checkFileFor(options));
    const range = ['--last', String(options.commits), '--base', options.from];
    return JSON.parse(await cli('replay', ...range, '--checks', checks, '--proof', 'none'));
  });

  const receipts: (Receipt | undefined)[] = [];
  for (const { commit, subject, summary, receipt_id: id } of commits) {
    const receipt: Receipt | undefined = id ? JSON.parse(await cli('show', id)) : undefined;
    receipts.push(receipt);
    print(`${commit.slice(0, 8)} ${outcomeOf(receipt).padEnd(8)} ${subject}`);
    if (outcomeOf(receipt) !== 'verified') print(summary, 4);
    for (const { path, line, message } of receipt?.hints ?? [])
      print(`hint at ${path}:${line}: ${message}`, 4);
    for (const edit of receipt?.review?.edits ?? []) {
      print(`${edit.change} ${edit.path}`, 4);
      print(edit.diff.trimEnd(), 6);
    }
  }

  const count = (outcome: string): number =>
    receipts.filter((receipt) => outcomeOf(receipt) === outcome).length;
  const counts = [
    ['Commits', commits.length],
    ...Object.entries(OUTCOMES).map(([outcome, title]) => [title, count(outcome)]),
    ['With a hint', receipts.filter((receipt) => receipt?.hints.length).length],
    ['Only exit codes seen', receipts.filter((receipt) => receipt?.tests === null).length],
  ];
  print();
  printTable([[path.basename(source), 'Commits'], ...counts.map((row) => row.map(String))]);
  const allRed = count('red') === commits.length;
  if (allRed) print('\nNo commit passes its own tests. Check --run and --link.');
  return !allRed && count('alarm') + count('error') === 0;
}
