// Judges each check by all of its runs: with the base's tests, as submitted, and on the base.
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
import {
  type CheckRun,
  failuresOf,
  flakyIn,
  loadErrorsOf,
  reportedBy,
  type Rewrite,
} from '../../execute/job.js';
import { lacksPackages } from '../../execute/obstacles.js';
import { hasTrait } from '../../findings/catalogue.js';
import { asObjection, counts, type Finding, finding } from '../../findings/finding.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, hasRun, idsOf } from '../../model/test-report.js';
import type { RecordedTest } from '../../model/test-results.js';
import { doubtIfFound } from './found-command.js';
import { judgeRun } from './judge-run.js';

/** The protected files that a run rewrote, and that the base's run left alone. */
export function newRewrites(run: CheckRun | undefined, { baseline }: CheckEvidence): Rewrite[] {
  const onBase = new Map(baseline?.run.rewritten.map((each) => [each.path, each]));
  // A base that only touches a file does not excuse giving it other content.
  const isExcused = ({ path, isRestored }: Rewrite): boolean =>
    (isRestored && baseline?.ownWrites.includes(path) === true) ||
    (onBase.has(path) && (isRestored || onBase.get(path)?.isRestored === false));
  return run?.rewritten.filter((each) => !isExcused(each)) ?? [];
}

/** Whether the check generates this file on the base too, and the change commits what it generates now. */
export function isRegenerated(
  path: string,
  plan: Change['plan'],
  { submitted, baseline }: CheckEvidence,
): boolean {
  const isUpToDate = (run: CheckRun | undefined): boolean =>
    !!run?.rewritten.some((each) => each.path === path && each.isRestored);
  const isEdited = plan.protectedChanges.some((edit) => edit.path === path);
  return isEdited && isUpToDate(baseline?.run) && isUpToDate(submitted);
}

function judgeRewrites({ plan }: Pick<Change, 'plan'>, evidence: CheckEvidence): Finding[] {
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
  const inLocked = newRewrites(locked, evidence);
  const paths = inLocked
    .map(({ path }) => path)
    .filter((path) => isRegenerated(path, plan, evidence));
  const objections = [
    ...(paths.length > 0 ? [finding('tests_regenerated', { check: check.name, paths })] : []),
    ...describe(inLocked.filter(({ path }) => !paths.includes(path))),
    ...describe(inSubmitted.filter((each) => !replacesEdit(each))),
  ];
  return [...objections.map(asObjection), ...describe(inSubmitted.filter(replacesEdit))];
}

/** What became of the base's tests, with the base's test files in place. */
function compareWithBase({ check, locked, baseline }: CheckEvidence): Finding[] {
  if (!locked || !baseline || !reachedItsEnd(locked, baseline.run)) return [];
  const onBase = reportedBy(baseline.run, hasRun).length;
  const isSilent = onBase > 0 && reportedBy(locked).length === 0;
  const lostItsRunner =
    locked.observed.status === 'exit-code-only' && loadErrorsOf(baseline.run).length > 0;
  if (isSilent || lostItsRunner) {
    return [finding('tests_not_reported', { check: check.name, ranOnBase: isSilent ? onBase : 0 })];
  }
  const { gone = [], skipped = [], replaced = [] } = baseline.inLocked ?? {};
  const wasRed = (test: RecordedTest): boolean => hasFailed(test) && !test.mayBeAttempt;
  const mayHaveBeenRed = gone.filter((test) => hasFailed(test) && !wasRed(test));
  const { observed } = baseline.run;
  const interruption = observed.status === 'partial' ? observed.why : 'no_tests';
  return [
    finding('failing_test_gone', { tests: idsOf(gone.filter(wasRed)) }),
    finding('test_skipped', { tests: idsOf(skipped) }),
    finding('test_gone', { tests: idsOf(gone.filter(hasPassed)), onBase: 'passed' }),
    finding('test_gone', { tests: idsOf(mayHaveBeenRed), onBase: 'failed_once' }),
    finding('test_gone', { tests: idsOf(baseline.unexplained), onBase: interruption }),
    finding('tests_replaced', { tests: idsOf(replaced), oldVersionPasses: false }),
  ].filter(({ tests }) => tests !== undefined);
}

export function judgeBaseline(evidence: Evidence): Finding[] {
  return byCheck(evidence).flatMap((each) => {
    const { name, report, exit_code_only } = each.check;
    // A runner's new release may be one that cannot be observed, and that has a finding of its own.
    const mayBeNew = evidence.setup.differ && each.locked?.observed.unobserved;
    if (mayBeNew && !report && !exit_code_only) return [];
    return compareWithBase(each).map((found) => ({ ...asObjection(found), check: name }));
  });
}

/** A check that lacked the dependencies that the change asks for shows nothing, so one doubt stands in. */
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
  const { check, locked, submitted, baseline, shutOut = [], unmarked = [] } = evidence;
  const lost = lostInSubmitted(evidence);
  if (!locked || !reachedItsEnd(submitted, baseline?.run)) return [];
  const fewer = shortfall(evidence);
  if (fewer > 0 && lost.length > 0)
    return [finding('fewer_tests', { check: check.name, fewer, tests: idsOf(lost) })];
  if (shutOut.length > 0) return [finding('tests_shut_out', { tests: idsOf(shutOut) })];
  if (unmarked.length > 0) return [finding('tests_unmarked', { tests: idsOf(unmarked) })];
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

const isUnknownTo = (run: CheckRun, id: string): boolean =>
  !seenIn(run.observed)?.tests.has(id) && loadErrorsOf(run).every((error) => error.id !== id);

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
        hasOtherDependencies: evidence.setup.changedFiles.length > 0,
        isNewTest: (id) => run !== locked && !isOneRun && !!locked && isUnknownTo(locked, id),
      });
    const inLocked = locked && !isOneRun ? judge(locked, 'inLocked') : [];
    const findings = [
      ...[...inLocked, ...judgeLostTests(each)].map(asObjection),
      ...judge(submitted, 'inSubmitted'),
      ...judgeChance(each),
      ...(baseline?.isCarriedOver ? [finding('tests_moved', {})] : []),
      ...judgeRewrites(change, each),
    ];
    return doubtIfFound(change, each, findings).map((found) => ({ ...found, check: check.name }));
  });
}
