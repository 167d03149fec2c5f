import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Evidence,
  lostInSubmitted,
  reachedItsEnd,
  type Retry,
  shortfall,
  takesCanary,
} from '../../execute/evidence.js';
import type { CheckRun } from '../../execute/job.js';
import { listSome, plural } from '../../lib/text.js';
import { hasPassed, idsOf } from '../../model/test-report.js';
import { asObjection, doubt, type Finding, note } from '../../model/verdict.js';
import { judgeRun } from './judge-run.js';
import { judgeRewrites } from './rewrites.js';

const MOVED = 'test files were moved with no edit, and all of their tests pass in the new place';

/** Compares the change's own tests with the base's, both on the change's code. */
function judgeLostTests(evidence: CheckEvidence): Finding[] {
  const { check, submitted, baseline } = evidence;
  const lost = lostInSubmitted(evidence);
  if (lost.length === 0 || !reachedItsEnd(submitted, baseline?.run)) return [];
  const fewer = shortfall(evidence);
  if (fewer > 0) {
    const what = `as submitted, check "${check.name}" runs ${plural(fewer, 'test')} fewer than with the base's tests`;
    return [doubt('fewer_tests', `${what}: ${listSome(idsOf(lost))}`)];
  }
  const renamed = idsOf(lost.filter(hasPassed));
  const what = "renamed or replaced, and the base's version passes too";
  return renamed.length > 0 ? [note('tests_replaced', `${what}: ${listSome(renamed)}`)] : [];
}

export function judgeSuite(change: Change, evidence: Evidence): Finding[] {
  return byCheck(evidence).flatMap((each) => {
    const { check, locked, submitted, isOneRun, baseline } = each;
    const judge = (run: CheckRun, side: 'inLocked' | 'inSubmitted'): Finding[] =>
      judgeRun(run, {
        check,
        baseline: baseline?.isInconclusive ? undefined : baseline,
        comparison: baseline?.[side],
        surroundings: evidence.setup.surroundings,
        takesCanary: takesCanary(change, submitted),
      });
    // Where flaky tests explain a failure, the retry stage speaks for it.
    const isFlaky = (side: Retry['side']): boolean =>
      evidence.retries.some(
        (retry) => retry.check === check.name && retry.side === side && retry.explainsFailure,
      );
    const inLocked = locked && !isOneRun && !isFlaky('locked') ? judge(locked, 'inLocked') : [];
    return [
      ...[...inLocked, ...judgeLostTests(each)].map(asObjection),
      ...(isFlaky('submitted') ? [] : judge(submitted, 'inSubmitted')),
      ...(baseline?.isPureMove ? [note('tests_moved', MOVED)] : []),
      ...judgeRewrites(change, each),
    ].map((finding) => ({ ...finding, check: check.name }));
  });
}
