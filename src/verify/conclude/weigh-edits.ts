// Gives a review its kind, which is the gravest of what the edits do.
import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence } from '../../execute/evidence.js';
import type { OnOldCode } from '../tests/old-code.js';
import { canBeIdOf } from '../../files/tests.js';
import type { Finding } from '../../findings/finding.js';
import { EDIT_KINDS, type Review } from '../../model/receipt.js';
import { distinctIds, type TestResult } from '../../model/test-report.js';
import { isRegenerated, newRewrites } from '../tests/judge-suite.js';
import { type Effect, judgeEdits } from './edit-kind.js';
import { sourceEditsOf, testTextsIn, type TestTexts } from '../change/edited.js';
import { findHidingLine } from './hiding-line.js';
import { type EditedFile, readEdits } from '../../files/trees.js';
import { notRun, someIds } from './summary.js';

type Weighed = Pick<Review, 'kind' | 'tests' | 'test_count' | 'hidden_by' | 'approvable'>;

/** Whether the change as submitted has a fault that no edit of a test accounts for. */
export function hasOwnFault(findings: readonly Finding[]): boolean {
  return findings.some(({ verdict, isObjection }) => verdict === 'failed' && !isObjection);
}

export function gravestOf(effects: readonly Effect[]): Weighed {
  const kind = EDIT_KINDS.findLast((each) => effects.some((effect) => effect.kind === each));
  if (!kind) return { approvable: false };
  const ids = distinctIds(effects.flatMap((effect) => (effect.kind === kind && effect.test) || []));
  const isMild = kind !== 'weakened' && kind !== 'hidden';
  const approvable = isMild && effects.every(({ isSure }) => isSure);
  return { kind, tests: someIds(ids), test_count: ids.length, approvable };
}

async function textsOf(
  change: Change,
  files: readonly EditedFile[],
  side: 'before' | 'after',
): Promise<(test: TestResult) => string | undefined> {
  const declared = new Map<string | undefined, TestTexts>();
  for (const file of files)
    declared.set(file.path, (await testTextsIn(change, file.path, file[side])) ?? []);
  const all = [...declared.values()].flat().filter(([{ name }]) => name !== null);
  return ({ id, file }) => (declared.get(file) ?? all).find(([test]) => canBeIdOf(id, test))?.[1];
}

/** `onOldCode` holds the runs of the change's tests on the base's code, by their check's name. */
export async function weighEdits(
  change: Change,
  evidence: Evidence,
  onOldCode: ReadonlyMap<string, OnOldCode>,
): Promise<Weighed> {
  const { plan } = change;
  const checks = byCheck(evidence);
  const rewrites = checks.flatMap((each) =>
    [each.locked, each.submitted].flatMap((run) =>
      newRewrites(run, each).map(({ path }) => isRegenerated(path, plan, each)),
    ),
  );
  const editsGate = plan.rulesChanges.length + plan.hookChanges.length > 0;
  // A run that was tampered with shows nothing about the edits.
  if (rewrites.includes(false)) return { ...(editsGate && { kind: 'rules' }), approvable: false };

  const tests = await readEdits(change, [...plan.protectedChanges, ...plan.keyChanges]);
  const texts = {
    before: await textsOf(change, tests, 'before'),
    after: await textsOf(change, tests, 'after'),
  };
  const source = await sourceEditsOf(change);
  const shared = {
    source,
    testsOnlyFollow: tests.every((file) => source.onlyFollows(file)),
    moves: plan.moves,
    textOf: (test: TestResult, side: keyof typeof texts) => texts[side](test),
  };
  const effects = checks.flatMap((each) =>
    judgeEdits({ ...each, ...shared, ...onOldCode.get(each.check.name) }),
  );
  if (editsGate) effects.push({ kind: 'rules', isSure: true });
  // The base's version of a regenerated test never ran.
  if (rewrites.length > 0) effects.push({ kind: 'updated', isSure: false });
  const hidden = effects.flatMap(({ kind, test }) => (kind === 'hidden' && test) || []);
  const hiddenBy = findHidingLine(tests, hidden, checks.flatMap(notRun));
  return { ...gravestOf(effects), ...(hiddenBy && { hidden_by: hiddenBy }) };
}
