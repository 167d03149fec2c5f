import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import { loadavg } from 'node:os';
import path from 'node:path';
import type { Proof, ProofGap } from '../../src/model/proof.js';
import { type Answer, verify } from './countercheck.js';
import { linesRunBy } from './coverage-tool.js';
import { codeCommits, type Commit, isSource, stageCommit } from './history.js';
import { mapInParallel } from './pool.js';
import { print, printTable } from './print.js';
import type { ReplayOptions } from './replay.js';
import { gitPaths, inTempFolder, withCpuTime } from './shell.js';
import { runStryker, type StrykerResult } from './stryker.js';
import { removeNewAssertions } from './without-assertions.js';

export interface ProofOptions extends ReplayOptions {
  only?: string[];
  record?: string;
  coverage?: string;
  withoutAssertions?: boolean;
  stryker?: string;
}

interface Measured {
  proof: Proof;
  suiteMs: number;
  /** The machine's load at the end, since the budget is in wall time. */
  load: number;
  /** The CPU of a run with proof, less that of one without. */
  cpuMs?: number;
  stryker?: StrykerResult;
  changesVerdict?: boolean;
  /** Gaps that say "not run" of a line that the coverage tool saw run. */
  falselyNotRun?: string[];
  /** The codes of the gaps that it gains without its assertions. Undefined if it adds none. */
  gained?: string[];
}

interface Row {
  commit: Commit;
  /** Undefined for a commit that is not verified, or that has nothing to prove. */
  measured: Measured | undefined;
}

const MOST_COMMITS_READ = 1000;
const LINES_AROUND = 4;

const place = (gap: ProofGap): string => `${gap.path}:${gap.line} ${gap.code}`;
const seconds = (ms: number): string => (ms / 1000).toFixed(2);
const ranOutOfTime = (proof: Proof): boolean =>
  proof.not_measured.some(({ reason }) => reason.includes('time ran out'));

/** Verifies a commit, accepting its test edits as its maintainers did. */
async function verifyAccepted(cli: string, repo: string, flags: string[]) {
  const first = await verify(cli, repo, flags);
  const digest = first.receipt?.review?.digest;
  const accept = digest ? ['--accept', digest] : [];
  return { accept, ...(digest ? await verify(cli, repo, [...flags, ...accept]) : first) };
}

/** Verifies without proof and with it, both after a first run that warms the cache. */
async function verifyTimed(
  cli: string,
  repo: string,
  flags: string[],
): Promise<Answer & Pick<Measured, 'cpuMs' | 'changesVerdict'>> {
  const warming = await verifyAccepted(cli, repo, [...flags, '--proof', 'none']);
  if (warming.status !== 0) return warming;
  const at = (depth: string) =>
    withCpuTime((prefix) =>
      verify(cli, repo, [...flags, ...warming.accept, '--proof', depth], { prefix }),
    );
  const [, plainMs] = await at('none');
  const [answer, fullMs] = await at('full');
  return { ...answer, cpuMs: fullMs - plainMs, changesVerdict: answer.status !== 0 };
}

function linesNotRun(proof: Proof): string[] {
  // A gap about one part of a line says nothing of the line, which is all that a coverage tool reports.
  return proof.gaps.flatMap(({ path: file, line, message }) => {
    if (!message.startsWith('no test runs this line') || line === null) return [];
    const last = Number(/to line (\d+)/.exec(message)?.[1] ?? line);
    const lines = proof.files.find((each) => each.path === file)?.lines ?? [];
    return lines.flatMap((each) =>
      line <= each.line && each.line <= last ? `${file}:${each.line}` : [],
    );
  });
}

async function measure(
  repo: string,
  commit: Commit,
  options: ProofOptions,
): Promise<Measured | undefined> {
  const flags = ['--base', 'HEAD~1', '--claim', commit.subject];
  const title = `${commit.id.slice(0, 8)} ${commit.subject}`;
  const answer: Awaited<ReturnType<typeof verifyTimed>> = await (
    options.stryker ? verifyTimed : verifyAccepted
  )(options.cli, repo, flags);
  const { status, receipt, account, cpuMs, changesVerdict } = answer;
  if (!receipt?.proof || (status !== 0 && !changesVerdict))
    return void print(`${title}: not verified (${account.join('; ')})`);
  const { proof, checks } = receipt;
  if (proof.status === 'nothing_to_prove' && status === 0)
    return void print(`${title}: nothing to prove`);

  const timeOf = (wanted: string) => checks.find(({ stage }) => stage === wanted)?.duration_ms;
  // A change that edits no test is run once, as `locked`.
  const suiteMs = timeOf('submitted') ?? timeOf('locked') ?? 0;
  const measured: Measured = { proof, suiteMs, load: loadavg()[0] ?? 0, cpuMs, changesVerdict };
  if (options.stryker) measured.stryker = await runStryker(repo, options.stryker);
  const notRun = linesNotRun(proof);
  if (options.coverage && notRun.length > 0) {
    const seen = await linesRunBy(repo, options.coverage);
    measured.falselyNotRun = notRun.filter((line) =>
      seen.some((each) => `/${each}`.endsWith(`/${line}`)),
    );
  }
  const text = await describe(repo, measured);
  if (options.withoutAssertions && (await removeNewAssertions(repo))) {
    const hollow = await verifyAccepted(options.cli, repo, flags);
    const known = new Set(proof.gaps.map(place));
    const gained = hollow.receipt?.proof?.gaps.filter((gap) => !known.has(place(gap))) ?? [];
    if (hollow.status === 0) {
      measured.gained = [...new Set(gained.map(({ code }) => code))];
      text.push(`without its assertions: ${measured.gained.join(', ') || 'no new gap'}`);
    }
  }
  print(`${title}: ${proof.status}`);
  print(text.join('\n'), 4);
  return measured;
}

/** A finding's message, above the code around its line. */
async function withCode(
  repo: string,
  { path: file, line, message }: Omit<ProofGap, 'code'>,
): Promise<string> {
  if (file === null || line === null) return message;
  const text = await readFile(path.join(repo, file), 'utf8').catch(() => '');
  const lines = text.split('\n').map((each, at) => `  ${at + 1 === line ? '>' : '|'} ${each}`);
  const around = lines.slice(Math.max(0, line - 1 - LINES_AROUND), line + LINES_AROUND);
  return [message, ...around].join('\n');
}

async function describe(repo: string, measured: Measured): Promise<string[]> {
  const { proof, suiteMs, load, cpuMs = 0, stryker, falselyNotRun = [] } = measured;
  const { lines, edits, mutants, counts } = proof;
  const text = [
    `${seconds(proof.duration_ms)} s for a suite of ${seconds(suiteMs)} s, at load ${load.toFixed(1)}`,
    `${counts.red_to_green} red to green, ${edits?.noticed}/${edits?.tried} edits noticed, ` +
      `${lines.run}/${lines.changed} lines run, ${mutants.caught}/${mutants.tried} caught, ${mutants.untried} untried`,
  ];
  for (const gap of proof.gaps) text.push(`${place(gap)}: ${await withCode(repo, gap)}`);
  for (const { path: file, reason } of proof.not_measured)
    text.push(`not measured: ${file ?? ''} ${reason}`);
  for (const line of falselyNotRun) text.push(`the coverage tool saw ${line} run`);
  if (!stryker) return text;
  text.push(
    `CPU: ${seconds(cpuMs)} s; Stryker's: ${seconds(stryker.cpuMs)} s for ${stryker.tried}`,
  );
  for (const survivor of stryker.survivors) {
    const words = proof.status === 'proven' ? await withCode(repo, survivor) : survivor.message;
    text.push(`Stryker at ${survivor.path}:${survivor.line} ${words}`);
  }
  return text;
}

/** The newest commits that change a file of source. */
async function chooseCommits(
  source: string,
  { from, commits, only }: ProofOptions,
): Promise<Commit[]> {
  const chosen: Commit[] = [];
  for (const commit of await codeCommits(source, from, MOST_COMMITS_READ)) {
    if (chosen.length === commits) break;
    if (only && !only.some((start) => commit.id.startsWith(start))) continue;
    const files = await gitPaths(source, 'diff', '--name-only', commit.parent, commit.id);
    if (files.some(isSource)) chosen.push(commit);
  }
  return chosen;
}

function countAll(all: Measured[]) {
  const sum = (valueOf: (it: Measured) => number | boolean | undefined): number =>
    all.reduce((total, it) => total + Number(valueOf(it) ?? 0), 0);
  const cost = (who: string, cpuMs: number, tried: number) => ({
    [`${who}: seconds of CPU`]: seconds(cpuMs),
    [`${who}: mutants tried`]: tried,
    [`${who}: seconds of CPU a mutant`]: tried > 0 ? seconds(cpuMs / tried) : '',
  });
  return {
    'Verified commits with something to prove': all.length,
    'Proof measured': sum(({ proof }) => proof.status !== 'not_measured'),
    Proven: sum(({ proof }) => proof.status === 'proven'),
    'Finished within the budget': sum(({ proof }) => !ranOutOfTime(proof)),
    'Seconds of the suites': seconds(sum((it) => it.suiteMs)),
    'Seconds of proof': seconds(sum(({ proof }) => proof.duration_ms)),
    'Edits undone': sum(({ proof }) => proof.edits?.tried),
    Gaps: sum(({ proof }) => proof.gaps.length),
    'Commits held against the coverage tool': sum((it) => it.falselyNotRun !== undefined),
    'Lines wrongly called not run': sum((it) => it.falselyNotRun?.length),
    'Commits with their new assertions removed': sum((it) => it.gained !== undefined),
    'Of those, with a new gap': sum((it) => Boolean(it.gained?.length)),
    ...(all.some((it) => it.stryker) && {
      'Commits beside Stryker': sum((it) => it.stryker !== undefined),
      'Verdicts changed': sum((it) => it.changesVerdict),
      ...cost(
        'Proof',
        sum((it) => it.cpuMs),
        sum((it) => it.stryker && it.proof.mutants.tried),
      ),
      ...cost(
        'Stryker',
        sum((it) => it.stryker?.cpuMs),
        sum((it) => it.stryker?.tried),
      ),
      "Stryker's survivors on proven commits": sum(
        (it) => it.proof.status === 'proven' && it.stryker?.survivors.length,
      ),
    }),
  };
}

async function readRecord(file: string | undefined): Promise<Row[]> {
  if (!file || !existsSync(file)) return [];
  const lines = (await readFile(file, 'utf8')).split('\n').filter(Boolean);
  return lines.map((line): Row => JSON.parse(line));
}

/** Prints the proof of each commit, and the counts. True unless a verdict changed or a gap is false. */
export async function evaluateProof(source: string, options: ProofOptions): Promise<boolean> {
  const earlier = await readRecord(options.record);
  const commits = (await chooseCommits(source, options)).filter(
    ({ id }) => !earlier.some(({ commit }) => commit.id === id),
  );
  const rows = await mapInParallel(commits, options.jobs, (commit) =>
    inTempFolder(async (folder): Promise<Row> => {
      const repo = path.join(folder, 'repo');
      // The canary has no bearing on proof, and would only add to the time.
      await stageCommit(source, repo, commit, { ...options, canary: false });
      const row = { commit, measured: await measure(repo, commit, options) };
      if (options.record) await appendFile(options.record, `${JSON.stringify(row)}\n`);
      return row;
    }),
  );
  const all = [...earlier, ...rows].flatMap((row) => row.measured ?? []);
  print();
  printTable([
    [path.basename(options.record ?? source), ''],
    ...Object.entries(countAll(all)).map((row) => row.map(String)),
  ]);
  return all.length > 0 && !all.some((it) => it.changesVerdict || it.falselyNotRun?.length);
}
