import path from 'node:path';
import { isTestPath } from '../../src/files/paths.js';
import { languageOf, parse } from '../../src/languages/parse.js';
import { findChangedStatements } from '../../src/syntax/statements.js';
import { type Answer, verify } from './countercheck.js';
import { linesRunBy } from './coverage-tool.js';
import { codeCommits, type Commit, stageCommit } from './history.js';
import { mapInParallel } from './pool.js';
import { print, printTable } from './print.js';
import type { ReplayOptions } from './replay.js';
import { gitPaths, inTempFolder, run } from './shell.js';
import { compareWithStryker, type StrykerComparison } from './stryker.js';
import { removeNewAssertions } from './without-assertions.js';

export interface ProofOptions extends ReplayOptions {
  only?: string[];
  coverage?: string;
  withoutAssertions?: boolean;
  stryker?: string;
}

interface Row {
  commit: Commit;
  proof: NonNullable<NonNullable<Answer['receipt']>['proof']>;
  changesVerdict: boolean;
  /** Gaps that say "not run" of a line that the coverage tool saw run. Undefined if it was not asked. */
  falselyNotRun?: string[] | undefined;
  /** The codes of the gaps that it gains without its assertions. Undefined if it adds none. */
  gained?: string[] | undefined;
  stryker?: StrykerComparison | undefined;
}

const MOST_COMMITS_READ = 1000;

const place = (gap: Row['proof']['gaps'][number]): string => `${gap.path}:${gap.line} ${gap.code}`;

/** Verifies a commit, accepting its test edits as its maintainers did. */
async function verifyAccepted(cli: string, repo: string, flags: string[]) {
  const first = await verify(cli, repo, flags);
  const digest = first.receipt?.review?.digest;
  const accept = digest ? ['--accept', digest] : [];
  return { accept, ...(digest ? await verify(cli, repo, [...flags, ...accept]) : first) };
}

/** Undefined for a commit that is not verified, or that changes no executable source. */
async function measure(
  repo: string,
  commit: Commit,
  options: ProofOptions,
): Promise<Row | undefined> {
  const flags = ['--base', 'HEAD~1', '--claim', commit.subject];
  const plain = await verifyAccepted(options.cli, repo, [...flags, '--proof', 'none']);
  const title = `${commit.id.slice(0, 8)} ${commit.subject}`;
  if (plain.status !== 0)
    return void print(`${title}: not verified (${plain.account.slice(0, 2).join('; ')})`);
  const { status, receipt } = await verify(options.cli, repo, [...flags, ...plain.accept]);
  const proof = receipt?.proof;
  if (!proof) throw new Error(`${title} gave no proof`);
  if (proof.status === 'nothing_to_prove' && status === 0)
    return void print(`${title}: nothing to prove`);

  const row: Row = { commit, proof, changesVerdict: status !== plain.status };
  // A gap about one part of a line says nothing of the line, which is all that a coverage tool reports.
  const notRun = proof.gaps.flatMap(({ path: file, line, message }) => {
    if (!message.startsWith('no test runs this line') || line === null) return [];
    const last = Number(/to line (\d+)/.exec(message)?.[1] ?? line);
    const lines = proof.files.find((each) => each.path === file)?.lines ?? [];
    return lines.flatMap((each) =>
      line <= each.line && each.line <= last ? `${file}:${each.line}` : [],
    );
  });
  if (options.stryker) row.stryker = await compareWithStryker(repo, options.stryker, proof);
  if (options.coverage && notRun.length > 0) {
    const seen = await linesRunBy(repo, options.coverage);
    row.falselyNotRun = notRun.filter((line) =>
      seen.some((each) => `/${each}`.endsWith(`/${line}`)),
    );
  }
  if (options.withoutAssertions && (await removeNewAssertions(repo))) {
    const hollow = await verifyAccepted(options.cli, repo, flags);
    const known = new Set(proof.gaps.map(place));
    const gained = hollow.receipt?.proof?.gaps.filter((gap) => !known.has(place(gap))) ?? [];
    if (hollow.status === 0) row.gained = [...new Set(gained.map(({ code }) => code))];
  }
  printRow(title, row);
  return row;
}

/** The newest commits that change a statement outside the tests. */
async function chooseCommits(
  source: string,
  { from, commits, only }: ProofOptions,
): Promise<Commit[]> {
  const chosen: Commit[] = [];
  for (const commit of await codeCommits(source, from, MOST_COMMITS_READ)) {
    if (chosen.length === commits) break;
    if (only && !only.some((start) => commit.id.startsWith(start))) continue;
    const read = async (revision: string, file: string) =>
      parse(file, (await run(source, ['git', 'show', `${revision}:${file}`])).stdout);
    const files = await gitPaths(
      source,
      'diff',
      '--name-only',
      '--no-renames',
      commit.parent,
      commit.id,
    );
    const revisions = [];
    for (const file of files.filter(
      (each) => languageOf(each) && !isTestPath(each) && !isToolingPath(each),
    )) {
      revisions.push({
        before: await read(commit.parent, file),
        after: await read(commit.id, file),
      });
    }
    if (findChangedStatements(revisions).flat().length > 0) chosen.push(commit);
  }
  return chosen;
}

function printRow(title: string, { proof, falselyNotRun = [], gained, stryker }: Row): void {
  const { lines, mutants, counts } = proof;
  print(
    `${title}: ${proof.status} in ${proof.duration_ms} ms; ${counts.red_to_green} red to green, ` +
      `${lines.run}/${lines.changed} lines run, ${mutants.caught}/${mutants.tried} caught, ${mutants.untried} untried`,
  );
  for (const gap of proof.gaps) {
    const text = proof.files
      .find((file) => file.path === gap.path)
      ?.lines.find(({ line }) => line === gap.line)?.text;
    print(`${place(gap)}: ${gap.message}\n  | ${text?.trim() ?? ''}`, 4);
  }
  for (const { path: file, reason } of proof.not_measured)
    print(`not measured: ${file ?? ''} ${reason}`, 4);
  for (const line of falselyNotRun) print(`the coverage tool saw ${line} run`, 4);
  if (gained) print(`without its assertions: ${gained.join(', ') || 'no new gap'}`, 4);
  for (const line of stryker?.account ?? []) print(line, 4);
}

/** Prints the proof of each commit, and the counts. True unless a verdict changed or a gap is false. */
export async function evaluateProof(source: string, options: ProofOptions): Promise<boolean> {
  const commits = await chooseCommits(source, options);
  const measured = await mapInParallel(commits, options.jobs, (commit) =>
    inTempFolder(async (folder) => {
      const repo = path.join(folder, 'repo');
      // The canary has no bearing on proof, and would only add to the time.
      await stageCommit(source, repo, commit, { ...options, canary: false });
      return measure(repo, commit, options);
    }),
  );
  const rows = measured.filter((row) => row !== undefined);
  const sum = (valueOf: (row: Row) => number | boolean | undefined): number =>
    rows.reduce((total, row) => total + Number(valueOf(row) ?? 0), 0);
  const counts = {
    'Verified commits with something to prove': rows.length,
    'Proof measured': sum(({ proof }) => proof.status !== 'not_measured'),
    Proven: sum(({ proof }) => proof.status === 'proven'),
    'Verdicts changed': sum((row) => row.changesVerdict),
    Gaps: sum(({ proof }) => proof.gaps.length),
    'Commits held against the coverage tool': sum((row) => row.falselyNotRun !== undefined),
    'Lines wrongly called not run': sum((row) => row.falselyNotRun?.length),
    'Commits with their new assertions removed': sum((row) => row.gained !== undefined),
    'Of those, with a new gap': sum((row) => Boolean(row.gained?.length)),
    'Seconds of proof': Math.round(sum(({ proof }) => proof.duration_ms) / 1000),
    ...(options.stryker && {
      'Seconds of Stryker': Math.round(sum((row) => row.stryker?.durationMs) / 1000),
      'Functions with a Stryker survivor': sum((row) => row.stryker?.functions),
      'Of those, with a gap': sum((row) => row.stryker?.withGap),
    }),
  };
  print();
  printTable([
    [path.basename(source), ''],
    ...Object.entries(counts).map((row) => row.map(String)),
  ]);
  return (
    rows.length > 0 && counts['Verdicts changed'] + counts['Lines wrongly called not run'] === 0
  );
}
