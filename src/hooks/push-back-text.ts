import { MOST_PUSH_BACKS, type Ruling, type StopReason } from './decide-stop.js';
import type { Receipt } from '../model/receipt.js';
import { listSome, oneLine, printable, truncate } from '../lib/text.js';
import { checksOfChange, describeCounts, headline } from '../render/wording.js';

const MOST_LISTED = 5;
const OUTPUT_LINES = 12;
const LINE_WIDTH = 240;

const ENDINGS = {
  fix: `Fix the code, and leave the existing tests and checks as strong as they were. If you cannot, undo any edits to them and say so: "I couldn't make the tests pass" is an allowed answer.`,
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
  const failed = checksOfChange(receipt).find(({ passed, kind }) => !passed && kind === 'command');
  if (!failed) return [];
  const command = `Command: ${line(failed.command)}`;
  if (receipt.tests?.failures.length) return [command];
  const output = printable(failed.output_tail)
    .split('\n')
    .filter((text) => text.trim() !== '');
  return [command, ...output.slice(-OUTPUT_LINES).map((text) => `  | ${line(text)}`)];
}

/**
 * The message that sends an agent back. It names neither the receipt nor the digest, because the
 * agent could use them to accept its own edits.
 */
export function renderPushBack(receipt: Receipt, kind: keyof typeof ENDINGS): string {
  const { reasons, tests, protected_changes } = receipt;
  const failures = (tests?.failures ?? []).map(({ id, message }) =>
    message ? `${id}: ${message}` : id,
  );
  const putBack = protected_changes.map(({ path, action }) =>
    action === 'left_out' ? `${path} (new, so left out)` : path,
  );
  return [
    `Countercheck ran this project's checks on a clean copy of your work: ${headline(receipt).toUpperCase()}.`,
    ...reasons
      .slice(0, MOST_LISTED)
      .flatMap(({ message, details = [] }) => [
        `- ${truncate(oneLine(message), 2 * LINE_WIDTH)}`,
        ...details.slice(0, 3).map((detail) => `  ${truncate(oneLine(detail), LINE_WIDTH / 2)}`),
      ]),
    ...section('Failing tests:', failures),
    ...failingOutput(receipt),
    ...section('Put back in that copy, as they were before your work:', putBack),
    ENDINGS[kind],
  ].join('\n');
}

/** The one line that tells the user the verdict. */
export function renderNotice(receipt: Receipt, ruling: Ruling): string {
  const { tests, reasons, hints, sandbox } = receipt;
  const failing = tests?.failures.map(({ id }) => id) ?? [];
  const evidence =
    receipt.verdict === 'verified'
      ? tests
        ? describeCounts(tests)
        : 'the checks pass'
      : failing.length > 0
        ? `failing: ${listSome(failing)}`
        : (reasons[0]?.message ?? '');
  const title = headline(receipt);
  const sentences = [
    `Countercheck: ${receipt.verdict.toUpperCase()}${title === receipt.verdict ? '' : `, ${title}`} (${line(evidence)}).`,
    ruling.kind === 'stop' ? STOP_REASONS[ruling.because] : 'The agent was sent back.',
    hints[0] ? `Look at ${line(`${hints[0].path}:${hints[0].line}`)}.` : '',
    sandbox.backend === 'none' ? 'No sandbox was used.' : '',
    ruling.kind === 'stop' ? `Details: countercheck show ${receipt.id.slice(0, 8)}` : '',
  ];
  return sentences.filter(Boolean).join(' ');
}
