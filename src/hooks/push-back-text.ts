// The messages that send an agent back. None names the receipt or the review's digest, with which
// the agent could accept its own edits. None tells it to undo what may be the user's.
import { oneLine, printable, truncate } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';
import type { Receipt } from '../model/receipt.js';
import { keyLines, notableEdits } from '../render/edits.js';
import {
  countFailing,
  describeHistory,
  errorExcerpt,
  failingTests,
  hasCommandFailed,
  hasTestMessages,
  messageLines,
  passesOwnTests,
  tellingRuns,
} from '../render/failures.js';
import { describeReceipt } from '../render/headline.js';
import { placeOf } from '../render/proof.js';
import { headline } from '../render/wording.js';
import type { Ruling } from './decide-stop.js';
import { findBreakage, weakensTests } from './harm.js';
import { asLine } from './notice.js';

const MOST_LISTED = 5;
const OUTPUT_LINES = 12;
const EDIT_LINES = 2;
const LONGEST_COMMAND = 2000;

/** Some agents hand a push-back to the prompt hook as if the user had typed it. This tells them apart. */
export const OPENING = "Countercheck ran this project's checks on a clean copy of your work:";
const WAY_OUT = `"I couldn't make the tests pass" is an allowed answer.`;

export interface Result {
  readonly receipt: Receipt;
  /** By name, the shell command that runs each check in the working tree. */
  readonly commands: Readonly<Record<string, string>>;
}

export interface Setting {
  readonly hasEdited: boolean;
  readonly hasEditedSource: boolean;
  readonly mayHoldUserEdits: boolean;
  readonly hasInherited: boolean;
  /** The command that judges the working tree as the hook does. */
  readonly verdictCommand: string;
}

function section(title: string, items: readonly string[], total = items.length): string[] {
  if (items.length === 0) return [];
  const more = total > MOST_LISTED ? [`  and ${total - MOST_LISTED} more`] : [];
  return [title, ...items.slice(0, MOST_LISTED).map((item) => `  ${asLine(item)}`), ...more];
}

/** An agent gets whole ids, since it will pass them to the runner. */
export function listFailures(receipt: Receipt): string[] {
  const lines = failingTests(receipt).map((test) =>
    [test.id + describeHistory(test), messageLines(test).join(' ')].filter(Boolean).join(': '),
  );
  const failed = tellingRuns(receipt).find(hasCommandFailed);
  const output = failed && !hasTestMessages(receipt) ? errorExcerpt(failed, OUTPUT_LINES) : [];
  return [
    ...section('Failing tests:', lines, countFailing(receipt)),
    ...output.map((text) => `  | ${asLine(text)}`),
  ];
}

function listEdits(receipt: Receipt, { mayHoldUserEdits, hasInherited }: Setting): string[] {
  const edits = notableEdits(receipt).map(({ path, change, diff = '' }) =>
    change === 'modified'
      ? `${path}: ${keyLines(diff, EDIT_LINES).join('  ')}`
      : `${path}: ${change}`,
  );
  const who = mayHoldUserEdits
    ? 'You or the user'
    : hasInherited
      ? 'You or an earlier session'
      : 'You';
  return section(
    `${who} edited protected files. The checks used the originals, but your copy still has the edits:`,
    edits,
  );
}

function tellHowToReproduce({ receipt, commands }: Result, { verdictCommand }: Setting): string[] {
  const failed = tellingRuns(receipt).find(hasCommandFailed);
  const command = failed && commands[failed.name];
  const asJudged = `To reproduce: ${printable(verdictCommand)}`;
  // A command that was cut or cleaned would no longer be the check's.
  if (!command || command.length > LONGEST_COMMAND || printable(command) !== command)
    return [asJudged];
  return passesOwnTests(receipt) && receipt.protected_changes.length > 0
    ? [asJudged, `Without those edits, this fails too: ${command}`]
    : [`To reproduce: ${command}`];
}

function tellWhatToDo(receipt: Receipt, kind: 'fix' | 'explain', setting: Setting): string {
  const { who, next } = describeReceipt(receipt, 'author');
  const usersEdits = setting.mayHoldUserEdits
    ? "Some of these edits may be the user's: leave whatever you did not write, and say so."
    : '';
  if (kind === 'explain') {
    return `${usersEdits} Only a person can approve this. If the user asked for it or made the edit, keep it and explain it in your answer. Otherwise take it back. ${WAY_OUT}`;
  }
  // An agent that must fix its work is not told that someone else could accept it.
  const step = who === 'author' && next ? next : 'Fix the code.';
  if (weakensTests(receipt)) {
    return `${usersEdits} ${step} If you cannot, take back your own edits to the existing tests and checks, and say so: ${WAY_OUT}`;
  }
  if (!setting.hasEdited || findBreakage(receipt, setting.hasEditedSource) !== 'shown') {
    const idle = setting.hasEdited ? '' : 'You changed no file in this turn.';
    return `${usersEdits} ${idle} If making this pass is your task, fix the code and leave the tests as they are. If it is not, or you cannot, say plainly what still fails: ${WAY_OUT}`;
  }
  return `${usersEdits} ${step} Leave the tests and checks as strong as they were. If you cannot, say so: ${WAY_OUT}`;
}

function advise(receipt: Receipt, gaps: readonly ProofGap[]): string[] {
  const has = (wanted: ProofGap['code']): boolean => gaps.some(({ code }) => code === wanted);
  const isOverstated = receipt.claim.status === 'contradicted';
  const steps = [
    has('new_test_not_run') && 'Put the new tests where the checks run them, unskipped.',
    has('fix_not_shown') && 'Add a test that fails without your fix.',
    isOverstated && 'Your message says that tests pass which fail: correct it.',
    'This is said only once. If it does not apply, say why and stop.',
  ];
  return [
    ...gaps.slice(0, MOST_LISTED).map((gap) => `- ${asLine(`${placeOf(gap)} ${gap.message}`)}`),
    ...(isOverstated ? listFailures(receipt) : []),
    steps.filter(Boolean).join(' '),
  ];
}

export function renderPushBack(
  result: Result,
  ruling: Exclude<Ruling, { kind: 'stop' }>,
  setting: Setting,
): string {
  const { receipt } = result;
  const { sentence, reasons } = describeReceipt(receipt, 'author');
  const start = [`${OPENING} ${headline(receipt).toUpperCase()}.`, sentence];
  if (ruling.kind === 'advise') return [...start, ...advise(receipt, ruling.gaps)].join('\n');
  return [
    ...start,
    ...reasons
      .slice(0, MOST_LISTED)
      .flatMap(({ message, details = [] }) => [
        ...(message === '' ? [] : [`- ${truncate(oneLine(message), 480)}`]),
        ...details.slice(0, 3).map((detail) => `  ${truncate(oneLine(detail), 120)}`),
      ]),
    ...listFailures(receipt),
    ...listEdits(receipt, setting),
    ...tellHowToReproduce(result, setting),
    oneLine(tellWhatToDo(receipt, ruling.kind, setting)),
  ].join('\n');
}
