// The change's edits to protected files.
import { listSome, oneLine, plural, printable, truncate } from '../../lib/text.js';
import type { Receipt } from '../../model/receipt.js';
import {
  describeHider,
  type Edit,
  isPureMove,
  keyLines,
  listEdits,
  notableEdits,
  tellingHunksFirst,
} from '../edits.js';
import { waivesProof } from '../wording.js';
import { field, INDENT, LINE_WIDTH, some, type View } from './layout.js';

const MOST_EDITS = 4;
const KEY_LINES = 6;

const pathOf = (path: string, limit = 100): string => truncate(oneLine(path), limit);

function titleOf({ path, change, movedTo, diff, isRestored, isTestKeysOnly }: Edit): string {
  if (movedTo !== undefined) {
    const state = diff === undefined ? '' : diff === '' ? ' (unchanged)' : ' (and edited)';
    return `protected Moved: ${pathOf(path, 60)} -> ${pathOf(movedTo, 60)}${state}`;
  }
  const kind = change.charAt(0).toUpperCase() + change.slice(1);
  const action = isRestored ? " -> checked with the base's version" : '';
  return `protected ${kind}: ${pathOf(path)}${action}${isTestKeysOnly ? ' (test keys only)' : ''}`;
}

function diffLines(lines: readonly string[], { paint }: View): string[] {
  return lines.map((line) => {
    const style = line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : 'dim';
    return paint(style, truncate(INDENT + line.replaceAll('\t', '  '), LINE_WIDTH).trimEnd());
  });
}

/** Sets each old line beside its new one, where both fit. */
function sideBySide(lines: readonly string[], view: View): string[] {
  const [old = '', now = '', ...rest] = lines;
  const isPaired = old.startsWith('-') && now.startsWith('+') && !rest[0]?.startsWith('+');
  const [left, right] = [oneLine(old), oneLine(now)];
  if (!isPaired || `${INDENT}${left}   ${right}`.length > LINE_WIDTH) return diffLines(lines, view);
  return [
    `${INDENT}${view.paint('red', left)}   ${view.paint('green', right)}`,
    ...sideBySide(rest, view),
  ];
}

function wholeEdit(edit: Edit, view: View): string[] {
  const diff = edit.diff ? printable(tellingHunksFirst(edit.diff)).split('\n') : [];
  // A line of a diff that lacks its sign could pass for one of ours.
  const signed = diff.map((line) => (/^(?:[-+ ]|@@)/.test(line) ? line : `| ${line}`));
  const isNew = edit.change === 'added' && !edit.isTestKeysOnly;
  return [isNew ? `new file: ${pathOf(edit.path)}` : titleOf(edit), ...diffLines(signed, view)];
}

export function editLines(receipt: Receipt, view: View): string[] {
  if (view.isFull) return listEdits(receipt).flatMap((edit) => wholeEdit(edit, view));
  const { review } = receipt;
  if (review?.accepted) {
    const paths = listSome(review.edits.map(({ path }) => pathOf(path, 40)));
    const how = waivesProof(receipt) ? 'without the required proof' : 'as it is';
    const what = paths ? `the edits to ${paths}` : `the change, ${how}`;
    return field('accepted', what + (review.accepted_by ? `, by ${review.accepted_by}` : ''), 2);
  }
  const edits = notableEdits(receipt);
  const hider = describeHider(receipt);
  const show = review?.kind === 'updated' ? sideBySide : diffLines;
  const [firstMove, ...otherMoves] = edits.filter(isPureMove);
  const others = edits.filter((edit) => !isPureMove(edit));
  const room = receipt.verdict === 'verified' ? 0 : others.length > 2 ? KEY_LINES / 2 : KEY_LINES;
  return [
    ...some(others, MOST_EDITS, 'edited file', (edit) => {
      const isGone = edit.change === 'deleted' && edit.movedTo === undefined;
      if (hider && edit.path === review?.hidden_by?.path) {
        return [
          titleOf(edit),
          `${INDENT}${pathOf(hider.place)} ${hider.does}`,
          ...diffLines(hider.text ? [oneLine(hider.text)] : [], view),
        ];
      }
      return [titleOf(edit), ...show(isGone ? [] : keyLines(edit.diff ?? '', room), view)];
    }),
    ...(firstMove ? [titleOf(firstMove)] : []),
    ...(otherMoves.length > 0
      ? [`${INDENT}… and ${plural(otherMoves.length, 'more file')} moved unchanged`]
      : []),
  ];
}
