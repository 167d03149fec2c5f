import { plural, truncate } from '../../lib/text.js';
import type { CheckResult, Receipt } from '../../model/receipt.js';
import { type Edit, isPureMove, listEdits, tellingHunksFirst } from '../edits.js';
import { hasCommandFailed, runsToShow } from '../failures.js';
import { describeStage, INSPECTIONS, quoteClaim } from '../wording.js';
import { bullets } from './list.js';
import { code, codeBlock, fold } from './text.js';

/** A longer claim is cut in the comment's opening and given in a fold. */
export const SHORT_CLAIM = 100;

const BLOCK_LIMIT = 6000;
const MOST_EDITS = 20;

/** The evidence that is folded away, most useful first. */
export function renderFolds(receipt: Receipt): string[] {
  const failures = runsToShow(receipt).filter((check) => !check.passed);
  const all = receipt.verdict === 'verified' && !receipt.review ? [] : listEdits(receipt);
  const moves = all.filter(isPureMove);
  const diffs = all.filter(({ diff }) => diff);
  const edits = diffs.slice(0, MOST_EDITS).map((edit) => editFold(edit, receipt));
  const moreEdits = diffs.length - edits.length;
  const outputs = failures.map((check) => outputFold(check, receipt));
  const claim = receipt.claim.text ?? '';
  const showClaim =
    receipt.verdict !== 'verified' && quoteClaim(receipt.claim, Infinity).length > SHORT_CLAIM;
  return [
    // Only one output comes before the edits to accept, so that long output cannot crowd them out.
    ...outputs.slice(0, 1),
    ...edits,
    ...(moreEdits > 0 ? [`${plural(moreEdits, 'more edit')}: see the change itself.`] : []),
    ...(moves.length > 0
      ? [
          fold(
            `${plural(moves.length, 'file')} moved unchanged`,
            null,
            bullets(moves, describeMove),
          ),
        ]
      : []),
    ...outputs.slice(1),
    ...(showClaim
      ? [fold('The claim', null, codeBlock(truncate(claim, BLOCK_LIMIT), 'text'))]
      : []),
  ];
}

function describeMove({ path, movedTo = '' }: Edit): string {
  return `${code(path)} → ${code(movedTo)}`;
}

function editFold({ path, change, movedTo, diff = '' }: Edit, { review }: Receipt): string {
  const label = !review ? 'Edit' : review.accepted ? 'Accepted edit' : 'Edit to review';
  const block = codeBlock(truncate(tellingHunksFirst(diff, BLOCK_LIMIT), BLOCK_LIMIT), 'diff');
  return movedTo === undefined
    ? fold(`${label} (${change}):`, path, block)
    : fold(`${label} (moved):`, `${path} → ${movedTo}`, block);
}

function outputFold(check: CheckResult, receipt: Receipt): string {
  const output = check.output_tail.trimEnd();
  const block = output && codeBlock(shorten(output, check), 'text');
  const command = code(check.command, 500);
  if (check.kind !== 'command') {
    const rule = `${check.kind === 'readback' ? 'Asked' : 'Pattern'}: ${command}`;
    return fold(`${INSPECTIONS[check.kind]}:`, check.name, `${rule}\n\n${block}`.trimEnd());
  }
  return fold(
    `${hasCommandFailed(check) ? 'Failing output' : 'Output'} ${describeStage(check, receipt)}:`,
    check.name,
    `Command: ${command}\n\n${block || 'It printed nothing.'}`,
  );
}

/** Runners sum up last, so the end of a command's output is the part to keep. */
function shorten(output: string, { kind }: CheckResult): string {
  if (kind !== 'command' || output.length <= BLOCK_LIMIT) return truncate(output, BLOCK_LIMIT);
  return `…${output.slice(-BLOCK_LIMIT).toWellFormed()}`;
}
