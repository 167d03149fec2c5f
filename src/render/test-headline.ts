// The leading sentence of a result that turns on what the tests did. It is built from the receipt's
// lists of tests, since a reason speaks of a whole check.
import { author, type Step } from '../findings/entry.js';
import { oneLine, plural, truncate } from '../lib/text.js';
import type { Reason, Receipt, Review } from '../model/receipt.js';
import {
  countFailing,
  type FailingTest,
  failingTests,
  failsOnBase,
  hasCommandFailed,
  messageLines,
  passesOwnTests,
  tellingRuns,
} from './failures.js';
import { nameTests } from './test-names.js';

export interface Explanation {
  readonly sentence: string;
  readonly step: Step;
  /** The codes of the reasons that the sentence makes needless. */
  readonly tells: readonly string[];
  /** The id of the only test that the sentence is about. */
  readonly onlyTest?: string | undefined;
  /** The sentence names the check or set-up that fails. */
  readonly namesRun?: boolean;
}

const LOSSES = ['fewer_tests', 'tests_shut_out'];

interface Subject {
  /** "test_a", or "test_a and 2 more tests". */
  readonly names: string;
  readonly isOne: boolean;
  readonly onlyTest: string | undefined;
}

function subjectOf(receipt: Receipt, ids: readonly string[], total = ids.length): Subject {
  const more = Math.max(total, ids.length) - 1;
  const rest = more > 0 ? ` and ${plural(more, 'more test')}` : '';
  return {
    names: nameTests(receipt)(ids[0] ?? '') + rest,
    isOne: more === 0,
    onlyTest: more === 0 ? ids[0] : undefined,
  };
}

const fails = ({ isOne }: Subject): string => (isOne ? 'fails' : 'fail');
const idsOf = (tests: readonly FailingTest[]): string[] => tests.map(({ id }) => id);
const hasReason = ({ reasons }: Receipt, wanted: string): boolean =>
  reasons.some(({ code }) => code === wanted);

function quoteCheck(name: string): string {
  return `"${truncate(oneLine(name), 60)}"`;
}

/** The change passes its own tests, and fails the base's version of them. */
function tellObjection(receipt: Receipt): Explanation | null {
  const run = tellingRuns(receipt).find(hasCommandFailed);
  if (!run || !passesOwnTests(receipt)) return null;
  const failing = failingTests(receipt);
  const subject =
    failing.length > 0
      ? subjectOf(receipt, idsOf(failing), countFailing(receipt))
      : { names: `the check ${quoteCheck(run.name)}`, isOne: true, onlyTest: undefined };
  const isOld = failing.length > 0 && failing.every(({ history }) => history === 'failed_before');
  const versions = subject.isOne ? 'version' : 'versions';
  const objection = `the base's ${versions} of ${subject.names} ${isOld ? 'still ' : ''}${fails(subject)}`;
  return {
    sentence: `The change passes its own tests, but ${objection}.`,
    step: author("fix the code so that the base's tests pass"),
    tells: [],
    onlyTest: subject.onlyTest,
  };
}

/** A file that does not load is listed as a failure under its own name, and is no failed test. */
function tellFailingFiles(receipt: Receipt): Explanation | null {
  const failing = failingTests(receipt);
  const [first, ...others] = failing;
  const areFiles = failing.every(({ id, file, history }) => id === file && history !== 'flaky');
  if (!first || !areFiles || countFailing(receipt) > failing.length) return null;
  if (receipt.tests?.failed !== 0 || hasReason(receipt, 'failure_ignored')) return null;
  const isOne = others.length === 0;
  const files =
    nameTests(receipt)(first.id) + (isOne ? '' : ` and ${plural(others.length, 'more file')}`);
  // A file also fails as a whole when it sets an exit code, or throws after its tests have run.
  const isUnloaded = receipt.tests.total === 0 && messageLines(first).length > 0;
  const what = isUnloaded
    ? `${isOne ? 'does' : 'do'} not load`
    : `${isOne ? 'fails' : 'fail'} outside any test`;
  const isOld = tellingRuns(receipt)
    .filter(hasCommandFailed)
    .every((run) => failsOnBase(run, receipt));
  return {
    sentence: `${files} ${what}${isOld ? ', and the check fails on the base too' : ''}.`,
    step: author(`fix the error that stops ${isOne ? 'that file' : 'those files'}`),
    tells: [],
    onlyTest: isOne ? first.id : undefined,
  };
}

function tellFailingTests(receipt: Receipt): Explanation | null {
  const failing = failingTests(receipt).filter(({ history }) => history !== 'flaky');
  const [first] = failing;
  if (!first || !receipt.tests) return null;
  const { broken, still_failing } = receipt.tests.counts;
  const alike = idsOf(failing.filter(({ history }) => history === first.history));
  const total = { broken, failed_before: still_failing, new: 0, unknown: 0, flaky: 0 };
  const subject = subjectOf(receipt, alike, total[first.history]);
  const { names, isOne, onlyTest } = subject;
  const what =
    first.history === 'broken'
      ? `The change breaks ${names}`
      : first.history === 'failed_before'
        ? `${names} still ${fails(subject)}, as before the change`
        : `${first.history === 'new' ? 'The new test ' : ''}${names} ${fails(subject)}`;
  const isHidden = hasReason(receipt, 'failure_ignored');
  const unhide = receipt.notes.some(({ code }) => code === 'canary_passes_on_base')
    ? 'tell a maintainer that the check cannot fail'
    : 'undo any edit that hides the failure';
  const fix = `fix the code so that the ${isOne ? 'test passes' : 'tests pass'}`;
  return {
    sentence: isHidden ? `${what}, but the check exits 0 all the same.` : `${what}.`,
    step: author(isHidden ? `${fix}, and ${unhide}` : fix),
    tells: ['failure_ignored'],
    onlyTest,
  };
}

function tellFailingChecks(receipt: Receipt): Explanation | null {
  const [first, ...others] = tellingRuns(receipt).filter(hasCommandFailed);
  if (!first) return null;
  const verb = others.length > 0 ? `and ${others.length} more fail` : 'fails';
  const isOld = [first, ...others].every((run) => failsOnBase(run, receipt));
  return {
    sentence: `The check ${quoteCheck(first.name)} ${verb}${isOld ? ', as on the base' : ''}.`,
    step: author(
      `fix what the failing output shows${isOld ? ', or ask a maintainer to fix it on the base' : ''}`,
    ),
    tells: [],
    namesRun: true,
  };
}

/** The tests that a review is about, or else its first check. */
function subjectOfReview(
  receipt: Receipt,
  { tests = [], test_count, failing_checks }: Review,
): Subject {
  if (tests.length > 0) return subjectOf(receipt, tests, test_count);
  return {
    names: `what the check ${quoteCheck(failing_checks[0] ?? '')} expects`,
    isOne: true,
    onlyTest: undefined,
  };
}

/** What the edits to the tests do, in the terms of `review.kind`. */
function tellEdits(receipt: Receipt): Explanation | null {
  const { review, tests, repo } = receipt;
  if (!review?.kind || review.accepted) return null;
  const subject = subjectOfReview(receipt, review);
  const { names, isOne, onlyTest } = subject;
  const [id = ''] = review.tests ?? [];
  const told = { onlyTest, tells: LOSSES, namesRun: id === '' };
  const theTests = isOne ? 'the test' : 'the tests';
  const step = author("fix the code so that the base's tests pass");
  const baseFails = `the base's ${isOne ? 'version fails' : 'versions fail'}`;
  switch (review.kind) {
    case 'hidden': {
      const how = review.hidden_by?.how ?? 'leaves out';
      const isOld = tests?.still_failing.includes(id);
      const state = isOld
        ? `still ${fails(subject)}`
        : tests?.broken.includes(id)
          ? 'it breaks'
          : `no longer ${isOne ? 'loads' : 'load'}`;
      const undo = {
        skips: 'remove the skip',
        'leaves out': `let ${theTests} run again`,
        drops: `put ${theTests} back`,
      }[how];
      return {
        ...told,
        sentence: `The change ${how} ${names}, which ${state}.`,
        step: author(`${undo} and fix the code`),
      };
    }
    case 'weakened': {
      const sentence = repo.source_changed
        ? `The change weakens ${names}: ${baseFails}, and the edited ${isOne ? 'one passes' : 'ones pass'} with or without the change.`
        : `Only tests changed: the base's version of ${names} ${fails(subject)}, and the edited ${isOne ? 'one passes' : 'ones pass'} with or without the change.`;
      return { ...told, sentence, step };
    }
    case 'removed': {
      const verb = id === '' || !tests?.not_run.includes(id) ? 'cuts down' : 'removes';
      const used = review.approvable ? 'used' : 'may have used';
      const what = hasReason(receipt, 'check_failed')
        ? `${verb} ${names}, along with code that ${isOne ? 'it' : 'they'} ${used}`
        : `no longer runs ${names}, which ${isOne ? 'passes' : 'pass'} as the base has ${isOne ? 'it' : 'them'}`;
      return { ...told, sentence: `The change ${what}.`, step: author(`put ${theTests} back`) };
    }
    case 'updated':
      return {
        ...told,
        sentence: review.approvable
          ? `The change updates ${names} to fit the new code: ${baseFails}.`
          : `The change edits ${names}: ${baseFails}, and no run rules out that the edit weakens ${isOne ? 'it' : 'them'}.`,
        step,
      };
    default:
      return null;
  }
}

/** Tests that the base runs are gone, and the change has other faults too. */
function tellLoss(receipt: Receipt): Explanation | null {
  const { tests } = receipt;
  if (!tests?.not_run.length) return null;
  const { names, isOne } = subjectOf(receipt, tests.not_run, tests.counts.not_run);
  return {
    sentence: `The change no longer runs ${names}.`,
    step: author(`put the ${isOne ? 'test' : 'tests'} back`),
    tells: LOSSES,
  };
}

function tellFlaky(receipt: Receipt, usual: Step): Explanation | null {
  const flaky = receipt.tests?.flaky ?? [];
  if (flaky.length === 0) return null;
  const { names, isOne, onlyTest } = subjectOf(receipt, flaky);
  const sentence = `${names} ${isOne ? 'is flaky: it' : 'are flaky: they'} failed, then passed when run again on the same code.`;
  const areNew = flaky.every((id) => receipt.tests?.added.includes(id));
  const step = areNew ? author(`make the new ${isOne ? 'test' : 'tests'} pass every time`) : usual;
  return { sentence, step, tells: ['flaky_failure'], onlyTest };
}

/** Null if the receipt's lists of tests and checks cannot say more than the reason does. */
export function explainTests(receipt: Receipt, { code }: Reason, usual: Step): Explanation | null {
  if (code === 'flaky_failure') return tellFlaky(receipt, usual);
  if (LOSSES.includes(code)) return tellEdits(receipt) ?? tellLoss(receipt);
  if (code !== 'check_failed' && code !== 'failure_ignored') return null;
  return (
    tellEdits(receipt) ??
    tellObjection(receipt) ??
    tellFailingFiles(receipt) ??
    tellFailingTests(receipt) ??
    tellFailingChecks(receipt)
  );
}
