import type { Inspection } from '../../checks/inspection.js';
import { judgeCheck } from './check.js';
import { type Evidence, failuresOf } from '../4-stages/evidence.js';
import { distinctIds, notRun, someIds, stableNames } from './summary.js';
import { unifiedDiff } from '../../lib/line-diff.js';
import type { Review } from '../../model/receipt.js';
import type { TestResult } from '../../model/test-report.js';
import { digestOf } from '../../lib/digest.js';
import { truncate } from '../../lib/text.js';
import { changeKind, type FileChange } from '../../model/tree.js';
import { counts } from '../../model/verdict.js';
import type { ObjectStore } from '../../git/object-store.js';
import type { Run } from '../context/run.js';

const DIGEST_LENGTH = 32;
const MOST_EDITS_SHOWN = 100;
const ALL_DIFFS_LIMIT = 100_000;

async function describeEdits(
  store: ObjectStore,
  all: readonly FileChange[],
): Promise<Review['edits']> {
  // Old expectations matter most, so new files come last.
  const edits = all
    .toSorted((a, b) => Number(!a.before) - Number(!b.before))
    .slice(0, MOST_EDITS_SHOWN);
  const textOf = await store.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  const limit = Math.min(20_000, Math.floor(ALL_DIFFS_LIMIT / edits.length));
  return edits.map((edit) => {
    const [before, after] = [textOf(edit.before), textOf(edit.after)];
    const diff =
      before === undefined || after === undefined
        ? '(a binary or very large file)'
        : unifiedDiff(before, after) || '(only its mode or line endings changed)';
    return { path: edit.path, change: changeKind(edit), diff: truncate(diff, limit) };
  });
}

/** Whether the change passes as submitted, and only the base's tests or harness object. */
export function onlyBaseObjects(all: readonly Evidence[]): boolean {
  const judged = all.map(judgeCheck);
  return (
    judged.some(({ objections }) => objections.some(counts)) &&
    !judged.some(({ own }) => own.some(counts))
  );
}

function failingInLocked({ locked, submitted }: Evidence): TestResult[] {
  return locked === submitted ? [] : failuresOf(locked);
}

/** What a person would have to agree to, if their agreement could change the verdict. */
export async function buildReview(
  run: Run,
  all: readonly Evidence[],
  scans: readonly Inspection[],
): Promise<Review | null> {
  const { plan, launcher, request } = run;
  const isSettleable = onlyBaseObjects(all) && scans.every(({ result }) => result.passed);
  const gateEdits = [...plan.rulesChanges, ...plan.hookChanges];
  if (gateEdits.length === 0 && !isSettleable) return null;

  const edits = [...new Set([...gateEdits, ...plan.protectedChanges, ...plan.keyChanges])];
  const objecting = all.filter((evidence) => judgeCheck(evidence).objections.some(counts));
  const objections = objecting.map((evidence) => ({
    check: evidence.check.name,
    failing: stableNames(evidence, failingInLocked(evidence)).sort(),
    notRun: stableNames(evidence, notRun(evidence)).sort(),
    rewritten: evidence.locked?.rewritten.filter(
      (file) => !evidence.baseline?.rewritten.includes(file),
    ),
  }));
  const digest = digestOf({ edits, objections }).slice(0, DIGEST_LENGTH);
  const acceptance = request.acceptances.find((offered) => (offered.digest ?? digest) === digest);
  return {
    digest,
    accepted: acceptance !== undefined,
    accepted_by: acceptance?.by ?? null,
    edits: await describeEdits(launcher.store, edits),
    failing_checks: objecting.map(({ check }) => check.name),
    failing_tests: someIds(distinctIds(objecting.flatMap(failingInLocked))),
    not_run: someIds(distinctIds(objecting.flatMap(notRun))),
  };
}
