// The few facts that a comment shows unfolded: the edit, the failure and the proof.
import { plural, truncate } from '../../lib/text.js';
import type { ProofGap } from '../../model/proof.js';
import type { Receipt } from '../../model/receipt.js';
import { describeHider, keyLines, notableEdits } from '../edits.js';
import {
  countFailing,
  describeHistory,
  errorExcerpt,
  failAlike,
  type FailingTest,
  failingTests,
  hasCommandFailed,
  hasTestMessages,
  messageLines,
  tellingRuns,
} from '../failures.js';
import type { Description } from '../headline.js';
import { describeStatus, MOST_GAPS, placeOf, proofToShow, summariseProof } from '../proof.js';
import { nameTests } from '../test-names.js';
import { waivesProof } from '../wording.js';
import { badIcon } from './evidence.js';
import { bullets, names, sentence } from './list.js';
import { code, codeBlock, fold, prose } from './text.js';

const MOST_OPEN_TESTS = 3;
const MOST_OPEN_GAPS = 4;
const BLOCK_LINES = 4;
const BLOCK_WIDTH = 160;

function block(lines: readonly string[], language: 'text' | 'diff'): string {
  return codeBlock(lines.map((line) => truncate(line, BLOCK_WIDTH)).join('\n'), language);
}

/** The most telling lines of the most telling edit. The folds have every diff. */
export function describeEdits(receipt: Receipt): string {
  const [first, ...others] = notableEdits(receipt);
  if (!first || receipt.verdict === 'verified') return '';
  const { path, change, movedTo, diff = '' } = first;
  const verb = { modified: 'Edited', deleted: 'Deleted', added: 'Added' }[change];
  const what =
    movedTo === undefined
      ? `**${verb}:** ${code(path)}`
      : `**Moved:** ${code(path)} → ${code(movedTo)}`;
  const more =
    others.length > 0 ? `, with ${plural(others.length, 'more protected file')} changed` : '';
  const hider = describeHider(receipt);
  if (hider) {
    const line = hider.text && `\n\n${block([hider.text], 'diff')}`;
    return `**Hidden:** ${code(hider.place)} ${hider.does}${more}${line}`;
  }
  const lines = change === 'deleted' && movedTo === undefined ? [] : keyLines(diff, BLOCK_LINES);
  return what + more + (lines.length > 0 ? `\n\n${block(lines, 'diff')}` : '');
}

export function describeFailures(receipt: Receipt, description: Description): string[] {
  if (receipt.verdict === 'verified') return [];
  const failing = failingTests(receipt);
  const [first] = failing;
  const nameOf = nameTests(receipt);
  const describe = (test: FailingTest): string => {
    const cause = messageLines(test).join(' ');
    const isSame = failAlike(test, failing[failing.indexOf(test) - 1]);
    const why = isSame ? ': the same error' : cause && `: ${code(cause, 100)}`;
    return `${badIcon(receipt)} ${prose(nameOf(test.id))}${describeHistory(test)}${why}`;
  };
  const isNamed = failing.length === 1 && first?.id === description.onlyTest;
  const more = countFailing(receipt) - MOST_OPEN_TESTS;
  const list = isNamed
    ? ''
    : bullets(failing.slice(0, MOST_OPEN_TESTS), describe) +
      (more > 0 ? `\n- and ${more} more` : '');
  const message = first && isNamed ? messageLines(first).slice(0, BLOCK_LINES) : [];
  const isExplained = hasTestMessages(receipt);
  // A check may fail beside the tests, as a linter does.
  const run = tellingRuns(receipt).find(
    (each) => hasCommandFailed(each) && !(isExplained && each.runners.length > 0),
  );
  const excerpt = run ? errorExcerpt(run, BLOCK_LINES) : [];
  const isRepeat = excerpt.every((line) => message.includes(line));
  return [
    list,
    // Right under the lines of an edit, a bare error would read as a part of it.
    message.length > 0 && notableEdits(receipt).length > 0 ? '**The error:**' : '',
    message.length > 0 ? block(message, 'text') : '',
    run && !description.namesRun ? `${badIcon(receipt)} The check ${code(run.name)} fails.` : '',
    isRepeat ? '' : block(excerpt, 'text'),
  ];
}

function describeGap(gap: ProofGap): string {
  const place = placeOf(gap);
  return place ? `${code(place)} ${prose(gap.message, 200)}` : sentence(gap.message);
}

export function describeProof(receipt: Receipt): string[] {
  const proof = proofToShow(receipt);
  if (!proof) return [];
  const { gaps } = proof;
  const { summary, open } = summariseProof(proof, receipt);
  const shown = gaps.slice(0, MOST_OPEN_GAPS).map(describeGap);
  const folded = gaps.slice(MOST_OPEN_GAPS, MOST_GAPS).map(describeGap);
  if (gaps.length > MOST_GAPS) folded.push(`and ${gaps.length - MOST_GAPS} more in the receipt`);
  const status = describeStatus(proof).toLowerCase();
  return [
    `**Proof: ${status}.** ${prose(summary)}`.trimEnd(),
    bullets([...shown, ...open.slice(0, 1).map(sentence)], String),
    folded.length > 0
      ? fold(plural(gaps.length - MOST_OPEN_GAPS, 'more gap'), null, bullets(folded, String))
      : '',
    open.length > 1 ? fold('What else is left open', null, bullets(open.slice(1), sentence)) : '',
  ];
}

export function describeAcceptance(receipt: Receipt): string {
  const { review } = receipt;
  if (!review?.accepted) return '';
  const by = review.accepted_by;
  // `by` is either a login, which is one word and set as code, or a phrase that describes a merge.
  const who = by ? ` by ${by.includes(' ') ? prose(by) : code(by)}` : '';
  return review.edits.length > 0
    ? `**Edits accepted${who}:** ${names(review.edits.map(({ path }) => path))}`
    : `**Accepted${who}** ${waivesProof(receipt) ? 'without the required proof' : 'as it is'}.`;
}
