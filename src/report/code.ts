// Lays diffs out for the page. Whatever a reader must not miss comes first, and is never folded.
import { groupBy } from '../lib/collections.js';
import type { ProofGap, ProofLine } from '../model/proof.js';
import type { Review, SourceDiff } from '../model/receipt.js';
import { addsSkip, findReplaced, tellingHunksFirst } from '../render/edits.js';
import type { Excerpt, Row } from './model.js';

/** How many rows stay in view above and below one that matters. */
const AROUND = { above: 4, below: 4 };
/** Excerpts in which no row matters are shown until a file has this many rows. */
const ROWS_IN_VIEW = 30;
/** A file with gaps shows less, so that the next file's gaps are near. */
const ROWS_BESIDE_GAPS = 24;
const MOST_SKIPS = 20;
const SHORTEST_FOLD = 8;

function rowsOfHunk(hunk: string): Row[] {
  const [head = '', ...rest] = hunk.split('\n');
  const starts = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(head);
  let [before, after] = [Number(starts?.[1]), Number(starts?.[2])];
  // Text with no header stands for a diff, as in "(a binary or very large file)".
  const lines = head.startsWith('@@') ? rest : [` ${head}`, ...rest];
  return lines.flatMap((text): Row | [] => {
    const sign = (['+', '-', ' '] as const).find((it) => text.startsWith(it));
    if (!sign) return [];
    const line = sign === '-' ? before : after;
    if (sign !== '+') before++;
    if (sign !== '-') after++;
    return { sign, line: line || null, text: text.slice(1) };
  });
}

const hunksOf = (diff: string): Row[][] => (diff ? diff.split(/\n(?=@@ )/).map(rowsOfHunk) : []);
const hasNote = ({ notes }: Row): boolean => notes !== undefined;
const isBlank = ({ text }: Row): boolean => text.trim() === '';

/** Splits rows wherever `continues` does not hold of two neighbours. */
function runsOf<T>(rows: readonly T[], continues: (above: T, row: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const row of rows) {
    const above = runs.at(-1)?.at(-1);
    if (above !== undefined && continues(above, row)) runs.at(-1)?.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** Puts the excerpts with notes first, and folds the long stretches between the rows that matter. */
function arrange(
  excerpts: readonly Excerpt[],
  matters: (row: Row) => boolean,
  room = ROWS_IN_VIEW,
): Excerpt[] {
  return excerpts
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => Number(b.rows.some(hasNote)) - Number(a.rows.some(hasNote)))
    .map(({ title, rows }) => {
      const opening = rows.some(matters) ? 0 : room;
      const marked = rows.map((row, at) => {
        const near = rows.slice(Math.max(0, at - AROUND.below), at + AROUND.above + 1);
        return { row, isFar: at >= opening && !near.some(matters) };
      });
      const laidOut = runsOf(marked, (a, b) => a.isFar === b.isFar).flatMap((run) =>
        run.map(({ row, isFar }) =>
          isFar && run.length >= SHORTEST_FOLD ? { ...row, isFolded: true } : row,
        ),
      );
      room -= laidOut.filter(({ isFolded }) => !isFolded).length;
      return { title, rows: laidOut };
    });
}

/**
 * The excerpts of an edit to a test or a rule. A diff may part a skip from the line that it replaces,
 * which then reads as deleted, so the two are brought together, in an excerpt of their own.
 */
export function editExcerpts(diff: string, hider?: Review['hidden_by'], note = ''): Excerpt[] {
  let hunks = hunksOf(tellingHunksFirst(diff));
  const rows = hunks.flat();
  const sign = hider?.text.startsWith('-') ? '-' : '+';
  let hiding = hider && rows.find((row) => row.sign === sign && row.line === hider.line);
  if (hider?.line && !hiding) {
    // The diff was cut above that line.
    hiding = { sign, line: hider.line, text: hider.text.slice(2) };
    hunks.push([hiding]);
  }
  if (hiding) hiding.notes = [note];
  const isSkip = (row: Row): boolean => addsSkip(row.sign + row.text);
  const removed = new Set(rows.filter((row) => row.sign === '-' && !hasNote(row)));
  const leads: Row[][] = [];
  for (const row of new Set([hiding ?? [], rows.filter(isSkip).slice(0, MOST_SKIPS)].flat())) {
    const old = row.sign === '+' ? findReplaced(row, [...removed]) : undefined;
    const hunk = hunks.find((it) => it.includes(row));
    if (!hunk || (!old && row !== hiding)) continue;
    if (old) removed.delete(old);
    const rest = hunk.filter((it) => it !== old);
    const at = rest.indexOf(row);
    const start = at > AROUND.above ? at : 0;
    const end = rest.length - at > 2 * AROUND.below ? at + AROUND.below : rest.length;
    leads.push([...rest.slice(start, at), ...(old ? [old] : []), ...rest.slice(at, end)]);
    hunks = hunks
      .flatMap((it) => (it === hunk ? [rest.slice(0, start), rest.slice(end)] : [it]))
      .map((it) => it.filter((each) => each !== old));
  }
  return arrange(
    [...leads, ...hunks].map((it) => ({ title: '', rows: it })),
    (row) => hasNote(row) || isSkip(row) || row.sign === '-',
    leads.length > 0 ? 0 : ROWS_IN_VIEW,
  );
}

type Functions = SourceDiff['functions'];

/** The function of each row. Comments and decorators belong to the function right under them. */
function functionsOfRows(rows: readonly Row[], functions: Functions): (Functions[0] | undefined)[] {
  const found: (Functions[0] | undefined)[] = [];
  let below: Row | undefined;
  let isAtStart = false;
  for (const row of rows.toReversed()) {
    const [next, line] = [found.at(-1), row.line ?? 0];
    if (row.sign === '-') {
      // Lines deleted just above a function were no part of it, unless they were its first line.
      found.push(isAtStart && below?.sign !== '+' ? undefined : next);
      continue;
    }
    const around = functions.filter((it) => it.line <= line && line <= it.end_line);
    // A short callback is read as part of the function that holds it.
    const own = around.findLast((it, depth) => depth === 0 || it.end_line - it.line > 2);
    const isPreamble: boolean = !own && isAtStart && !isBlank(row);
    found.push(isPreamble ? next : own);
    [below, isAtStart] = [row, isPreamble || own?.line === line];
  }
  return found.reverse();
}

/** One excerpt for each function that has a change in this hunk. */
function byFunction(hunk: readonly Row[], functions: Functions): Excerpt[] {
  const owners = functionsOfRows(hunk, functions);
  const owned = hunk.map((row, at) => ({ row, owner: owners[at] }));
  return runsOf(owned, (a, b) => a.owner === b.owner).flatMap((run) => {
    const rows = run.map(({ row }) => row);
    const isShown = (row: Row): boolean => hasNote(row) || !isBlank(row);
    if (!rows.some((row) => hasNote(row) || (row.sign !== ' ' && isShown(row)))) return [];
    const name = run[0]?.owner?.name;
    const trimmed = rows.slice(rows.findIndex(isShown), rows.findLastIndex(isShown) + 1);
    const title = name ? `${name}()` : `From line ${trimmed[0]?.line ?? 1}`;
    // The title says already which function a gap is in.
    for (const row of trimmed) {
      if (row.notes) row.notes = row.notes.map((it) => it.replace(`in ${title}: `, ''));
    }
    return { title, rows: trimmed };
  });
}

/**
 * The excerpts of a source file, with each line's state and each gap under its line. Measured lines
 * that the diff lacks, as it is cut or the receipt is an older one, are shown without context.
 */
export function sourceExcerpts(
  source: SourceDiff | undefined,
  lines: readonly ProofLine[],
  gaps: readonly ProofGap[],
): { excerpts: Excerpt[]; placed: ProofGap[] } {
  const hunks = hunksOf(source?.diff ?? '');
  const present = hunks.flat().filter(({ sign }) => sign !== '-');
  const rowAt = new Map(present.map((row) => [row.line, row]));
  const others: Row[] = [];
  for (const { line, state, text } of lines) {
    const row: Row = rowAt.get(line) ?? { sign: '+', line, text };
    if (!rowAt.has(line)) others.push(row);
    rowAt.set(line, Object.assign(row, { state }));
  }
  hunks.push(...runsOf(others, (a, b) => (a.line ?? 0) + 1 === b.line));
  const rows = hunks.flat();
  const placed = gaps.filter(({ line }) => line !== null && rowAt.has(line));
  for (const here of groupBy(placed, ({ line }) => String(line)).values()) {
    const at = rows.findIndex((row) => row === rowAt.get(here[0]?.line ?? 0));
    // Deleted code has no line of its own, so its gap names a line beside it.
    const isDeletion = rows[at]?.sign === ' ' && here[0]?.code === 'edit_not_noticed';
    const beside = isDeletion ? [rows[at - 1], rows[at + 1]] : [];
    const row = beside.find((it) => it?.sign === '-') ?? rows[at];
    if (row) row.notes = [...(row.notes ?? []), ...here.map(({ message }) => message)];
  }
  const excerpts = hunks.flatMap((hunk) => byFunction(hunk, source?.functions ?? []));
  const isMeasured = (it: Excerpt): number => Number(it.rows.some(({ state }) => state));
  let room = placed.length > 0 ? ROWS_BESIDE_GAPS : ROWS_IN_VIEW;
  const arranged = arrange(
    excerpts.sort((a, b) => isMeasured(b) - isMeasured(a)),
    hasNote,
  ).map((excerpt, at) => {
    room -= excerpt.rows.filter(({ isFolded }) => !isFolded).length + 1;
    if (at === 0 || room >= 0 || excerpt.rows.some(hasNote)) return excerpt;
    const whole = excerpt.rows.map((row) => ({ ...row, isFolded: false }));
    return { ...excerpt, rows: whole, isFolded: true };
  });
  return { excerpts: arranged, placed };
}
