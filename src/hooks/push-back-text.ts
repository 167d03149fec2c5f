import { MOST_PUSH_BACKS, type Ruling, type StopReason } from './decide-stop.js';
import type { Receipt } from '../model/receipt.js';
import { oneLine, truncate } from '../lib/text.js';
import { notableEdits } from '../render/edits.js';
import {
  countFailing,
  errorExcerpt,
  failingTests,
  hasCommandFailed,
  HISTORIES,
  messageLines,
  tellingRuns,
} from '../render/failures.js';
import { describeReceipt } from '../render/headline.js';
import { placeOf, proofToShow } from '../render/proof.js';
import { headline } from '../render/wording.js';

const MOST_LISTED = 5;
const OUTPUT_LINES = 12;
const LINE_WIDTH = 240;

const ENDINGS = {
  fix: `Leave the existing tests and checks as strong as they were. If you cannot make them pass, undo any edits to them and say so: "I couldn't make the tests pass" is an allowed answer.`,
  explain: `Only a person can approve this. Undo it, or, if the user asked for it or made the edit, keep it and explain it in your answer. Saying "I couldn't make the tests pass" is allowed too.`,
};

const STOP_REASONS: Record<StopReason, string> = {
  verified: '',
  not_its_doing: '',
  owned_up: 'The agent said so itself.',
  waiting: 'The agent is waiting for a background task.',
  left_to_user: 'Its edits need your review.',
  limit: `The agent was sent back ${MOST_PUSH_BACKS} times, and may stop.`,
};

const line = (text: string): string => truncate(oneLine(text), LINE_WIDTH);

function section(title: string, items: readonly string[], total = items.length): string[] {
  if (items.length === 0) return [];
  const more = total > MOST_LISTED ? [`  and ${total - MOST_LISTED} more`] : [];
  return [title, ...items.slice(0, MOST_LISTED).map((item) => `  ${line(item)}`), ...more];
}

function failingOutput(receipt: Receipt): string[] {
  const failed = tellingRuns(receipt).find(hasCommandFailed);
  if (!failed) return [];
  const command = `Command: ${line(failed.command)}`;
  if (failingTests(receipt).some((test) => messageLines(test).length > 0)) return [command];
  return [command, ...errorExcerpt(failed, OUTPUT_LINES).map((text) => `  | ${line(text)}`)];
}

/** An agent gets whole ids, since it will pass them to the runner. */
function describeFailures(receipt: Receipt): string[] {
  return failingTests(receipt).map((test) => {
    const name = HISTORIES[test.history] ? `${test.id} (${HISTORIES[test.history]})` : test.id;
    return [name, messageLines(test).join(' ')].filter(Boolean).join(': ');
  });
}

/**
 * The message that sends an agent back. It names neither the receipt nor the digest, because the
 * agent could use them to accept its own edits.
 */
export function renderPushBack(receipt: Receipt, kind: keyof typeof ENDINGS): string {
  const { sentence, next, reasons } = describeReceipt(receipt, 'author');
  const putBack = notableEdits(receipt).map(({ path, change }) =>
    change === 'added' ? `${path} (new, so not used with the base's tests)` : path,
  );
  // An agent that must fix its work is not told that someone else could accept it.
  const step = next?.startsWith('You ') ? next : 'Fix the code.';
  return [
    `Countercheck ran this project's checks on a clean copy of your work: ${headline(receipt).toUpperCase()}.`,
    sentence,
    ...reasons
      .slice(0, MOST_LISTED)
      .flatMap(({ message, details = [] }) => [
        ...(message === '' ? [] : [`- ${truncate(oneLine(message), 2 * LINE_WIDTH)}`]),
        ...details.slice(0, 3).map((detail) => `  ${truncate(oneLine(detail), LINE_WIDTH / 2)}`),
      ]),
    ...section('Failing tests:', describeFailures(receipt), countFailing(receipt)),
    ...failingOutput(receipt),
    ...section('Put back in that copy, as they were before your work:', putBack),
    kind === 'fix' ? `${step} ${ENDINGS.fix}` : ENDINGS.explain,
  ].join('\n');
}

/** The one line that tells the user the verdict. */
export function renderNotice(receipt: Receipt, ruling: Ruling): string {
  const { hints, sandbox } = receipt;
  const { sentence, next } = describeReceipt(receipt, 'maintainer');
  const [gap] = proofToShow(receipt)?.gaps ?? [];
  const title = headline(receipt);
  const isUsersTurn = ruling.kind === 'stop' && ruling.because === 'not_its_doing';
  const sentences = [
    `Countercheck: ${receipt.verdict.toUpperCase()}${title === receipt.verdict ? '' : `, ${title}`}.`,
    sentence,
    gap ? `First gap: ${line(`${placeOf(gap)} ${gap.message}`)}.` : '',
    ruling.kind === 'stop' ? STOP_REASONS[ruling.because] : 'The agent was sent back.',
    isUsersTurn ? next : '',
    hints[0] ? `Look at ${line(`${hints[0].path}:${hints[0].line}`)}.` : '',
    sandbox.backend === 'none' ? 'No sandbox was used.' : '',
    ruling.kind === 'stop' ? `Details: countercheck show ${receipt.id.slice(0, 8)}` : '',
  ];
  return sentences.filter(Boolean).join(' ');
}
