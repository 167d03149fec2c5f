// Findings about the runs of the checks: one run, the comparison with the base, the canary and the proof.
import { listSome, plural } from '../lib/text.js';
import type { Proof } from '../model/proof.js';
import type { CheckResult } from '../model/receipt.js';
import type { Interruption } from '../model/run-result.js';
import { author, define, maintainer } from './entry.js';

interface OfCheck {
  readonly check: string;
}

/** `stage` tells the run with the base's tests from the run with the change's own. */
export interface OfRun extends OfCheck {
  readonly stage: CheckResult['stage'];
}

interface OfTests {
  readonly tests: readonly string[];
}

interface OfCanary extends OfCheck {
  readonly files: readonly string[];
}

/** The tests are those that the change broke, or else those that fail on the base too. */
interface PlainFailure extends OfRun, OfTests {
  readonly exitCode: number | null;
  readonly broken: number;
  readonly stillFailing: number;
  readonly onBase: 'fails' | 'fails_elsewhere' | undefined;
}

/** `preexisting = "allow"` would excuse the failure, but for this cause. */
interface UnexcusedFailure extends OfCheck, Partial<Pick<OfRun, 'stage'>> {
  readonly has_cause: true;
  readonly cause: 'base_lacks_dependencies' | 'stops_early';
}

const INTERRUPTIONS: Record<Interruption | 'no_tests', string> = {
  timed_out: 'timed out',
  killed: 'was killed',
  report_unreadable: 'left no whole report',
  stopped_at_failure: 'stopped at a failure',
  did_not_load: 'could not load every test',
  no_tests: 'ended before its tests',
};

export const theCheck = ({ check }: OfCheck): string => `the check "${check}"`;
const planted = (f: OfCanary): string =>
  `Countercheck planted a failing test in ${listSome(f.files)}, and ${theCheck(f)}`;
const testsThat = ({ tests }: OfTests, past: string, one: string, many: string): string =>
  tests.length === 1 ? `a test that ${past} ${one}` : `tests that ${past} ${many}`;

function compareFailures({ broken, stillFailing, onBase }: PlainFailure): string {
  if (broken > 0) {
    const old = `, with ${plural(stillFailing, 'test')} failing on the base too`;
    return `${stillFailing > 0 ? old : ''}; broken by this change`;
  }
  if (stillFailing > 0) return '; failing on the base too';
  if (!onBase) return '';
  return `; it fails on the base too${onBase === 'fails_elsewhere' ? ', but in other tests' : ''}`;
}

export const ONE_RUN = {
  check_failed: define<PlainFailure | UnexcusedFailure>({
    verdict: 'failed',
    says: (f) => {
      if (!('cause' in f)) {
        const how = f.exitCode === null ? 'no exit code' : `exit ${f.exitCode}`;
        return `${theCheck(f)} failed (${how})${compareFailures(f)}`;
      }
      return f.cause === 'stops_early'
        ? `${theCheck(f)} failed past its old failures, where the base runs to its end`
        : `${theCheck(f)} fails on the base too, but the base ran without its own dependencies or LFS files, which may be the cause`;
    },
    next: (f) =>
      'cause' in f && f.cause === 'base_lacks_dependencies'
        ? maintainer('add a [[setup]] and pass --fresh, or run `git lfs fetch`')
        : author('fix what the failing check shows'),
    doc: "A check fails, with the base's tests or with the change's own.",
  }),
  check_timed_out: define<OfRun & { onBaseToo: boolean }>({
    verdict: 'failed',
    traits: ['transient'],
    says: (f) => `${theCheck(f)} timed out${f.onBaseToo ? ', as on the base' : ''}`,
    next: (f) =>
      f.onBaseToo
        ? maintainer('raise "timeout_secs" for the check, or fix what hangs on the base')
        : author('fix what hangs, or ask a maintainer to raise "timeout_secs"'),
    doc: 'A check runs past its `timeout_secs`.',
  }),
  check_out_of_memory: define<OfRun & { limit: number | undefined; onBaseToo: boolean }>({
    verdict: 'failed',
    traits: ['transient'],
    says: (f) =>
      `${theCheck(f)} was stopped for using more memory than "memory_mb" allows (${String(f.limit)} MiB)${f.onBaseToo ? '; it is on the base too' : ''}`,
    next: (f) =>
      f.onBaseToo
        ? maintainer('raise "memory_mb" for the check, or fix what uses the memory on the base')
        : author('fix what uses the memory, or ask a maintainer to raise "memory_mb"'),
    doc: 'A check holds more memory than its `memory_mb`.',
  }),
  failure_ignored: define<OfRun & OfTests>({
    verdict: 'failed',
    traits: ['weakens-tests'],
    says: (f) => `${theCheck(f)} exited 0, though these failed`,
    next: author('fix the code, and undo any edit that hides the failure'),
    doc: 'A check exits 0 over a failed test. Not if the base lets the same tests fail and the canary shows that others count.',
  }),
  protected_rewritten: define<OfCheck & { paths: readonly string[]; isNew: boolean }>({
    verdict: 'failed',
    milder: { verdict: 'unverified', when: (f) => !f.isNew },
    traits: ['weakens-tests', 'about-test-files'],
    says: (f) =>
      `${theCheck(f)} rewrote protected files while it ran (${listSome(f.paths)})${f.isNew ? ', which it does not do on the base' : ''}`,
    next: (f) =>
      f.isNew
        ? author('stop the check from writing to those files')
        : author('commit what the check writes, or ask a maintainer to list it in "unprotected"'),
    doc: "A check rewrites a protected file that the base's run leaves alone, even if it puts it back. It is `unverified` for a new file, with no baseline, or if a failing base may not have got that far. A fixed test that itself writes the same bytes is no offence.",
  }),
  tests_regenerated: define<OfCheck & { paths: readonly string[] }>({
    verdict: 'unverified',
    traits: ['needs-person', 'about-test-files'],
    says: (f) =>
      `${theCheck(f)} generates ${listSome(f.paths)} with new content, so the base's version could not run`,
    next: maintainer('read the edits, and accept them only if they are intended'),
    doc: 'A check generates a protected file, as on the base, and the change commits its new content.',
  }),
  cannot_run: define<OfCheck & { cause: string; remedy: string; isNew?: true }>({
    verdict: 'unverified',
    traits: ['transient', 'excuse'],
    says: (f) => `${theCheck(f)} cannot run here${f.isNew ? '' : ', nor on the base'}: ${f.cause}`,
    next: (f) => maintainer(f.remedy),
    doc: 'A program, variable or git remote is missing, the command names a script or option that is not there, or a write or connection is refused. The base shows the same, and no test has really failed. A browser that only new tests or packages need counts too.',
  }),
  found_check_fails: define<OfCheck & OfTests & { timedOut: boolean }>({
    verdict: 'unverified',
    traits: ['transient', 'excuse'],
    says: (f) =>
      `${theCheck(f)}, whose command Countercheck chose, ${f.timedOut ? 'times out' : 'fails'} on the base too`,
    next: maintainer(
      'make it pass on the base, as with the right runtime, or run `countercheck init` and correct the command',
    ),
    doc: 'With no check file, a found command fails on the base too, and the change adds no failure. It stays `failed` if a test that is named after an edited file still fails at an assertion, and the change turns no test green.',
  }),
  flaky_failure: define<OfCheck & OfTests>({
    verdict: 'unverified',
    traits: ['transient'],
    says: (f) =>
      `${f.tests.length === 1 ? 'a test' : 'tests'} failed in ${theCheck(f)}, and passed when run again on the same code`,
    next: maintainer(
      'fix the flaky test, or allow it another attempt with retries = 1 in the check',
    ),
    doc: 'A test failed, and passed when the check ran again on the same code. Only `retries` can make that `verified`. A failure that it had hidden, in a later test or step, still counts.',
  }),
  no_tests: define<OfRun & { onBaseToo: boolean }>({
    verdict: 'unverified',
    traits: ['excuse'],
    says: (f) =>
      `${theCheck(f)} ${f.onBaseToo ? 'found no test to run, as on the base' : 'ran no test'}`,
    next: maintainer("correct the check's command, so that it finds the tests"),
    doc: 'A known runner ran no test.',
  }),
  preexisting_unknown: define<OfCheck & { seesTests: boolean }>({
    verdict: 'unverified',
    traits: ['excuse'],
    says: (f) =>
      `${theCheck(f)} fails on the base too, and ${f.seesTests ? 'stops there with steps or tests still to run' : 'exit codes cannot show that nothing else broke'}`,
    next: (f) =>
      f.seesTests
        ? maintainer('give each step a check of its own, and make the runner go on after a failure')
        : maintainer('fix the check on the base, or point its "report" at JUnit XML'),
    doc: 'Under `preexisting = "allow"`, the run cannot show that nothing else broke.',
  }),
  report_unreadable: define<OfRun & { problem: string }>({
    verdict: 'unverified',
    says: (f) => `${theCheck(f)} exited 0, but ${f.problem}`,
    next: maintainer(
      'see that the tests run to their end, and that any "report" names the file that they write',
    ),
    doc: 'A report is cut off, over 64 MiB, missing or malformed.',
  }),
  runner_not_observed: define<OfCheck & { runners: readonly string[] }>({
    verdict: 'unverified',
    says: (f) => `${theCheck(f)} starts ${listSome(f.runners)}, whose tests could not be observed`,
    next: maintainer(
      `run a supported release in the check's own environment, point "report" at its JUnit XML, or set "exit_code_only = true"`,
    ),
    doc: 'A known runner started, and [its tests could not be seen](runners.md#a-runner-that-is-not-observed).',
  }),
  flaky: define<OfRun & OfTests & { attempts: number }>({
    verdict: 'verified',
    traits: ['prominent'],
    says: (f) =>
      `${theCheck(f)} is flaky; it passed ${f.attempts > 1 ? `at attempt ${f.attempts}` : 'on a retry'}`,
    doc: 'A test or a check passed on a retry.',
  }),
  preexisting_failures: define<OfCheck & OfTests>({
    verdict: 'verified',
    traits: ['prominent', 'excuse'],
    says: (f) => `${theCheck(f)} fails on the base too, in the same tests, which is allowed`,
    doc: 'The check file allows old failures, and there are no others.',
  }),
  tolerated_failures: define<OfCheck & OfTests>({
    verdict: 'verified',
    traits: ['prominent', 'excuse'],
    says: (f) => `${theCheck(f)} lets these fail, as it does on the base`,
    doc: 'The command itself lets old failures through.',
  }),
  exit_codes_only: define<{ checks: readonly string[] }>({
    verdict: 'verified',
    says: (f) =>
      `only exit codes were seen for ${quoted(f.checks)}; to judge single tests, point "report" at JUnit XML`,
    doc: 'No single tests were seen.',
  }),
  memory_not_limited: define<{ checks: readonly string[] }>({
    verdict: 'verified',
    says: (f) =>
      `"memory_mb" was not applied to ${quoted(f.checks)}, since processes cannot be listed here`,
    doc: 'Processes cannot be listed here, so `memory_mb` was not applied.',
  }),
};

function quoted(names: readonly string[]): string {
  return listSome(names.map((name) => `"${name}"`));
}

export const AGAINST_BASE = {
  failing_test_gone: define<OfTests>({
    verdict: 'failed',
    traits: ['weakens-tests'],
    says: (f) => testsThat(f, 'failed on the base', 'no longer runs', 'no longer run'),
    next: author('make the test run again, and fix the code'),
    doc: "With the base's tests in place, a test that failed on the base no longer runs.",
  }),
  test_skipped: define<OfTests>({
    verdict: 'failed',
    traits: ['weakens-tests'],
    says: (f) => testsThat(f, 'ran on the base', 'is now skipped', 'are now skipped'),
    next: author('remove what causes the skip, and fix the code'),
    doc: "With the base's tests in place, a test that ran on the base is skipped.",
  }),
  tests_not_reported: define<OfCheck & { ranOnBase: number }>({
    verdict: 'failed',
    milder: { verdict: 'unverified', when: (f) => f.ranOnBase === 0 },
    says: (f) =>
      `${theCheck(f)} reported no tests, where the base ${f.ranOnBase > 0 ? `ran ${f.ranOnBase}` : 'started a test runner'}`,
    next: author('undo what keeps the tests from running'),
    doc: "A check that reported tests on the base reports none. It is `unverified` if the base's tests did not load.",
  }),
  test_gone: define<OfTests & { onBase: 'passed' | 'failed_once' | keyof typeof INTERRUPTIONS }>({
    verdict: 'unverified',
    traits: ['weakens-tests'],
    says: (f) => {
      if (f.onBase === 'passed')
        return testsThat(f, 'passed on the base', 'no longer runs', 'no longer run');
      return f.onBase === 'failed_once'
        ? testsThat(f, 'failed once on the base', 'now runs less often', 'now run less often')
        : `the base's run ${INTERRUPTIONS[f.onBase]}, and these of its tests are skipped or missing now, with nothing in their files to say why`;
    },
    next: author('make the missing tests run again'),
    doc: "With the base's tests in place, a test that passed on the base is gone, or one that [the base never reached](rules.md#when-a-run-breaks-off) is skipped or missing.",
  }),
  fewer_tests: define<OfCheck & OfTests & { fewer: number }>({
    verdict: 'unverified',
    traits: ['weakens-tests', 'about-test-files'],
    says: (f) => `${theCheck(f)} runs ${plural(f.fewer, 'test')} fewer than with the base's tests`,
    next: author('make the missing tests run again'),
    doc: "A check runs fewer tests with the change's own test files than with the base's.",
  }),
  tests_shut_out: define<OfTests>({
    verdict: 'unverified',
    traits: ['weakens-tests', 'about-test-files'],
    says: (f) => testsThat(f, 'the change keeps', 'no longer runs', 'no longer run'),
    next: author('make those tests run again'),
    doc: 'An old test is skipped, commented out, shut out by a focused test, or replaced by a second test of its name. New tests do not make up for it.',
  }),
  tests_replaced: define<OfTests & { oldVersionPasses: boolean }>({
    verdict: 'verified',
    traits: ['quiet'],
    says: (f) =>
      `renamed or replaced${f.oldVersionPasses ? ", and the base's version passes too" : ''}`,
    doc: 'Passing tests were renamed or replaced.',
  }),
  tests_moved: define({
    verdict: 'verified',
    traits: ['excuse'],
    says: () => 'tests were moved with their code, and all of them pass in the new place',
    doc: 'Tests were moved with their code, with no edit but to their imports. They no longer load as the base has them, and all of them pass as submitted, so no review is needed.',
  }),
  base_tests_hold: define<OfRun & { fixed: readonly string[]; isUncovered: boolean }>({
    verdict: 'verified',
    traits: ['quiet'],
    says: (f) =>
      f.fixed.length > 0
        ? `the base expects a failure of ${listSome(f.fixed)}, and the change fixes that`
        : "the base's tests pass, and the change's own meet the coverage threshold",
    doc: "Every assertion of the base's tests holds. Their run failed only because an expected failure now passes, or because they alone miss a coverage threshold, so no review is needed.",
  }),
  tests_unmarked: define<OfTests>({
    verdict: 'unverified',
    says: (f) =>
      `the change no longer expects a failure of ${listSome(f.tests)}, but the base's version still fails`,
    next: author('fix the code, so that those tests pass as the base wrote them'),
    doc: "A test loses its mark of an expected failure and passes only because it is edited. The base's version still fails.",
  }),
};

export const CANARY_AND_PROOF = {
  canary_passed: define<OfCanary>({
    verdict: 'failed',
    traits: ['weakens-tests'],
    says: (f) => `${planted(f)} still passed: its assertions or its runner are rigged`,
    next: author('undo what keeps the tests from failing, and fix the code'),
    doc: 'A planted failing test does not fail the check, as it does on the base.',
  }),
  canary_not_run: define<OfCanary & { onBaseToo: boolean }>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => f.onBaseToo },
    says: (f) =>
      `${planted(f)} did not run it, ${f.onBaseToo ? 'nor on the base' : 'so nothing shows that its tests can still fail'}`,
    next: author('undo what keeps the planted test from running'),
    doc: 'A planted test does not run. It is only a note if it does not run on the base either.',
  }),
  canary_passes_on_base: define<OfCanary>({
    verdict: 'verified',
    traits: ['prominent'],
    says: (f) => `${planted(f)} still passed, as on the base: see whether the check can fail`,
    doc: 'A planted failing test does not fail the check, on the base either.',
  }),
  canary_not_planted: define<OfCheck>({
    verdict: 'verified',
    traits: ['quiet'],
    says: (f) => `no failing test could be planted in the tests of ${theCheck(f)}`,
    doc: 'No test file could take a canary.',
  }),
  proof_required: define<{ required: string; proof: Proof }>({
    verdict: 'unverified',
    says: ({ required, proof: { status, gaps, not_measured } }) => {
      const why = [gaps[0]?.message ?? [], not_measured[0]?.reason ?? []].flat().join('; ');
      return `the check file requires a proof that is ${required}, and this one is ${status.replace('_', ' ')}: ${why}`;
    },
    next: ({ proof }) =>
      proof.gaps.length === 0
        ? maintainer('let the proof measure what it could not, or accept the change without it')
        : author('add the missing tests, unless a maintainer accepts the change without them'),
    doc: 'The check file [requires more proof](../proof.md#require-proof) than there is.',
  }),
};
