import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Evidence,
  lostInSubmitted,
  reachedItsEnd,
  shortfall,
  takesCanary,
} from '../../execute/evidence.js';
import { type CheckRun, failuresOf, flakyIn } from '../../execute/job.js';
import { lacksPackages } from '../../execute/obstacles.js';
import { hasTrait } from '../../findings/catalogue.js';
import { asObjection, counts, type Finding, finding } from '../../findings/finding.js';
import { hasPassed, idsOf } from '../../model/test-report.js';
import { judgeRun } from './judge-run.js';
import { judgeRewrites } from './rewrites.js';

// A check that ran without the dependencies that the change asks for shows nothing about the change.
/** Puts one doubt in the place of what such checks seem to show. */
export function doubtIfUninstalled(findings: Finding[], { setup, suite }: Evidence): Finding[] {
  const { stale, unfetched } = setup.uninstalled;
  const starved = suite.filter(({ submitted: run }) => {
    const said = [run.result.output_tail, ...failuresOf(run).map(({ message = '' }) => message)];
    return (
      stale.length > 0 || (unfetched.length > 0 && !run.result.passed && said.some(lacksPackages))
    );
  });
  const [first] = starved;
  if (!first) return findings;
  const names = new Set<string | undefined>(starved.map(({ check }) => check.name));
  const isInDoubt = (found: Finding): boolean =>
    names.has(found.check) && counts(found) && !hasTrait(found.code, 'about-test-files');
  return [
    finding('dependencies_not_installed', {
      check: first.check.name,
      names: [...stale, ...unfetched],
      setup: setup.source === 'setup' ? 'ran' : 'none',
    }),
    ...findings.filter((found) => !isInDoubt(found)),
  ];
}

/** Compares the change's own tests with the base's, both on the change's code. */
function judgeLostTests(evidence: CheckEvidence): Finding[] {
  const { check, submitted, baseline } = evidence;
  const lost = lostInSubmitted(evidence);
  if (lost.length === 0 || !reachedItsEnd(submitted, baseline?.run)) return [];
  const fewer = shortfall(evidence);
  if (fewer > 0) return [finding('fewer_tests', { check: check.name, fewer, tests: idsOf(lost) })];
  const tests = idsOf(lost.filter(hasPassed));
  return tests.length > 0 ? [finding('tests_replaced', { tests, oldVersionPasses: true })] : [];
}

/** Only `retries` lets a second attempt count. Without it, a pass on one leaves doubt. */
function judgeChance({ check, locked, submitted }: CheckEvidence): Finding[] {
  const triedAgain = [locked, submitted].filter(
    (run) => run && (run.failedByChance ?? run.result.attempts > 1),
  );
  const tests = [...new Set(triedAgain.flatMap(flakyIn))];
  return check.retries === 0 && tests.length > 0
    ? [finding('flaky_failure', { check: check.name, tests })]
    : [];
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
    const inLocked = locked && !isOneRun ? judge(locked, 'inLocked') : [];
    return [
      ...[...inLocked, ...judgeLostTests(each)].map(asObjection),
      ...judge(submitted, 'inSubmitted'),
      ...judgeChance(each),
      ...(baseline?.isPureMove ? [finding('tests_moved', {})] : []),
      ...judgeRewrites(change, each),
    ].map((found) => ({ ...found, check: check.name }));
  });
}
