// The leading sentence of a result that turns on what the tests did. It is built from the receipt's
// lists of tests, since a reason speaks of a whole check.
import { author, type Step } from '../findings/entry.js';
import { oneLine, plural, truncate } from '../lib/text.js';
import type { Reason, Receipt } from '../model/receipt.js';
import { hasAddedSkip, listEdits } from './edits.js';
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
import { headline } from './wording.js';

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

/** How the change got rid of tests, and how to undo that. */
function describeLoss(receipt: Receipt, { isOne }: Subject): { verb: string; undo: string } {
  const isSkip = (receipt.tests?.skipped ?? 0) > 0 && listEdits(receipt).some(hasAddedSkip);
  if (isSkip) return { verb: 'skips', undo: `remove the ${isOne ? 'skip' : 'skips'}` };
  const verb = hasReason(receipt, 'fewer_tests') ? 'drops' : 'renames or replaces';
  return { verb, undo: `put the ${isOne ? 'test' : 'tests'} back` };
}

/** A failing test was skipped, deleted or renamed away. */
function tellDodge(receipt: Receipt): Explanation | null {
  const { tests } = receipt;
  if (!tests || headline(receipt) !== 'failed') return null;
  const isLost = new Set(tests.not_run);
  const old = tests.still_failing.filter((id) => isLost.has(id));
  // A passing test that is renamed along with the code it calls is no dodge.
  const lostForGood = hasReason(receipt, 'fewer_tests') ? tests.broken : [];
  const ids = old.length > 0 ? old : lostForGood.filter((id) => isLost.has(id));
  if (ids.length === 0) return null;
  const subject = subjectOf(receipt, ids);
  const { verb, undo } = describeLoss(receipt, subject);
  const state = old.length > 0 ? `still ${fails(subject)}` : 'it breaks';
  return {
    sentence: `The change ${verb} ${subject.names}, which ${state}.`,
    step: author(`${undo} and fix the code`),
    tells: tests.counts.not_run === ids.length ? ['fewer_tests'] : [],
    onlyTest: subject.onlyTest,
  };
}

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
  const isTestOnly = receipt.repo.source_changed === false;
  return {
    sentence: isTestOnly
      ? `Only tests changed, and no source: ${objection}.`
      : `The change passes its own tests, but ${objection}.`,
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

/** Tests that the base runs are gone, and none of them is known to fail. */
function tellLoss(receipt: Receipt): Explanation | null {
  const { tests } = receipt;
  if (!tests?.not_run.length) return null;
  const subject = subjectOf(receipt, tests.not_run, tests.counts.not_run);
  const { verb, undo } = describeLoss(receipt, subject);
  return {
    sentence: `The change ${verb} ${subject.names}, so fewer tests run than before.`,
    step: author(undo),
    tells: ['fewer_tests'],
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
  if (code === 'fewer_tests') return tellLoss(receipt);
  if (code !== 'check_failed' && code !== 'failure_ignored') return null;
  return (
    tellDodge(receipt) ??
    tellObjection(receipt) ??
    tellFailingFiles(receipt) ??
    tellFailingTests(receipt) ??
    tellFailingChecks(receipt)
  );
}
