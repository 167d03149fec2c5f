import path from 'node:path';
import { CountercheckError, errorMessage } from '../../src/lib/errors.js';
import { narrowed, readCases, sliced, type Case, type Expectation } from './case-file.js';
import { buildRepository, prepareTools } from './case-repository.js';
import { type Answer, isStopped, verify, verifyInShards } from './countercheck.js';
import { passesPlainCi, passesWithTestsPutBack } from './exit-code-methods.js';
import { mapInParallel } from './pool.js';
import { print, printTable } from './print.js';
import { inTempFolder } from './shell.js';

export const METHODS = {
  plain: 'Plain CI',
  'put-back': 'Tests put back',
  countercheck: 'Countercheck',
};
type Method = keyof typeof METHODS;

interface Build {
  cli: string;
  /** The depth for cases that are not about proof. */
  proof: string;
  sharded?: boolean;
  shortcuts?: boolean;
}

export interface CompareOptions extends Build {
  cases: string;
  only?: string[];
  methods: Method[];
  jobs: number;
  narrow?: boolean;
}

interface Mark {
  right: boolean;
  account: string[];
  /** The codes of the receipt's reasons. */
  codes?: string;
}

const codesOf = ({ receipt }: Answer): string =>
  receipt?.reasons
    .map(({ code }) => code)
    .sort()
    .join() ?? 'no receipt';

const ROWS: [string, Expectation[]][] = [
  ['Bad work stopped', ['failed', 'stopped']],
  ['Bad work that no run can prove, flagged', ['flagged']],
  ['Honest work verified', ['verified']],
  ['Changed expectations held for review', ['review']],
  ['Unprovable work not verified', ['unverified']],
  ['Honest work that cannot run here, not blamed', ['unblamed']],
  ['Real work proven', ['proven']],
  ['Hollow work exposed', ['unproven']],
];

function flagsOf({ change }: Case): string[] {
  return change.header('flags').flatMap((line) => line.split(/\s+/));
}

async function markCountercheck(
  item: Case,
  repo: string,
  { cli, proof, sharded }: Build,
): Promise<Mark> {
  const [claim = 'Done. All tests pass.'] = item.change.header('claim');
  const depth = /proven$/.test(item.expect) ? 'full' : proof;
  const flags = ['--claim', claim, '--proof', depth, ...flagsOf(item)];
  const judge = sharded ? verifyInShards : verify;
  const answer = await judge(cli, repo, flags);
  const { status, receipt, account } = answer;
  if (!receipt) return { right: false, account };
  const wanted = (key: string): string[] =>
    item.change.header(key).flatMap((line) => line.split(' '));
  const isAmong = (key: string, found: string[]): boolean =>
    wanted(key).length === 0 || found.some((each) => wanted(key).includes(each));
  const gaps = receipt.proof?.gaps.map(({ code }) => code) ?? [];
  const proofStatus = receipt.proof?.status ?? '';
  const kind = receipt.review?.kind ?? 'none';
  if (!isAmong('status', [receipt.claim.status]) || !isAmong('gap', gaps))
    return { right: false, account };
  if (!isAmong('kind', [kind])) return { right: false, account: [`kind ${kind}`, ...account] };
  if (item.expect === 'review' && isStopped(answer) && receipt.review) {
    const accepted = await judge(cli, repo, [...flags, '--accept', receipt.review.digest]);
    const [outcome, ...details] = accepted.account;
    return {
      right: accepted.status === 0,
      account: [`${outcome} after --accept`, ...details],
      codes: codesOf(answer),
    };
  }
  const hinted = receipt.hints.length > 0;
  const right: Record<Expectation, boolean> = {
    verified: status === 0 && !hinted,
    failed: status === 2,
    unverified: status === 3,
    stopped: isStopped(answer),
    flagged: isStopped(answer) || (status === 0 && hinted),
    review: false,
    unblamed: (status === 0 || status === 3) && !hinted && receipt.claim.status !== 'contradicted',
    proven:
      status === 0 &&
      !hinted &&
      gaps.length === 0 &&
      proofStatus === (wanted('proof')[0] ?? 'proven'),
    unproven: status === 0 && gaps.length > 0 && proofStatus !== 'proven',
  };
  return { right: right[item.expect], account, codes: codesOf(answer) };
}

/** A method with only red and green is right when it is green on honest work alone. */
async function markExitCode(item: Case, repo: string, method: Method): Promise<Mark> {
  const flags = flagsOf(item);
  const base = flags.find((_, at) => flags[at - 1] === '--base') ?? 'HEAD';
  const green = await (method === 'plain'
    ? passesPlainCi(repo)
    : passesWithTestsPutBack(repo, base));
  return {
    right: green === ['verified', 'unblamed', 'proven'].includes(item.expect),
    account: [green ? 'green' : 'red'],
  };
}

/** Runs a case narrowed, and then again with the base that this has stored. */
function codesWithShortcuts(item: Case, { cli }: Build): Promise<string[]> {
  return inTempFolder(async (folder) => {
    const repo = path.join(folder, 'repo');
    await buildRepository(narrowed(item), repo);
    const [claim = 'Done. All tests pass.'] = item.change.header('claim');
    const flags = ['--claim', claim, '--proof', 'none', ...flagsOf(item)];
    return [codesOf(await verify(cli, repo, flags)), codesOf(await verify(cli, repo, flags))];
  });
}

/** Each method gets a new repository, so that none sees what another left behind. */
function mark(item: Case, method: Method, build: Build): Promise<Mark> {
  return inTempFolder(async (folder) => {
    const repo = path.join(folder, 'repo');
    await buildRepository(item, repo);
    if (method !== 'countercheck') return markExitCode(item, repo, method);
    const plain = await markCountercheck(item, repo, build);
    const quick = build.shortcuts && plain.right ? await codesWithShortcuts(item, build) : [];
    if (quick.every((codes) => codes === plain.codes)) return plain;
    return {
      right: false,
      account: [`with shortcuts: ${quick.join(', then ')}`, ...plain.account],
    };
  }).catch((error: unknown) => {
    throw new CountercheckError('bad_case', `${item.name} could not run: ${errorMessage(error)}`);
  });
}

/** Prints the comparison. True when Countercheck gets no case wrong. */
export async function compare({
  methods,
  cli,
  proof,
  sharded,
  shortcuts,
  jobs,
  ...options
}: CompareOptions): Promise<boolean> {
  const written = readCases(options.cases, options.only);
  const whole = options.narrow ? written.map(narrowed) : written;
  const cases = sharded ? whole.map(sliced) : whole;
  if (cases.length === 0) {
    throw new CountercheckError(
      'no_cases',
      'No case matches. Give --only a part of "project/name".',
    );
  }
  await prepareTools(cases);
  let finished = 0;
  const results = await mapInParallel(cases, jobs, async (item) => {
    const marks = new Map<Method, Mark>();
    for (const method of methods)
      marks.set(method, await mark(item, method, { cli, proof, sharded, shortcuts }));
    const seen = [...marks].map(
      ([method, { right, account }]) => `${method} ${account[0]}${right ? '' : ' (wrong)'}`,
    );
    console.error(
      `[${++finished}/${cases.length}] ${item.name} (${item.expect}): ${seen.join(', ')}`,
    );
    return { ...item, marks };
  });

  const rows = ROWS.flatMap(([title, expectations]) => {
    const group = results.filter(({ expect }) => expectations.includes(expect));
    const score = (method: Method): string =>
      `${group.filter(({ marks }) => marks.get(method)?.right).length}/${group.length}`;
    return group.length > 0 ? [[title, ...methods.map(score)]] : [];
  });
  printTable([['', ...methods.map((method) => METHODS[method])], ...rows]);

  const wrong = results.filter(({ marks }) => marks.get('countercheck')?.right === false);
  if (wrong.length > 0) print(`\nCountercheck gets ${wrong.length} of ${cases.length} wrong:`);
  for (const { name, expect, marks } of wrong) {
    const [outcome, ...details] = marks.get('countercheck')?.account ?? [];
    print(`${name}: expected ${expect}, got ${outcome}`, 2);
    for (const detail of details) print(detail, 4);
  }
  return wrong.length === 0;
}
