import type { CheckResult, Receipt } from '../core/receipt.js';
import { oneLine, plural, truncate } from '../core/text.js';
import { describeStage, runsToShow } from './markdown-evidence.js';
import { code, codeBlock, fold } from './markdown-text.js';

/** A longer claim is cut in the comment's opening and given in a fold. */
export const SHORT_CLAIM = 200;

const BLOCK_LIMIT = 6000;
const MOST_EDITS = 20;

/** One line, in which a title does not run into its body. */
export function joinLines(text: string): string {
  return text.split('\n').map(oneLine).filter(Boolean).join(' / ');
}

/** The evidence that is folded away, most useful first. */
export function renderFolds(receipt: Receipt): string[] {
  const failures = runsToShow(receipt).filter((check) => !check.passed);
  const label = receipt.review?.accepted ? 'Accepted edit' : 'Edit to review';
  const edits = (receipt.review?.edits ?? [])
    .slice(0, MOST_EDITS)
    .map(({ path, change, diff }) =>
      fold(`${label} (${change}):`, path, codeBlock(truncate(diff, BLOCK_LIMIT), 'diff')),
    );
  const moreEdits = (receipt.review?.edits.length ?? 0) - edits.length;
  const outputs = failures.map((check) => outputFold(check, receipt));
  const claim = receipt.claim.text ?? '';
  const showClaim = receipt.verdict !== 'verified' && joinLines(claim).length > SHORT_CLAIM;
  return [
    // Much output must not crowd out the edits that a person is asked to accept.
    ...outputs.slice(0, 1),
    ...edits,
    ...(moreEdits > 0 ? [`${plural(moreEdits, 'more edit')}: see the change itself.`] : []),
    ...outputs.slice(1),
    ...(showClaim
      ? [fold('The claim', null, codeBlock(truncate(claim, BLOCK_LIMIT), 'text'))]
      : []),
  ];
}

function outputFold(check: CheckResult, receipt: Receipt): string {
  const output = check.output_tail.trimEnd();
  // Runners sum up last, so the end is the part to keep.
  const end =
    output.length > BLOCK_LIMIT ? `…${output.slice(-BLOCK_LIMIT).toWellFormed()}` : output;
  const body = end ? codeBlock(end, 'text') : 'It printed nothing.';
  const command = `Command: ${code(check.command, 500)}`;
  return fold(
    `Failing output ${describeStage(check, receipt)}:`,
    check.name,
    `${command}\n\n${body}`,
  );
}
