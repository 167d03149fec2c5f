// The changed source as a reader needs it beside the proof: with context, and with its functions' names.
import type { Change } from '../../execute/change.js';
import { isCodePath } from '../../files/paths.js';
import { eachEdit, type EditedFile } from '../../files/trees.js';
import { parse } from '../../languages/parse.js';
import { diffHunks } from '../../lib/line-diff.js';
import { truncate } from '../../lib/text.js';
import type { Proof } from '../../model/proof.js';
import type { SourceDiff } from '../../model/receipt.js';
import { descendants, field, isFunction, type SyntaxNode } from '../../syntax/nodes.js';
import { sourceChanges } from '../change/edited.js';

const CONTEXT = 3;
const MOST_FILES = 30;
const MOST_LINES = { file: 600, all: 2000 };
const LONGEST_LINE = 200;
const LONGEST_NAME = 80;

/** A function with no name of its own goes by what it is assigned to. */
function nameOfFunction(node: SyntaxNode): string | undefined {
  const holder = ['name', 'key', 'left'].map((role) => field(node.parent, role)).find(Boolean);
  const isValue = node.field === 'value' || node.field === 'right';
  return (field(node, 'name') ?? (isValue ? holder : undefined))?.text;
}

interface Stretch {
  readonly text: string;
  readonly length: number;
  readonly start: number;
  readonly end: number;
}

/** The hunks that fit in `room` lines. Those with a gap are the last to be left out. */
function fittingHunks(file: EditedFile, gapLines: readonly number[], room: number): Stretch[] {
  const hunks = diffHunks(file.before, file.after, CONTEXT);
  const hasGap = ({ newStart, newLines }: (typeof hunks)[number]): number =>
    Number(gapLines.some((line) => newStart <= line && line <= newStart + newLines));
  return hunks
    .toSorted((a, b) => hasGap(b) - hasGap(a))
    .flatMap(({ oldStart, newStart, lines }) => {
      const kept = lines.slice(0, room).map((line) => truncate(line, LONGEST_LINE));
      room -= kept.length;
      const [old, fresh] = [/^[- ]/, /^[+ ]/].map((sign) => kept.filter((it) => sign.test(it)));
      const head = `@@ -${oldStart},${old?.length ?? 0} +${newStart},${fresh?.length ?? 0} @@`;
      const end = newStart + (fresh?.length ?? 0);
      const text = [head, ...kept].join('\n');
      return kept.length > 0 ? { text, length: kept.length, start: newStart, end } : [];
    })
    .sort((a, b) => a.start - b.start);
}

async function functionsIn(
  { path, after }: EditedFile,
  hunks: readonly Stretch[],
): Promise<SourceDiff['functions']> {
  const file = await parse(path, after);
  return descendants(file?.root)
    .filter(isFunction)
    .filter(({ line, endLine }) => hunks.some(({ start, end }) => line < end && start <= endLine))
    .flatMap((node) => {
      const name = nameOfFunction(node);
      return name
        ? { name: truncate(name, LONGEST_NAME), line: node.line, end_line: node.endLine }
        : [];
    })
    .slice(0, MOST_LINES.file);
}

/** The diffs of the files that proof is about, starting with those that have gaps. */
export async function describeSourceDiffs(
  change: Change,
  proof: Proof | null,
): Promise<SourceDiff[]> {
  if (!proof || proof.status === 'nothing_to_prove') return [];
  if (proof.status === 'not_measured' && proof.files.length === 0) return [];
  const source = sourceChanges(change).filter(({ path }) => isCodePath(path));
  const paths = new Set([...proof.gaps, ...proof.files, ...source].map(({ path }) => path));
  const changed = new Map(change.snapshot.changes.map((edit) => [edit.path, edit]));
  const edits = [...paths].flatMap((path) => changed.get(path ?? '') ?? []).slice(0, MOST_FILES);
  const diffs: SourceDiff[] = [];
  let room = MOST_LINES.all;
  for await (const file of eachEdit(change.trees, edits)) {
    const { path } = file;
    const gapLines = proof.gaps.flatMap((gap) => (gap.path === path ? (gap.line ?? []) : []));
    const hunks = fittingHunks(file, gapLines, Math.min(room, MOST_LINES.file));
    if (hunks.length === 0) continue;
    for (const { length } of hunks) room -= length;
    const diff = hunks.map(({ text }) => text).join('\n');
    diffs.push({ path, diff, functions: await functionsIn(file, hunks) });
  }
  return diffs;
}
