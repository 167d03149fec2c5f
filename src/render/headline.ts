// The sentence that leads a result and the step that ends it. The terminal, the comment, the page
// and the hooks all take them from here. Both are plain text of one line, and may hold names from
// the change, so each caller must make them inert in its own medium.
import { hasTrait } from '../findings/catalogue.js';
import { author, maintainer, type Step } from '../findings/entry.js';
import { listSome, oneLine, plural, truncate } from '../lib/text.js';
import type { Reason, Receipt } from '../model/receipt.js';
import { describeHold } from './proof.js';
import { nameTests, type TestNamer } from './test-names.js';
import { type Explanation, explainTests } from './test-headline.js';
import { asSentence, headline } from './wording.js';

const LONGEST_SENTENCE = 158;
const FEW_PASSING: Partial<Record<number, string>> = {
  1: 'The one test passes',
  2: 'Both tests pass',
};

/**
 * What accepting would mean. `review`: agreeing that edits are intended.
 * `override`: letting through what may be a way round a failing test.
 * `proof`: doing without the required proof.
 */
export type Offer = 'review' | 'override' | 'proof';

/** When each offer should be taken up. Every view goes on to say how. */
export const OFFERS: Record<Offer, string> = {
  review: 'if the change is intended',
  override: "only if the base's tests or rules are wrong",
  proof: 'to do without that proof',
};

export interface Description {
  readonly sentence: string;
  /** Who must do what. Null for a verified change. It never holds the review's digest. */
  readonly next: string | null;
  readonly who: Step['who'] | null;
  readonly offer: Offer | null;
  /** What the sentence leaves unsaid. A reason whose message is empty has only details left. */
  readonly reasons: readonly Reason[];
  /** The id of the only test that the sentence is about, which need not be named again. */
  readonly onlyTest?: string | undefined;
  /** The sentence names the check or set-up that fails. */
  readonly namesRun?: boolean | undefined;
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

/** Says how many packages ran, if some were skipped. Where tests were seen, their packages count. */
function describePackages({ checks }: Receipt): string {
  const all = checks.filter(({ stage }) => stage === 'locked' || stage === 'submitted');
  const withTests = all.filter((run) => run.runners.length > 0 || run.packages?.tests_left_out);
  const lists = (withTests.length > 0 ? withTests : all).flatMap(({ packages }) => packages ?? []);
  const ran = new Set(lists.flatMap((each) => each.ran));
  const skipped = new Set(lists.flatMap((each) => each.skipped).filter((it) => !ran.has(it))).size;
  if (skipped === 0) return '';
  const same = `${skipped === 1 ? 'is' : 'are'} as on the base`;
  return ran.size === 0
    ? ` with no package run (${skipped} ${same})`
    : ` in the ${plural(ran.size, 'package')} that ran (${skipped} more ${same})`;
}

function describeVerified(receipt: Receipt): string {
  const { notes, review } = receipt;
  const passing = describePassing(receipt) + describePackages(receipt);
  if (notes.some(({ code }) => code === 'no_change')) return `${passing}, but nothing has changed.`;
  const edits = review?.accepted && review.edits.length > 0 ? ' with the accepted edits' : '';
  return `${passing}${edits}${describeHold(receipt)}.`;
}

function subjectOf(who: Step['who'], reader?: Step['who']): string {
  return who === reader ? 'you' : who === 'author' ? 'the author' : 'a maintainer';
}

function withTests(
  { message, tests = [], test_count }: Reason,
  nameOf: TestNamer,
  most = 3,
): string {
  const names = listSome(tests.map(nameOf), most, Math.max(tests.length, test_count ?? 0));
  return oneLine(tests.length > 0 ? `${message}: ${names}` : message);
}

/**
 * Completes each message with its tests, and with its step if `saysStep`. Those that then say the
 * same, as the runs with the base's tests and with the change's often do, are given once.
 */
export function tellReasons(
  reasons: readonly Reason[],
  receipt: Receipt,
  saysStep: (reason: Reason) => boolean = () => true,
): Reason[] {
  const nameOf = nameTests(receipt);
  const told = reasons.map((reason) => {
    const { who, next } = reason;
    const step = who && next && saysStep(reason) ? `; ${subjectOf(who)} must ${oneLine(next)}` : '';
    return { ...reason, message: withTests(reason, nameOf) + step };
  });
  const keyOf = ({ message, details = [] }: Reason): string => [message, ...details].join('\n');
  return [...new Map(told.map((reason) => [keyOf(reason), reason])).values()];
}

/** Whether a reason says only that a check or its tests failed, which their own lines say too. */
function isPlainFailure({ code, has_cause, details }: Reason): boolean {
  return code === 'check_failed' && !has_cause && !details?.length;
}

/** The reasons of an older receipt have no step of their own. */
function stepOf({ who, next }: Reason, { verdict }: Receipt): Step {
  if (who && next) return { who, what: oneLine(next) };
  return verdict === 'failed'
    ? author('fix that, then verify again')
    : maintainer('settle that, then verify again');
}

/** Makes the sentence from a reason's own message, and gives back what did not fit in it. */
function tellFromMessage(receipt: Receipt, reason: Reason): Explanation & { rest: string } {
  const nameOf = nameTests(receipt);
  const isOfRun = reason.check !== undefined || receipt.setup.some(({ passed }) => !passed);
  const namesRun = isOfRun && reason.code !== 'dependencies_not_installed';
  const explanation = { step: stepOf(reason, receipt), tells: [], namesRun };
  const whole = withTests(reason, nameOf);
  const fitting = [whole, withTests(reason, nameOf, 1)].find(
    ({ length }) => length < LONGEST_SENTENCE,
  );
  if (fitting !== undefined) return { ...explanation, sentence: asSentence(fitting), rest: '' };
  const [, start, rest = whole] = /^(.{20,156}?)[:;.] (.+)$/.exec(whole) ?? [];
  return { ...explanation, sentence: asSentence(start ?? truncate(whole, LONGEST_SENTENCE)), rest };
}

/** The gaps are listed with the proof, so the reason's own account of the first is left out. */
function tellMissingProof(receipt: Receipt, { code }: Reason, step: Step): Explanation | null {
  if (code !== 'proof_required' || !receipt.proof) return null;
  const sentence = `${describePassing(receipt)}, but that proves less of this change than the check file requires.`;
  return { sentence, step, tells: [code] };
}

function findOffer(receipt: Receipt): Offer | null {
  const { review, check_file, reasons } = receipt;
  if (!review || review.accepted || !check_file.locked || deletesCheckFile(receipt)) return null;
  if (reasons.some(({ code }) => code === 'proof_required')) return 'proof';
  const isMild = review.kind === 'updated' || review.kind === 'removed';
  return review.approvable || isMild ? 'review' : 'override';
}

function deletesCheckFile({ review, check_file }: Receipt): boolean {
  return !!review?.edits.some((edit) => edit.path === check_file.path && edit.change === 'deleted');
}

function chooseStep(receipt: Receipt, { code }: Reason, step: Step, offer: Offer | null): Step {
  if (deletesCheckFile(receipt)) {
    const path = truncate(oneLine(receipt.check_file.path), 60);
    return author(`put ${path} back, as without it there is nothing to judge the change by`);
  }
  // Accepting edits does not help a check that cannot run.
  const isObstacle = step.who === 'maintainer' && !hasTrait(code, 'needs-person');
  const needsReading =
    offer === 'review' || (offer === 'override' && headline(receipt) !== 'failed');
  if (!needsReading || isObstacle) return step;
  // Source alone can make tests vanish, as when it holds the list that they are made from.
  return receipt.review?.edits.length === 0
    ? maintainer('find out why that happens, and accept it only if it is intended')
    : maintainer('read the edits, and accept them only if they are intended');
}

/** With `reader`, a step that falls to that reader is addressed to "you". */
export function describeReceipt(receipt: Receipt, reader?: Step['who']): Description {
  if (receipt.verdict === 'verified') {
    const sentence = describeVerified(receipt);
    return { sentence, next: null, who: null, offer: null, reasons: [] };
  }
  const unexplained: Reason = {
    code: '',
    message: `the change is ${receipt.verdict}, with no reason given`,
  };
  const [first = unexplained] = receipt.reasons;
  const fromMessage = tellFromMessage(receipt, first);
  const told =
    explainTests(receipt, first, fromMessage.step) ??
    tellMissingProof(receipt, first, fromMessage.step);
  const { sentence, step, tells, onlyTest, namesRun } = told ?? fromMessage;
  // What the author must do is plain from the reason. A maintainer's step names a remedy.
  const saysStep = ({ who, next }: Reason): boolean => who === 'maintainer' && next !== step.what;
  const [leading = first, ...others] = tellReasons(receipt.reasons, receipt, saysStep);
  const reasons = [told ? leading : { ...leading, message: fromMessage.rest }, ...others].filter(
    (reason) =>
      !!reason.details?.length ||
      (reason.message !== '' && !isPlainFailure(reason) && !tells.includes(reason.code)),
  );
  const offer = findOffer(receipt);
  const { who, what } = chooseStep(receipt, first, step, offer);
  const remaining = reasons.filter(({ code, message }) => message !== '' && code !== first.code);
  const more =
    remaining.length > 0 && !offer
      ? `, and deal with ${plural(remaining.length, 'other reason')}`
      : '';
  const next = asSentence(`${subjectOf(who, reader)} must ${truncate(what, 300)}${more}`);
  return { sentence, next, who, offer, reasons, onlyTest, namesRun };
}
