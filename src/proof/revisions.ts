// Parses both versions of the changed source files, within bounds on time and memory.
import { parse } from '../languages/parse.js';
import type { FileChange } from '../model/tree.js';
import type { Revision } from '../syntax/rules.js';
import { shapeOfFile } from '../syntax/statements.js';
import { OUT_OF_TIME, type ProofContext } from './context.js';

/** With their statements, the trees that are kept take about 200 MB at most. */
const MOST_NODES = 600_000;
/** Parsing may use this share of the budget, so that the files that were read are also measured. */
const SHARE_OF_BUDGET = 0.5;

interface Revisions {
  /** A file that differs only in formatting and comments is in neither list, and its trees are let go. */
  readonly revisions: Revision[];
  readonly unread: { path: string; reason: string }[];
}

export async function readRevisions(
  context: ProofContext,
  edits: readonly FileChange[],
): Promise<Revisions> {
  const { revisions, unread }: Revisions = { revisions: [], unread: [] };
  const deadline = performance.now() + context.timeLeftMs * SHARE_OF_BUDGET;
  let room = MOST_NODES;
  for (const edit of edits) {
    const { path } = edit;
    if (room <= 0 || performance.now() > deadline) {
      const reason = room <= 0 ? 'the change is too large for proof to read it all' : OUT_OF_TIME;
      unread.push({ path, reason });
      continue;
    }
    const textOf = await context.change.trees.readTexts([edit.before, edit.after]);
    const [was, is] = [textOf(edit.before), textOf(edit.after)];
    const after = edit.after && is !== undefined ? await parse(path, is) : null;
    if (edit.after && !after) {
      unread.push({ path, reason: 'it is too large to parse, or is not text' });
      continue;
    }
    const before = was ? await parse(path, was) : null;
    if (before && after && !after.hasErrors && shapeOfFile(before) === shapeOfFile(after)) continue;
    room -= (before?.nodeCount ?? 0) + (after?.nodeCount ?? 0);
    revisions.push({ before, after });
  }
  return { revisions, unread };
}
