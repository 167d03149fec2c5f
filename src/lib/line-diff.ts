import { structuredPatch, type StructuredPatchHunk } from 'diff';

// Diffing takes time in proportion to the square of the number of edits.
const MOST_EDITS = 2000;

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Diffs two texts. With too many edits, it gives one hunk: all the old lines, then all the new. */
export function diffHunks(before: string, after: string, context: number): StructuredPatchHunk[] {
  const options = { context, maxEditLength: MOST_EDITS, stripTrailingCr: true };
  const patch = before && after && structuredPatch('', '', before, after, '', '', options);
  if (patch) return patch.hunks;
  const removed = splitLines(before).map((line) => `-${line}`);
  const added = splitLines(after).map((line) => `+${line}`);
  const lines = removed.concat(added);
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines }];
}

export function unifiedDiff(before: string, after: string): string {
  return diffHunks(before, after, 2)
    .flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      hunk.lines.join('\n'),
    ])
    .join('\n');
}
