import type { CheckResult, Receipt } from '../core/receipt.js';
import { oneLine, truncate } from '../core/text.js';
import { code, codeBlock, fold } from './markdown-text.js';
import { checksOfChange } from './wording.js';

/** A longer claim is cut in the comment's opening and given in a fold. */
export const SHORT_CLAIM = 200;

const BLOCK_LIMIT = 6000;

const STAGES: Record<CheckResult['stage'], string> = {
  locked: "with the base's tests",
  submitted: 'as submitted',
  baseline: 'on the base',
  canary: 'with a planted failure',
};

export function describeStage(check: CheckResult, receipt: Receipt): string {
  return receipt.check_file.locked
    ? STAGES[check.stage]
    : `${STAGES[check.stage]}, under the change's own check file`;
}

/** One line, in which a title does not run into its body. */
export function joinLines(text: string): string {
  return text.split('\n').map(oneLine).filter(Boolean).join(' / ');
}

/** The evidence that is folded away, most useful first. */
export function renderFolds(receipt: Receipt): string[] {
  const failures = checksOfChange(receipt).filter((check) => !check.passed);
  const edits = (receipt.review?.edits ?? []).map(({ path, change, diff }) =>
    fold(`Edit to review (${change}):`, path, codeBlock(truncate(diff, BLOCK_LIMIT), 'diff')),
  );
  const claim = receipt.claim.text ?? '';
  const showClaim = receipt.verdict !== 'verified' && joinLines(claim).length > SHORT_CLAIM;
  return [
    ...failures.map((check) => outputFold(check, receipt)),
    ...edits,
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
