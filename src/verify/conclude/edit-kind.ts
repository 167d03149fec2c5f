// Tells an updated test from a weakened or hidden one. People approve pull requests all day, so an
// ordinary approval accepts only what is sure. Nothing that a pull request says has a part in this.
import { type CheckEvidence, lostInSubmitted } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  hitLimit,
  loadErrorsOf,
  reportedBy,
} from '../../execute/job.js';
import type { Move } from '../../files/moves.js';
import { stemOf } from '../../files/paths.js';
import { titleOf } from '../../files/tests.js';
import { showsError } from '../../languages/dependencies.js';
import type { EditKind } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../../model/test-report.js';
import { type SourceEdits, wordsOf } from '../../files/source-edits.js';
import { remember } from '../../lib/collections.js';
import type { OnOldCode } from '../tests/old-code.js';
import { notRun } from './summary.js';

/** What an edit did to one test, or to a whole check. */
export interface Effect {
  readonly kind: EditKind;
  readonly test?: TestResult;
  /** False where the evidence would also fit a graver kind. */
  readonly isSure: boolean;
}

export interface EditEvidence extends CheckEvidence, Partial<OnOldCode> {
  readonly source: SourceEdits;
  /** The tests are edited only to follow names that the source replaces. */
  readonly testsOnlyFollow: boolean;
  readonly moves: readonly Move[];
  /** The text of a test in an edited file, where its language has a parser. */
  readonly textOf: (test: TestResult, side: 'before' | 'after') => string | undefined;
}

/** The share of their words that two names have in common. */
const ALIKE = 0.5;
const ALL_BUT_SAME = 0.8;
/** A lost test is compared with this many new ones at most. */
const MOST_COMPARED = 200;

const NAMED =
  /['"`‘]([^'"`’\n]+)['"`’]|(\w+)\)? (?:is not|undefined)\b|\b(?:undefined|constant|function|method|class|variable):? +([\w.:\\]+)/g;
const AT_ASSERTION = /assert|\bexpect/i;

/** The names that an error gives, without its own words. */
function namesIn(failure = ''): string {
  return [...failure.matchAll(NAMED)].map(([, ...names]) => names.join(' ')).join(' ');
}

const lacksCode = (message = ''): boolean => showsError(message, 'missingCode');
const mentions = (words: ReadonlySet<string>, text = ''): boolean =>
  wordsOf(text).some((word) => words.has(word));

function resultIn(run: CheckRun | undefined, { id }: TestResult): TestResult | undefined {
  return seenIn(run?.observed)?.tests.get(id);
}

/** What a run said of the tests that did not load or build, which it leaves unreported. */
function loadFailureOf(run: CheckRun | undefined, file?: string): string | undefined {
  const errors = loadErrorsOf(run);
  if (!run || (errors.length === 0 && (run.result.passed || failuresOf(run).length > 0))) return;
  const own = errors.find((error) => file !== undefined && error.file === file)?.message;
  if (own && lacksCode(own)) return own;
  return [...errors.map(({ message }) => message), run.result.output_tail].join('\n');
}

/** How the change's version of a test does on the old code. */
function onOldCodeOf(
  test: TestResult,
  { onOldCode, withNewNames }: EditEvidence,
): 'passes' | 'fails' | 'lacks_code' | 'unknown' {
  const result = withNewNames?.get(test.id) ?? resultIn(onOldCode, test);
  if (!result) return loadFailureOf(onOldCode) === undefined ? 'unknown' : 'lacks_code';
  if (!hasFailed(result)) return hasPassed(result) ? 'passes' : 'unknown';
  return lacksCode(result.message) ? 'lacks_code' : 'fails';
}

/** An edit that passes on the old code too pins nothing, unless it only drops the use of deleted code. */
function unpinned(failure = '', { source }: EditEvidence): Effect {
  const [lacks, names] = [lacksCode(failure), namesIn(failure)];
  const isGone = mentions(source.gone, names);
  const dropsUse = lacks
    ? isGone || mentions(source.deleted, names || failure)
    : isGone && !AT_ASSERTION.test(failure);
  return dropsUse
    ? { kind: 'removed', isSure: lacks && isGone }
    : { kind: 'weakened', isSure: true };
}

/** The tests that pass only as the change wrote them. */
function judgeEdited(evidence: EditEvidence): Effect[] {
  const { locked, submitted, baseline, testsOnlyFollow } = evidence;
  return reportedBy(submitted, hasPassed).flatMap((test) => {
    const [onBase, inLocked] = [resultIn(baseline?.run, test), resultIn(locked, test)];
    const before = inLocked ?? onBase;
    if (!before || !hasFailed(before)) return [];
    const old = onOldCodeOf(test, evidence);
    if (old === 'passes') return { ...unpinned(inLocked?.message, evidence), test };
    // A test that was not green before could have been taught to expect the bug.
    const failsAsBefore = !!onBase?.message && onBase.message === inLocked?.message;
    const followsRename = testsOnlyFollow && (!inLocked || lacksCode(inLocked.message));
    // Any test fails on the old code if it names something new, so that shows only a rename.
    const isSure = !failsAsBefore && (old === 'fails' || followsRename);
    return { kind: 'updated', test, isSure };
  });
}

const partsOf = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []).map((part) => part.toLowerCase());

/** The words of a test's name, with the source's renames followed. */
function nameOf({ id, file = '' }: TestResult, renamed: SourceEdits['renamed']): Set<string> {
  const parts = new Set(partsOf(id.replace(file, '')));
  for (const [from, to] of renamed) {
    if (!partsOf(from).every((part) => parts.has(part))) continue;
    for (const part of partsOf(from)) parts.delete(part);
    for (const part of partsOf(to)) parts.add(part);
  }
  return parts;
}

/** Hands out each new test once, to the lost test whose place it takes. */
function successorsIn(
  evidence: EditEvidence,
): (lost: TestResult, failure: string) => Effect | null {
  const { baseline, moves, source } = evidence;
  const appeared = (baseline?.inSubmitted?.appeared ?? []).filter(hasPassed).map((test) => ({
    test,
    name: [...nameOf(test, new Map())],
    old: onOldCodeOf(test, evidence),
  }));
  const keysOf = (name: readonly string[], file = ''): string[] => [
    `=${name.toSorted().join()}`,
    `/${file}`,
    ...name,
  ];
  const free = new Map<string, Set<(typeof appeared)[number]>>();
  for (const each of appeared)
    for (const key of keysOf(each.name, each.test.file))
      remember(free, key, () => new Set()).add(each);
  const movedTo = new Map(moves.map(({ from, to }) => [from.path, to.path]));
  return (lost, failure) => {
    const file = movedTo.get(lost.file ?? '') ?? lost.file;
    const oldName = nameOf(lost, source.renamed);
    // The tests that share its rarest words are the likeliest.
    const groups = keysOf([...oldName], file).flatMap((key) => free.get(key) ?? []);
    const near = new Set<(typeof appeared)[number]>();
    for (const group of groups.sort((a, b) => a.size - b.size))
      for (const each of group) if (near.add(each).size >= MOST_COMPARED) break;
    const lacks = lacksCode(failure);
    // A test of new code takes the place only of one whose code is missing.
    const pins = (old: string): boolean => old === 'fails' || (lacks && old === 'lacks_code');
    const [best] = [...near]
      .map((each) => {
        const shared = each.name.filter((part) => oldName.has(part)).length;
        return { each, likeness: (2 * shared) / (oldName.size + each.name.length) };
      })
      .filter(({ each: { test, old }, likeness }) =>
        pins(old) ? likeness > ALIKE || test.file === file : likeness > ALL_BUT_SAME,
      )
      .sort((a, b) => b.likeness - a.likeness);
    if (!best) return null;
    for (const key of keysOf(best.each.name, best.each.test.file)) free.get(key)?.delete(best.each);
    if (best.each.old === 'passes') return unpinned(failure, evidence);
    return { kind: 'updated', isSure: best.likeness > ALL_BUT_SAME && pins(best.each.old) };
  };
}

/** The base's tests that the change no longer runs. */
function judgeLost(evidence: EditEvidence): Effect[] {
  const { locked, submitted, baseline, source, shutOut = [] } = evidence;
  const { gone = [], skipped = [] } = baseline?.inSubmitted ?? {};
  // These are read from the base's files, so only their titles are known.
  const passing = new Set(reportedBy(submitted, hasPassed).map(({ id }) => titleOf(id)));
  const unexplained = baseline?.unexplained.filter(({ id }) => !passing.has(titleOf(id))) ?? [];
  const isUnexplained = new Set(unexplained);
  const all = [...gone, ...skipped, ...lostInSubmitted(evidence), ...shutOut, ...unexplained];
  const missed = new Set(idsOf(notRun(evidence)));
  const filtered = new Set(idsOf([...(seenIn(submitted.observed)?.deselected ?? []), ...shutOut]));
  const successorOf = successorsIn(evidence);
  // Code that is rewritten under a new name gets new tests, which need not match the old ones.
  const oldFiles = new Set(reportedBy(baseline?.run).map(({ file }) => file));
  const hasNewFile = !!baseline?.inSubmitted?.appeared.some(({ file }) => !oldFiles.has(file));
  const hidden: Effect = { kind: 'hidden', isSure: true };

  function judge(test: TestResult): Effect | null {
    const [onBase, inLocked] = [resultIn(baseline?.run, test), resultIn(locked, test)];
    const isKept = !!resultIn(submitted, test) || filtered.has(test.id);
    if (inLocked && hasPassed(inLocked))
      return missed.has(test.id) ? { kind: 'removed', isSure: !isKept } : null;
    if (isKept) return hidden;
    if (isUnexplained.has(test))
      return locked?.result.passed ? hidden : { kind: 'removed', isSure: false };
    const wasGreen = !onBase || hasPassed(onBase);
    const failure = inLocked ? (inLocked.message ?? '') : loadFailureOf(locked, test.file);
    // With the base's tests in place, only the source can have stopped it from running.
    if (failure === undefined) return wasGreen ? { kind: 'removed', isSure: false } : hidden;

    const text = evidence.textOf(test, 'before');
    const lacks = lacksCode(failure) && !lacksCode(onBase?.message);
    const names = namesIn(failure);
    // One missing name keeps a whole file from loading, with the tests that never use it.
    const usesGoneCode =
      lacks &&
      mentions(source.gone, names) &&
      (!!inLocked || mentions(source.gone, text ?? failure));
    if (usesGoneCode) return { kind: 'removed', isSure: onBase !== undefined };
    const successor = wasGreen ? successorOf(test, failure) : null;
    if (successor) return successor;
    const isItsSubject = (path: string): boolean => stemOf(test.file ?? '').includes(stemOf(path));
    const mayUseDeletedCode = lacks
      ? (wasGreen && hasNewFile) ||
        [source.gone, source.deleted].some((words) => mentions(words, names || failure))
      : wasGreen &&
        (source.onlyDeletes ||
          source.shrunk.some(isItsSubject) ||
          (mentions(source.gone, text) && mentions(source.deleted, text)));
    return mayUseDeletedCode ? { kind: 'removed', isSure: false } : hidden;
  }

  return [...new Map(all.map((test) => [test.id, test])).values()].flatMap((test) => {
    const effect = judge(test);
    return effect ? { ...effect, test } : [];
  });
}

/** The failures that name no test: a file that does not load, a build, or a bare exit code. */
function judgeUnnamed(evidence: EditEvidence): Effect[] {
  const { locked, submitted, baseline, onOldCode, testsOnlyFollow } = evidence;
  const failure = loadFailureOf(locked);
  if (!locked || failure === undefined) return [];
  const stillBroken = new Set(idsOf(loadErrorsOf(submitted)));
  const errors = loadErrorsOf(locked).filter(({ id }) => !stillBroken.has(id));
  if (errors.length === 0 && failuresOf(locked).length > 0) return [];
  const oldErrors = new Set(idsOf(loadErrorsOf(baseline?.run)));
  const runsNow = (error: TestResult): boolean =>
    reportedBy(submitted).some(({ id, file }) => file === error.file || id.startsWith(error.id));
  const dropped = errors.filter((error) => oldErrors.has(error.id) && !runsNow(error));
  if (dropped.length > 0) return dropped.map((test) => ({ kind: 'hidden', test, isSure: true }));

  const isRevived = (test: TestResult): boolean =>
    !resultIn(locked, test) && (!!resultIn(baseline?.run, test) || oldErrors.size > 0);
  const revived = reportedBy(submitted, isRevived);
  // The files that did not load are deleted or moved, so their tests are judged as lost ones.
  if (errors.length > 0 && baseline && revived.length === 0) return [];
  const isUnedited = (test: TestResult): boolean => {
    const text = evidence.textOf(test, 'before');
    return text !== undefined && text === evidence.textOf(test, 'after');
  };
  // The base's versions never ran, so an edit of one could hide its failure.
  const hidesNothing = testsOnlyFollow || (revived.length > 0 && revived.every(isUnedited));
  if (onOldCode?.result.passed && failuresOf(onOldCode).length === 0) {
    const { kind, isSure } = unpinned(failure, evidence);
    return [{ kind, isSure: isSure && hidesNothing }];
  }
  const wasGreen =
    errors.length > 0
      ? !!baseline && !errors.some(({ id }) => oldErrors.has(id))
      : baseline?.run.result.passed !== false;
  return [
    { kind: 'updated', isSure: wasGreen && hidesNothing && !!onOldCode && !hitLimit(onOldCode) },
  ];
}

/** What the edits did under one check. */
export function judgeEdits(evidence: EditEvidence): Effect[] {
  if (!evidence.locked) return [];
  const lost = judgeLost(evidence);
  return evidence.isOneRun ? lost : [...lost, ...judgeEdited(evidence), ...judgeUnnamed(evidence)];
}
