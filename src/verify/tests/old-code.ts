// Runs the change's edited tests on the base's code. A test that passes there too pins nothing.
import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  type Job,
  reportedBy,
  type Run,
  selectTests,
  withPrerequisites,
} from '../../execute/job.js';
import { hasInlineTests } from '../../languages/parse.js';
import { seenIn } from '../../model/run-result.js';
import { hasPassed, idsOf } from '../../model/test-report.js';
import { redo } from '../../model/tree.js';
import { graftInlineTests } from '../../proof/test-edits.js';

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

/** By name, the runs of the checks that pass only with the change's own tests. */
export async function runOnOldCode(
  change: Change,
  evidence: Evidence,
  execute: Run,
): Promise<Map<string, CheckRun>> {
  const { plan } = change;
  const runs = new Map<string, CheckRun>();
  for (const { check, locked, submitted, isOneRun } of byCheck(evidence)) {
    if (!locked || isOneRun || locked.result.passed) continue;
    // The change edits nothing but tests, so its own run was on the old code.
    if (plan.locked === plan.baseline) {
      runs.set(check.name, submitted);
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
    const run = done.runs.get(check.name);
    if (run) runs.set(check.name, run);
  }
  return runs;
}
