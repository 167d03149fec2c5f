import type { Change } from '../../execute/change.js';
import type { CheckEvidence } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, type Rewrite } from '../../execute/job.js';
import { asObjection, type Finding, finding } from '../../findings/finding.js';

/** The protected files that a run rewrote, and that the base's run left alone. */
export function newRewrites(run: CheckRun | undefined, { baseline }: CheckEvidence): Rewrite[] {
  const onBase = new Map(baseline?.run.rewritten.map((each) => [each.path, each]));
  // A base that only touches a file does not excuse giving it other content.
  const isExcused = ({ path, isRestored }: Rewrite): boolean =>
    (isRestored && baseline?.ownWrites.includes(path) === true) ||
    (onBase.has(path) && (isRestored || onBase.get(path)?.isRestored === false));
  return run?.rewritten.filter((each) => !isExcused(each)) ?? [];
}

export function judgeRewrites({ plan }: Pick<Change, 'plan'>, evidence: CheckEvidence): Finding[] {
  const { check, locked, submitted, isOneRun, baseline } = evidence;
  const edits = new Map(plan.protectedChanges.map((edit) => [edit.path, edit]));
  const describe = (rewrites: readonly Rewrite[]): Finding[] => {
    if (rewrites.length === 0) return [];
    const paths = rewrites.map(({ path }) => path);
    // A base whose tests failed may never have got as far as a harmless write.
    const mayBeUnreached =
      failuresOf(baseline?.run).length > 0 && rewrites.every(({ isRestored }) => isRestored);
    const isNew =
      !!baseline && !mayBeUnreached && paths.some((path) => edits.get(path)?.before !== null);
    return [finding('protected_rewritten', { check: check.name, paths, isNew })];
  };
  const inSubmitted = isOneRun ? [] : newRewrites(submitted, evidence);
  // A person accepts the test edits that they read. Nobody can accept other text in their place.
  const replacesEdit = ({ path, isRestored }: Rewrite): boolean =>
    !isRestored || Boolean(edits.get(path)?.before);
  const objections = [
    ...describe(newRewrites(locked, evidence)),
    ...describe(inSubmitted.filter((each) => !replacesEdit(each))),
  ];
  return [...objections.map(asObjection), ...describe(inSubmitted.filter(replacesEdit))];
}
