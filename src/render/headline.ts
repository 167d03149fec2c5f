// The sentence that leads a result and the step that ends it. The terminal, the comment, the page
// and the hooks all take them from here. Both are plain text of one line, and may hold names from
// the change, so each caller must make them inert in its own medium.
import { oneLine, plural, truncate } from '../lib/text.js';
import type { Reason, Receipt } from '../model/receipt.js';
import { asSentence, inPlainWords } from './messages.js';
import { describeHold } from './proof.js';
import { author, maintainer, splitRemedy, type Task, taskFor } from './tasks.js';
import { nameTests, testIdsIn } from './test-names.js';
import { isPlainFailure, type Story, tellTestStory } from './test-story.js';
import { headline } from './wording.js';

const LONGEST_SENTENCE = 158;
const FEW_PASSING: Partial<Record<number, string>> = {
  1: 'The one test passes',
  2: 'Both tests pass',
};

/** These messages open with a verb and end with the tests that they are about. */
const ABOUT_TESTS = /^((?:ran|passed|failed|failed once) on the base, and [^:]*): (.+)$/;

/**
 * What accepting would mean. `review`: agreeing that edits are intended, which an approval can do.
 * `override`: letting through what may be a way round a failing test.
 * `proof`: doing without the required proof.
 */
export type Offer = 'review' | 'override' | 'proof';

export interface Description {
  readonly sentence: string;
  /** Who must do what. Null for a verified change. It never holds the review's digest. */
  readonly next: string | null;
  readonly offer: Offer | null;
  /** What the sentence leaves unsaid. A reason whose message is empty has only details left. */
  readonly reasons: readonly Reason[];
  /** The id of the only test that the sentence is about, which need not be named again. */
  readonly onlyTest: string | undefined;
}

function describePassing({ tests }: Receipt): string {
  if (!tests || tests.passed === 0) return 'The checks pass';
  const { passed, failed, skipped } = tests;
  if (failed + skipped === 0) return FEW_PASSING[passed] ?? `All ${passed} tests pass`;
  const others = [
    failed > 0 && `${failed} failing, which is allowed`,
    skipped > 0 && `${skipped} skipped`,
  ];
  return `${plural(passed, 'test')} ${passed === 1 ? 'passes' : 'pass'} (${others.filter(Boolean).join('; ')})`;
}

function describeVerified(receipt: Receipt): string {
  const { notes, review } = receipt;
  const passing = describePassing(receipt);
  if (notes.some(({ code }) => code === 'no_change')) return `${passing}, but nothing has changed.`;
  const edits = review?.accepted && review.edits.length > 0 ? ' with the accepted edits' : '';
  return `${passing}${edits}${describeHold(receipt)}.`;
}

/** A name may hold a comma, so a list is split by the names that the receipt knows. */
function splitNames(receipt: Receipt, list: string): string[] {
  const known = testIdsIn(receipt).map(nameTests(receipt));
  const names: string[] = [];
  for (let rest = `${list}, `; rest !== '';) {
    const name =
      known.find((each) => rest.startsWith(`${each}, `)) ?? rest.slice(0, rest.indexOf(', '));
    names.push(name);
    rest = rest.slice(name.length + 2);
  }
  return names;
}

function describeTests(receipt: Receipt, what: string, list: string): string {
  const [, listed = list, unlisted = '0'] = /^(.+) and (\d+) more$/.exec(list) ?? [];
  const [first = '', ...others] = splitNames(receipt, listed);
  const more = others.length + Number(unlisted);
  if (more === 0) return `A test that ${what}: ${list}`;
  const start = `Tests that ${what.replace(' is ', ' are ').replace(' runs', ' run')}: `;
  return (
    start + (start.length + list.length < LONGEST_SENTENCE ? list : `${first} and ${more} more`)
  );
}

/** Makes the sentence from a reason's own message, and gives back what did not fit in it. */
function tellReason(receipt: Receipt, { code, message }: Reason): Story & { rest: string } {
  const unknown =
    receipt.verdict === 'failed'
      ? author('fix that, then verify again')
      : maintainer('settle that, then verify again');
  const usual = taskFor(code) ?? unknown;
  const { cause, task } = splitRemedy({ code, message }, usual);
  const whole = cause
    .replace(ABOUT_TESTS, (_, what: string, names: string) =>
      describeTests(receipt, what.replace(', and ', ' '), names),
    )
    .replace(/^(?=check "|(?:forbid|coverage) rule "|read-back ")/, 'the ');
  if (whole.length < LONGEST_SENTENCE)
    return { sentence: asSentence(whole), task, tells: [], rest: '' };
  const [, start, rest] = /^(.{20,156}?)[:;.] (.+)$/.exec(whole) ?? [];
  const sentence = asSentence(start ?? truncate(whole, LONGEST_SENTENCE));
  return { sentence, task, tells: [], rest: rest ?? whole };
}

/** The gaps are listed with the proof, so the reason's own account of the first is left out. */
function tellMissingProof(receipt: Receipt, { code }: Reason): Story | null {
  const task = taskFor(code);
  if (code !== 'proof_required' || !receipt.proof || !task) return null;
  const isUnmeasured = receipt.proof.gaps.length === 0;
  return {
    sentence: `${describePassing(receipt)}, but that proves less of this change than the check file requires.`,
    task: isUnmeasured
      ? maintainer('let the proof measure what it could not, or accept the change without it')
      : task,
    tells: [code],
  };
}

function findOffer(receipt: Receipt): Offer | null {
  const { review, check_file, reasons } = receipt;
  if (!review || review.accepted || !check_file.locked || deletesCheckFile(receipt)) return null;
  if (reasons.some(({ code }) => code === 'proof_required')) return 'proof';
  return review.approvable ? 'review' : 'override';
}

function deletesCheckFile({ review, check_file }: Receipt): boolean {
  return !!review?.edits.some((edit) => edit.path === check_file.path && edit.change === 'deleted');
}

function chooseTask(receipt: Receipt, story: Story, offer: Offer | null): Task {
  if (deletesCheckFile(receipt)) {
    const path = truncate(oneLine(receipt.check_file.path), 60);
    return author(`put ${path} back, as without it there is nothing to judge the change by`);
  }
  // Accepting edits does not help a check that cannot run.
  const isObstacle = story.task.who === 'maintainer' && !story.task.what.startsWith('review');
  const needsReading =
    offer === 'review' || (offer === 'override' && headline(receipt) !== 'failed');
  if (!needsReading || isObstacle) return story.task;
  // Source alone can make tests vanish, as when it holds the list that they are made from.
  return receipt.review?.edits.length === 0
    ? maintainer('find out why that happens, and accept it only if it is intended')
    : maintainer('read the edits, and accept them only if they are intended');
}

/** With `reader`, a step that falls to that reader is addressed to "you". */
export function describeReceipt(receipt: Receipt, reader?: Task['who']): Description {
  if (receipt.verdict === 'verified') {
    const sentence = describeVerified(receipt);
    return { sentence, next: null, offer: null, reasons: [], onlyTest: undefined };
  }
  const unexplained: Reason = {
    code: '',
    message: `the change is ${receipt.verdict}, with no reason given`,
  };
  const [first = unexplained, ...others] = inPlainWords(receipt.reasons, receipt);
  const fromMessage = tellReason(receipt, first);
  const told = tellTestStory(receipt, first, fromMessage.task) ?? tellMissingProof(receipt, first);
  const story = told ?? fromMessage;
  const reasons = [told ? first : { ...first, message: fromMessage.rest }, ...others].filter(
    (reason) =>
      !!reason.details?.length ||
      (reason.message !== '' && !isPlainFailure(reason) && !story.tells.includes(reason.code)),
  );
  const offer = findOffer(receipt);
  const { who, what } = chooseTask(receipt, story, offer);
  const subject = who === reader ? 'You' : who === 'author' ? 'The author' : 'A maintainer';
  const remaining = reasons.filter(({ code, message }) => message !== '' && code !== first.code);
  const more =
    remaining.length > 0 && !offer
      ? `, and deal with ${plural(remaining.length, 'other reason')}`
      : '';
  const next = asSentence(`${subject} must ${truncate(what, 300)}${more}`);
  return { sentence: story.sentence, next, offer, reasons, onlyTest: story.onlyTest };
}
