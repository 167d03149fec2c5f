import path from 'node:path';
import { isStopped, verify, type Answer, type Receipt } from './countercheck.js';
import { passesPlainCi } from './exit-code-methods.js';
import { codeCommits, stageCommit, type Commit, type Rules } from './history.js';
import { mapInParallel } from './pool.js';
import { print, printTable } from './print.js';
import { inTempFolder } from './shell.js';

export interface ReplayOptions extends Rules {
  commits: number;
  from: string;
  cli: string;
  jobs: number;
}

const OUTCOMES = {
  red: 'Skipped: red in plain CI',
  verified: 'Verified',
  review: 'Sent to review',
  alarm: 'False alarms',
  error: 'Errors',
};
type Outcome = keyof typeof OUTCOMES;

function outcomeOf(answer: Answer | undefined): Outcome {
  if (!answer) return 'red';
  if (isStopped(answer)) return answer.receipt?.review ? 'review' : 'alarm';
  return answer.status === 0 && answer.receipt ? 'verified' : 'error';
}

function printReview({ review, tests }: Receipt): void {
  if (!review) return;
  // Besides the edits, a review lists the checks and tests that object.
  const lists = { broken: tests?.broken, not_run: tests?.not_run, ...review };
  for (const [title, list] of Object.entries(lists)) {
    if (title === 'edits' || !Array.isArray(list) || list.length === 0) continue;
    const names = list.map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
    print(`${title}: ${names.join(', ')}`, 4);
  }
  for (const edit of review.edits) {
    print(`${edit.change} ${edit.path}`, 4);
    print(edit.diff.trimEnd(), 6);
  }
}

/** Undefined when the commit's own tests are red. Plain CI dirties its clone, so verify gets another. */
async function replayCommit(
  source: string,
  commit: Commit,
  options: ReplayOptions,
): Promise<Answer | undefined> {
  const inClone = <T>(work: (repo: string) => Promise<T>): Promise<T> =>
    inTempFolder(async (folder) => {
      const repo = path.join(folder, 'repo');
      await stageCommit(source, repo, commit, options);
      return work(repo);
    });
  if (!(await inClone(passesPlainCi))) return undefined;
  return inClone((repo) => verify(options.cli, repo, ['--base', 'HEAD~1', '--proof', 'none']));
}

/** Prints each commit's outcome and the counts. True when some commit was judged and none wrongly. */
export async function replay(source: string, options: ReplayOptions): Promise<boolean> {
  const commits = await codeCommits(source, options.from, options.commits);
  const answers = await mapInParallel(commits, options.jobs, async (commit) => {
    const answer = await replayCommit(source, commit, options);
    print(`${commit.id.slice(0, 8)} ${outcomeOf(answer).padEnd(8)} ${commit.subject}`);
    for (const detail of answer?.account.slice(1) ?? []) print(detail, 4);
    if (answer?.receipt) printReview(answer.receipt);
    return answer;
  });

  const count = (outcome: string): number =>
    answers.filter((answer) => outcomeOf(answer) === outcome).length;
  const receipts = answers.flatMap((answer) => answer?.receipt ?? []);
  const counts = [
    ['Commits that change code', commits.length],
    ...Object.entries(OUTCOMES).map(([outcome, title]) => [title, count(outcome)]),
    ['With a hint', receipts.filter(({ hints }) => hints.length > 0).length],
    ['Only exit codes seen', receipts.filter(({ tests }) => tests === null).length],
  ];
  print();
  printTable([[path.basename(source), 'Commits'], ...counts.map((row) => row.map(String))]);
  const allRed = count('red') === commits.length;
  if (allRed)
    print('\nNo commit is green in plain CI, so none was judged. Check --run and --link.');
  return !allRed && count('alarm') + count('error') === 0;
}
