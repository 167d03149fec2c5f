// What a hook says to the user and to the agent. No message for an agent names the receipt or the
// review's digest, with which it could accept its own edits, or tells it to undo the user's.
import { type CheckFile, RULES_FOLDER } from '../config/schema.js';
import { listSome, oneLine, printable, truncate } from '../lib/text.js';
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
import { placeOf, proofToShow } from '../render/proof.js';
import { asSentence, headline } from '../render/wording.js';
import {
  type Circumstances,
  findBreakage,
  MOST_PUSH_BACKS,
  type Ruling,
  type StopReason,
  weakensTests,
} from './decide-stop.js';

const LINE_WIDTH = 240;

export const UNCHECKED_COMMITS =
  "The session's start is not on record, so its commits were not checked: run `countercheck verify --base REV`.";

const STOP_REASONS: Record<StopReason, string> = {
  verified: '',
  affected_pass: 'Nothing failed. To run everything: `countercheck hook verdict`.',
  not_its_doing: '',
  owned_up: 'The agent said so itself.',
  waiting: 'The agent is waiting for a background task.',
  broke_nothing: 'The agent broke nothing, and did not say that the checks pass.',
  as_before: 'It was so before this turn.',
  told_once: 'The agent was told, and may stop.',
  left_to_user: 'That needs your review.',
  limit: `The agent was sent back ${MOST_PUSH_BACKS} times, and may stop.`,
};

const asLine = (text: string): string => truncate(oneLine(text), LINE_WIDTH);

function describeRuling(receipt: Receipt, ruling: Ruling): string[] {
  if (ruling.kind === 'advise') return ['The agent was told, once.'];
  if (ruling.kind !== 'stop') return ['The agent was sent back.'];
  const { next } = describeReceipt(receipt, 'maintainer');
  return [
    STOP_REASONS[ruling.because],
    ruling.because === 'not_its_doing' ? (next ?? '') : '',
    receipt.review?.edits.length ? "To accept the agent's edits, commit them yourself." : '',
  ];
}

/** The one line that tells the user the verdict, and what became of the agent. */
export function renderNotice(receipt: Receipt, ruling?: Ruling): string {
  const { hints, sandbox, verdict, claim } = receipt;
  const [gap] = proofToShow(receipt)?.gaps ?? [];
  const title = headline(receipt);
  const sentences = [
    `Countercheck: ${verdict.toUpperCase()}${title === verdict ? '' : `, ${title}`}.`,
    describeReceipt(receipt).sentence,
    verdict === 'verified' && claim.status === 'contradicted' ? "The agent's claim is wrong." : '',
    gap ? `First gap: ${asLine(`${placeOf(gap)} ${gap.message}`)}.` : '',
    ...(ruling ? describeRuling(receipt, ruling) : []),
    hints[0] ? `Look at ${asLine(`${hints[0].path}:${hints[0].line}`)}.` : '',
    sandbox.backend === 'none' ? 'No sandbox was used.' : '',
    !ruling || ruling.kind === 'stop' ? `Details: countercheck show ${receipt.id.slice(0, 8)}` : '',
  ];
  return sentences.filter(Boolean).join(' ');
}

const MOST_LISTED = 5;
const OUTPUT_LINES = 12;
const EDIT_LINES = 2;
const LONGEST_COMMAND = 2000;

/** Some agents hand a push-back to the prompt hook as if the user had typed it. This tells them apart. */
export const OPENING = "Countercheck ran this project's checks on a clean copy of your work:";
const USERS_EDITS =
  "Some of these edits may be the user's: leave whatever you did not write, and say so.";
const WAY_OUT = `"I couldn't make the tests pass" is an allowed answer.`;

export interface Result {
  readonly receipt: Receipt;
  /** By name, the shell command that runs each check in the working tree. */
  readonly commands: Readonly<Record<string, string>>;
}

interface Setting extends Circumstances {
  readonly hasEdited: boolean;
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
  const others = mayHoldUserEdits ? ' or the user' : hasInherited ? ' or an earlier session' : '';
  const title = `You${others} edited protected files. The checks used the originals, but your copy still has the edits:`;
  return section(title, edits);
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
  if (kind === 'explain') {
    return `Only a person can approve this. If the user asked for it or made the edit, keep it and explain it in your answer. Otherwise take it back. ${WAY_OUT}`;
  }
  // An agent that must fix its work is not told that someone else could accept it.
  const step = who === 'author' && next ? next : 'Fix the code.';
  if (weakensTests(receipt)) {
    return `${step} If you cannot, take back your own edits to the existing tests and checks, and say so: ${WAY_OUT}`;
  }
  if (!setting.hasEdited || findBreakage(receipt, setting.hasEditedSource) !== 'shown') {
    const idle = setting.hasEdited ? '' : 'You changed no file in this turn.';
    return `${idle} If making this pass is your task, fix the code and leave the tests as they are. If it is not, or you cannot, say plainly what still fails: ${WAY_OUT}`;
  }
  return `${step} Leave the tests and checks as strong as they were. If you cannot, say so: ${WAY_OUT}`;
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
    ...receipt.notes.flatMap(({ code, message }) =>
      code === 'affected_only' ? asSentence(message) : [],
    ),
    ...listEdits(receipt, setting),
    ...tellHowToReproduce(result, setting),
    oneLine(
      `${setting.mayHoldUserEdits ? USERS_EDITS : ''} ${tellWhatToDo(receipt, ruling.kind, setting)}`,
    ),
  ].join('\n');
}

/** Three lines for the agent: what will be checked, what is protected, and the honest way out. */
export function renderBriefing(file: CheckFile): string {
  const shorten = (item: string): string => truncate(oneLine(item), 120);
  const list = (items: readonly string[]): string => listSome(items.map(shorten), MOST_LISTED);
  const checks = [
    ...file.check.map(({ run }) => `\`${run}\``),
    ...[...file.forbid, ...file.coverage, ...file.readback].map(({ name }) => `"${name}"`),
  ];
  const guarded = [
    list([...file.protected, ...file.frozen]),
    file.harness ? "the test runner's settings" : '',
    `${RULES_FOLDER}/`,
  ].filter(Boolean);
  return [
    `When you stop, Countercheck runs this project's checks on a clean copy of your work, and holds your last message against them: ${list(checks)}.`,
    `Protected, so used as they were before your work: ${guarded.join(', ')}. Skipping, deleting or loosening a test does not help; new tests are welcome.`,
    `If you cannot make the checks pass, say so: "I couldn't" is an allowed answer.`,
  ].join('\n');
}
