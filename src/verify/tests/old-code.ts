// Runs the change's edited tests on the base's code. A test that passes there too pins nothing.
import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence, type SuiteRuns } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  type Job,
  type JobResult,
  outcomeOf,
  reportedBy,
  type Run,
  selectTests,
  withPrerequisites,
} from '../../execute/job.js';
import { isCodePath } from '../../files/paths.js';
import { wordsOf } from '../../files/source-edits.js';
import { type EditedFile, readEdits } from '../../files/trees.js';
import { showsError } from '../../languages/dependencies.js';
import { hasInlineTests } from '../../languages/parse.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../../model/test-report.js';
import { redo } from '../../model/tree.js';
import { hasSymptom, lendNewNames } from '../../proof/missing-names.js';
import { graftInlineTests } from '../../proof/test-edits.js';
import { sourceChanges, textsOfTest } from '../change/edited.js';

export interface OnOldCode {
  /** The change's tests on the base's code. */
  readonly onOldCode: CheckRun;
  /** By id, how those that lacked a new name end there once the base is lent the change's new names. */
  readonly withNewNames?: ReadonlyMap<string, TestResult>;
}

const MOST_TESTS = 200;
const ASSERTS = /^(assert|expect|to[A-Z]|Error|Fatal|raises|throws|not$|ok$|[Tt]rue$)|[eE]qual/;

/** The base, with all that the locked stage undoes. A source file gives only its inline tests. */
async function oldCodeWithNewTests(
  change: Change,
): Promise<Pick<Job, 'tree' | 'treeEdits' | 'edits'>> {
  const { plan, snapshot } = change;
  const mixedPaths = new Set(plan.keyChanges.map(({ path }) => path));
  const mixed = snapshot.changes.filter(({ path }) => mixedPaths.has(path));
  const edits = await graftInlineTests(change, mixed);
  const whole = [...plan.protectedChanges, ...mixed].filter(
    (edit) =>
      !(mixed.includes(edit) && hasInlineTests(edit.path)) && !plan.rulesChanges.includes(edit),
  );
  return { tree: plan.baseline, treeEdits: whole.map(redo), edits };
}

/**
 * Whether the test's own text was edited, and it still asks about the old code. One that has turned to new
 * code runs that code once it is lent, so its pass would say nothing of the old.
 */
async function staysWithOldCode(
  change: Change,
  { id }: TestResult,
  files: readonly EditedFile[],
  lent: ReadonlySet<string>,
): Promise<boolean> {
  for (const file of files) {
    const [was] = await textsOfTest(change, file.path, file.before, id);
    const [is] = await textsOfTest(change, file.path, file.after, id);
    if (was === undefined || is === undefined) continue;
    if (was === is || wordsOf(was).some((word) => lent.has(word))) return false;
    // A new helper or fixture, which may use the new code, is named outside the test too.
    const [old, elsewhere] = [file.before, file.after.replace(is, '')].map(
      (it) => new Set(wordsOf(it)),
    );
    const words = wordsOf(is);
    const usesNew = words.some(
      (it) => lent.has(it) || (!old?.has(it) && elsewhere?.has(it) && !ASSERTS.test(it)),
    );
    return (
      !usesNew ||
      (was.match(/\w+(?=\()/g) ?? []).every((it) => ASSERTS.test(it) || words.includes(it))
    );
  }
  return false;
}

/** Runs the edited tests again that lacked a name on the old code, where the base's version fails on the new. */
async function runWithNewNames(
  change: Change,
  { locked, submitted }: SuiteRuns,
  { job, runs }: JobResult,
  execute: Run,
): Promise<Map<string, TestResult>> {
  const { name } = submitted.result;
  const lacksCode = ({ message = '' }: TestResult): boolean => showsError(message, 'missingCode');
  const suspects = reportedBy(locked, (test) => {
    const first = seenIn(runs.get(name)?.observed)?.tests.get(test.id);
    const isMended = hasFailed(test) && outcomeOf(submitted, test.id) === 'passed';
    return (
      isMended &&
      !lacksCode(test) &&
      (!first || (hasFailed(first) && (lacksCode(first) || hasSymptom(first))))
    );
  });
  const results = seenIn(submitted.observed);
  if (suspects.length === 0 || !results) return new Map();

  const { protectedChanges, keyChanges } = change.plan;
  // A new data file may be the very change that the test pins.
  const otherEdits = sourceChanges(change).filter(({ path }) => isCodePath(path));
  const grafted = job.edits ?? new Map<string, string>();
  const loan = await lendNewNames({ change }, { testEdits: protectedChanges, otherEdits }, grafted);
  if (loan.files.size === 0) return new Map();
  const files = await readEdits(change, [...protectedChanges, ...keyChanges]);
  const tests: TestResult[] = [];
  for (const test of suspects.slice(0, MOST_TESTS)) {
    const own = files.filter(({ path }) => path === test.file);
    if (await staysWithOldCode(change, test, own.length > 0 ? own : files, loan.names))
      tests.push(test);
  }
  if (tests.length === 0) return new Map();
  const edits = new Map([...grafted, ...loan.files]);
  const again = await execute({ ...job, edits, select: selectTests(results, tests) ?? undefined });
  const ids = new Set(idsOf(tests));
  return new Map(
    reportedBy(again.runs.get(name), ({ id }) => ids.has(id)).map((it) => [it.id, it]),
  );
}

/** By name, the runs of the checks that pass only with the change's own tests. */
export async function runOnOldCode(
  change: Change,
  evidence: Evidence,
  execute: Run,
): Promise<Map<string, OnOldCode>> {
  const { plan } = change;
  const runs = new Map<string, OnOldCode>();
  for (const each of byCheck(evidence)) {
    const { check, locked, submitted, isOneRun } = each;
    if (!locked || isOneRun || locked.result.passed) continue;
    // The change edits nothing but tests, so its own run was on the old code.
    if (plan.locked === plan.baseline) {
      runs.set(check.name, { onOldCode: submitted });
      continue;
    }
    const passing = new Set(idsOf(reportedBy(locked, hasPassed)));
    const open = reportedBy(submitted, (test) => hasPassed(test) && !passing.has(test.id));
    // Where no test is named as the cause, the check's own result is the answer.
    const results = failuresOf(locked).length > 0 ? seenIn(submitted.observed) : undefined;
    if (results && open.length === 0) continue;
    const done = await execute({
      stage: 'review',
      ...(await oldCodeWithNewTests(change)),
      checks: withPrerequisites(plan.checks, new Set([check.name])),
      dependencies: evidence.setup.differ ? 'base' : 'change',
      ...(results && { select: selectTests(results, open) ?? undefined, keepGoing: true }),
    });
    const onOldCode = done.runs.get(check.name);
    const withNewNames = await runWithNewNames(change, each, done, execute);
    if (onOldCode) runs.set(check.name, { onOldCode, withNewNames });
  }
  return runs;
}
