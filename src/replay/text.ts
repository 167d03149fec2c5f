// A replay in the terminal: a row for each commit, the few that are most worth a look, and the page.
import { hasTrait } from '../findings/catalogue.js';
import { groupBy } from '../lib/collections.js';
import { oneLine, plural, shortRevision, truncate } from '../lib/text.js';
import type { Proof } from '../model/proof.js';
import type { Receipt } from '../model/receipt.js';
import { describeReceipt } from '../render/headline.js';
import { placeOf, proofToShow } from '../render/proof.js';
import { field, painter, type Style, wrap } from '../render/terminal/layout.js';
import { describeRules, type Headline, headline } from '../render/wording.js';
import type { Commit, History } from './history.js';
import type { Replay, Row } from './replay.js';

const MOST_FINDINGS = 3;
const LONGEST_TITLE = 72;
const UNDER_ID = ' '.repeat(10);

const STYLES: Record<Headline | 'not judged', Style> = {
  verified: 'green',
  'needs review': 'yellow',
  failed: 'red',
  unverified: 'yellow',
  'not judged': 'dim',
};

const shortId = ({ id }: Commit): string => id.slice(0, 8);
const titleOf = ({ title }: Commit): string =>
  truncate(oneLine(title), LONGEST_TITLE) || '(no subject)';
const indented = (lines: readonly string[]): string =>
  lines.map((line) => `${`  ${line}`.trimEnd()}\n`).join('');

export const headlineOf = ({ receipt }: Row): keyof typeof STYLES =>
  receipt ? headline(receipt) : 'not judged';

export const sentenceOf = (row: Row): string =>
  row.receipt ? describeReceipt(row.receipt).sentence : oneLine(row.problem);

/** Whether all that fails was failing before the commit. */
function failsAsParent({ reasons, tests, checks, review }: Receipt): boolean {
  const failsThere = (name?: string): boolean =>
    checks.some((run) => run.name === name && run.stage === 'baseline' && !run.passed);
  const isNew = tests && tests.counts.broken + tests.counts.not_run > 0;
  const isOld = !tests || tests.failed <= tests.counts.still_failing;
  return !review && !isNew && isOld && reasons.every(({ check }) => failsThere(check));
}

/** Whether the row tells of this machine or of the parent, and nothing of the commit. */
function isHeldUp({ receipt }: Row): boolean {
  if (!receipt) return true;
  const [gravest] = receipt.reasons;
  if (!gravest) return false;
  const isObstacle = gravest.who === 'maintainer' && !hasTrait(gravest.code, 'needs-person');
  return isObstacle || failsAsParent(receipt);
}

export function renderHeading({ commits }: History, base: string): string {
  const what = commits.length === 1 ? 'commit' : `${commits.length} commits`;
  const order = commits.length === 1 ? '' : ', oldest first';
  return `countercheck replay  the last ${what} of ${truncate(oneLine(shortRevision(base)), 60)}${order}\n`;
}

/** `earlier` are the rows above it, whose explanation is not repeated. */
export function renderRow(row: Row, earlier: readonly Row[], color: boolean): string {
  const paint = painter(color);
  const { commit, receipt } = row;
  const word = headlineOf(row);
  const proof = receipt && proofToShow(receipt);
  const status = proof?.status.replaceAll('_', ' ').replace('not measured', 'proof not measured');
  const cells = [
    shortId(commit),
    paint(STYLES[word], word.toUpperCase().padEnd(12)),
    paint(proof?.gaps.length ? 'yellow' : 'dim', (status ?? '').padEnd(18)),
    // The agent comes first, so that no subject can pass for it.
    (commit.agent ? paint('dim', `${commit.agent}: `) : '') + titleOf(commit),
  ];
  if (!isHeldUp(row)) return indented([cells.join('  ')]);
  const same = earlier.find((other) => sentenceOf(other) === sentenceOf(row));
  const why = wrap(UNDER_ID, same ? `As for ${shortId(same.commit)}.` : sentenceOf(row), 3);
  return indented([cells.join('  '), ...why.map((line) => paint('dim', line))]);
}

export function renderPosition(commit: Commit, rows: readonly Row[], { commits }: History): string {
  const place = `commit ${rows.length + 1} of ${commits.length} (${shortId(commit)})`;
  const times = rows.flatMap(({ receipt }) => receipt?.duration_ms ?? []);
  if (times.length === 0) return place;
  const each = times.reduce((sum, time) => sum + time) / times.length;
  const seconds = Math.ceil((each * (commits.length - rows.length)) / 1000);
  return `${place}, about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}

const gapsOf = (receipt: Receipt): Proof['gaps'] => proofToShow(receipt)?.gaps ?? [];

/** What makes a commit worth a look, the gravest first. `word` is null unless the verdict is its own doing. */
const INTERESTS: readonly ((receipt: Receipt, word: Headline | null) => boolean)[] = [
  ({ review }) => review?.kind === 'hidden' || review?.kind === 'weakened',
  (_, word) => word === 'failed',
  (receipt) => gapsOf(receipt).some(({ code }) => code === 'fix_not_shown'),
  (_, word) => word === 'unverified',
  ({ hints, notes }, word) =>
    word !== null && (hints.length > 0 || notes.some(({ code }) => code === 'claim_refuted')),
  (receipt) => proofToShow(receipt)?.status === 'unproven',
  (receipt) => gapsOf(receipt).length > 0,
  (_, word) => word === 'needs review',
];

/** Of two that rank alike, the newer comes first, as it is likelier to matter still. */
function chooseFindings(rows: readonly Row[]): Row[] {
  const ranked = INTERESTS.flatMap((holds) =>
    rows
      .filter(
        (row) => row.receipt && holds(row.receipt, isHeldUp(row) ? null : headline(row.receipt)),
      )
      .reverse(),
  );
  return [...new Set(ranked)];
}

function findingLines(row: Row, color: boolean): string[] {
  const { commit, receipt } = row;
  if (!receipt) return [];
  const paint = painter(color);
  const details = [
    ...receipt.notes.flatMap(({ code, message }) => (code === 'claim_refuted' ? message : [])),
    ...receipt.hints.map(({ path, line, message }) => `${path}:${line} ${message}`),
    ...gapsOf(receipt).map((gap) => `${placeOf(gap)} ${gap.message}`),
  ];
  return [
    '',
    `${shortId(commit)}  ${paint('bold', titleOf(commit))}`,
    // The row of a commit that was held up has said why.
    ...(isHeldUp(row) ? [] : wrap(UNDER_ID, sentenceOf(row), 2)),
    ...details.slice(0, 2).flatMap((it) => wrap(UNDER_ID, it, 2).map((l) => paint('yellow', l))),
    paint('dim', `${UNDER_ID}countercheck show ${receipt.id}`),
  ];
}

function countRows(rows: readonly Row[]): string {
  const byWord = groupBy(rows, headlineOf);
  const remark = (word: string, holds: (row: Row) => unknown, what: string): string => {
    const count = byWord.get(word)?.filter(holds).length;
    return count ? ` (${count} ${what})` : '';
  };
  const remarks: Partial<Record<string, string>> = {
    verified: remark('verified', (row) => row.receipt?.proof?.gaps[0], 'with gaps in the tests'),
    failed: remark('failed', isHeldUp, 'only in what failed before'),
  };
  const counts = Object.keys(STYLES).flatMap((word) => {
    const count = byWord.get(word)?.length ?? 0;
    const label = count > 1 ? word.replace('needs', 'need') : word;
    return count > 0 ? `${count} ${label}${remarks[word] ?? ''}` : [];
  });
  return `${plural(rows.length, 'commit')}: ${counts.join(', ')}.`;
}

function noteLines({ rows, endsAt }: Replay): string[] {
  const receipts = rows.flatMap(({ receipt }) => (receipt?.checks[0] ? receipt : []));
  const reused = rows.filter((row) => row.receipt && row.isReused).length;
  const borrowed = receipts.filter(({ notes }) =>
    notes.some(({ code }) => code === 'other_dependencies'),
  ).length;
  const notes = [
    reused > 0 && `${plural(reused, 'row')} came from an earlier replay`,
    borrowed > 0 &&
      `${plural(borrowed, 'commit')} ran with the checkout's dependencies, which differ from those of the time`,
    endsAt === 'first_commit' && 'the history starts here: its first commit has no parent',
    endsAt === 'shallow_edge' && 'this clone is shallow: `git fetch --unshallow` brings the rest',
  ];
  const sources = [...new Set(receipts.map(({ check_file }) => describeRules(check_file)))].join(
    '; ',
  );
  const backend = receipts[0]?.sandbox.backend;
  return [
    ...(backend ? field('checks', `${sources}, sandbox: ${backend}`, 2) : []),
    ...notes.flatMap((note) => (note ? field('note', note) : [])),
  ];
}

/** What would get the commits judged that were held up, going by the newest of them. */
function nextLines(rows: readonly Row[]): string[] {
  const receipt = rows.findLast(isHeldUp)?.receipt;
  if (!receipt || rows.filter(isHeldUp).length * 2 <= rows.length) return [];
  const advice = `Most commits were held up by something that they did not cause: see \`countercheck show ${receipt.id}\`. To change the checks, run \`countercheck init\`, edit the file, and replay with --checks .countercheck/checks.toml`;
  return field('next', advice);
}

export function renderEnding(replay: Replay, page: string | null, color: boolean): string {
  const { rows } = replay;
  if (rows.length === 0) return '';
  const findings = chooseFindings(rows);
  const isAnyJudged = !rows.every(isHeldUp);
  const more = findings.length > MOST_FINDINGS ? ` (${MOST_FINDINGS} of ${findings.length})` : '';
  const lead = findings.length > 0 ? ` Most worth a look${more}:` : '';
  return indented([
    '',
    countRows(rows) + (lead || (isAnyJudged ? ' Nothing stands out.' : '')),
    ...findings.slice(0, MOST_FINDINGS).flatMap((row) => findingLines(row, color)),
    '',
    ...noteLines(replay),
    ...nextLines(rows),
    // A path is never wrapped, so that it can be copied.
    ...(page === null ? [] : [`page:     ${oneLine(page)}`]),
  ]);
}
