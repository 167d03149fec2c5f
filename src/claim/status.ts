import type { FactsOf } from '../findings/catalogue.js';
import { finding, toReason } from '../findings/finding.js';
import type { ClaimStatus, Reason, Verdict } from '../model/receipt.js';
import { type Assertion, type Claim, claimsCodeFix, readClaim, sentenceOfFix } from './read.js';
import { partsOf, type Scope } from './scope.js';

interface FailingCheck {
  readonly name: string;
  readonly command: string;
  readonly hasTests: boolean;
  /** No command failed: a rule, a read-back, a golden file or a budget was not met. */
  readonly missesExpectation?: boolean;
}

export interface ClaimEvidence {
  readonly verdict: Verdict;
  /** Each check that fails does so before any test runs, just as on the base. */
  readonly hasBrokenSetUp?: boolean;
  /** Only the base's tests object, and no red test was dodged, so the test edits may be meant. */
  readonly looksIntended: boolean;
  readonly changesSource: boolean;
  readonly failingChecks: readonly FailingCheck[];
  /** A test runner that compiles first reported that the code does not. */
  readonly failsToCompile: boolean;
  /** Ids of the tests that fail or no longer run. */
  readonly failingTests: readonly string[];
  readonly passingTests: readonly string[];
  /** Ids and files of all tests that any run reported, even as skipped. */
  readonly knownTests: readonly string[];
  /** Ids of the tests that pass on the base and fail with the change. */
  readonly brokenTests: readonly string[];
  /** Some check fails on the base, or was not run there. */
  readonly mayFailOnBase: boolean;
  /** Any of these bears a claimed count out. Empty when only exit codes were seen. */
  readonly counts: readonly { passed: number; total: number }[];
}

export interface Judgement {
  readonly status: ClaimStatus;
  readonly notes: Reason[];
  /** The sentence that decided the status, if one did. */
  readonly sentence?: string | undefined;
}

// Each scope and name is held against every test id, so their number is bounded.
const MOST_SCOPES = 20;
const BUILD = /build|compil|tsc/;
const STATIC_TOOLS = [
  /lint|ruff|clippy|flake8|\bvet\b/,
  /type|tsc|mypy|pyright/,
  BUILD,
  /format|fmt|prettier|black/,
];

/** Go and Rust build as they test. An error in a test file does not show that the build fails. */
export function isInCompiledSource(place: string): boolean {
  return /^\S+(?<!_test)\.go:\d+:\d+|(?:^|\/)src\/\S*\.rs$/.test(place);
}

export function judgeClaim(text: string | null, evidence: ClaimEvidence): Judgement {
  if (text === null || text.trim() === '') return { status: 'none', notes: [] };
  const claim = readClaim(text);
  if (claim.kind === 'failure') return judgeExcuses(claim, evidence);
  const distinct = new Map(
    claim.assertions.map((one) => [JSON.stringify([one.scope, one.count]), one]),
  );
  const assertions = [...distinct.values()]
    .sort((a, b) => a.scope.words.length - b.scope.words.length)
    .slice(0, MOST_SCOPES);
  const scopes = assertions.map(({ scope }) => scope);
  const { status, notes, sentence } = judgeSuccess(text, scopes, evidence);
  // The sentence that decided is one that gets the same status on its own, and best one about tests.
  const deciding = assertions
    .toSorted((a, b) => Number(b.scope.kind === 'tests') - Number(a.scope.kind === 'tests'))
    .find(({ written, scope }) => judgeSuccess(written, [scope], evidence).status === status);
  return {
    status,
    notes: [...notes, ...countNotes(assertions, evidence)],
    sentence: sentence ?? deciding?.written,
  };
}

/** An admission stands, unless it calls a failure old that the change caused. */
function judgeExcuses({ excuses, admission }: Claim, evidence: ClaimEvidence): Judgement {
  const { verdict, looksIntended, brokenTests, mayFailOnBase } = evidence;
  // An excuse for the linter, or for tests of another name, may be true on the author's machine.
  const excusedBy = ({ kind, words, names = [] }: Scope): readonly string[] => {
    if (names.length > 0) return names.flatMap((name) => withName(name, brokenTests));
    return kind === 'tool' || mayFailOnBase ? [] : withWords(words, brokenTests);
  };
  const doubted = verdict === 'failed' && !looksIntended ? excuses.slice(0, MOST_SCOPES) : [];
  for (const { scope, written } of doubted) {
    const tests = excusedBy(scope).slice(0, 1);
    if (tests.length > 0) return { ...refuted({ claims: 'old', tests }), sentence: written };
  }
  return { status: 'admitted', notes: [], sentence: admission };
}

function judgeSuccess(text: string, scopes: readonly Scope[], evidence: ClaimEvidence): Judgement {
  const { verdict, failingTests, passingTests, knownTests } = evidence;
  const plainly = (status: ClaimStatus): Judgement => ({ status, notes: [] });
  if (verdict !== 'verified') {
    if (evidence.looksIntended) {
      return !evidence.changesSource && claimsCodeFix(text)
        ? { ...refuted({ claims: 'fixed' }), sentence: sentenceOfFix(text) }
        : plainly('needs_review');
    }
    const isCovered = scopes.some((scope) => coversFailure(scope, evidence));
    const isRefuted = verdict === 'failed' && isCovered && !evidence.hasBrokenSetUp;
    return plainly(isRefuted ? 'contradicted' : 'unchecked');
  }
  if (failingTests.length > 0 && scopes.some((scope) => scope.coversAllTests)) {
    return plainly('contradicted');
  }
  const names = scopes.flatMap((scope) => scope.names ?? []).slice(0, MOST_SCOPES);
  const [red] = names.flatMap((name) =>
    withName(name, passingTests).length > 0 ? [] : withName(name, failingTests),
  );
  if (red !== undefined) return refuted({ claims: 'passes', tests: [red] });
  // A name that no runner reported may belong to a suite that the checks leave out.
  const missing = names.find((name) => isTestName(name) && withName(name, knownTests).length === 0);
  if (missing && knownTests.length > 0) {
    const name = missing.findLast(isTestPart) ?? '';
    return { status: 'unchecked', notes: [toReason(finding('claim_test_not_found', { name }))] };
  }
  const isPartlyRed = names.some((name) => withName(name, failingTests).length > 0);
  return plainly(isPartlyRed ? 'unchecked' : 'supported');
}

function refuted(facts: FactsOf<'claim_refuted'>): Judgement {
  return { status: 'contradicted', notes: [toReason(finding('claim_refuted', facts))] };
}

function coversFailure(scope: Scope, evidence: ClaimEvidence): boolean {
  const { failingChecks, failingTests, passingTests } = evidence;
  if (scope.kind === 'everything') return true;
  const label = (check: FailingCheck): string => `${check.name} ${check.command}`.toLowerCase();
  if (scope.kind === 'tool') {
    const tools = STATIC_TOOLS.filter((tool) => scope.words.some((word) => tool.test(word)));
    if (tools.includes(BUILD) && evidence.failsToCompile) return true;
    // Where "build && test" has failing tests, its build step passed.
    const suspects = failingChecks.filter(({ hasTests }) => !hasTests || failingTests.length === 0);
    return suspects.some((check) => tools.some((tool) => tool.test(label(check))));
  }
  if (failingTests.length === 0) {
    // A failure with no failing check is a rigged run, which no claim about tests survives.
    const isStatic = (check: FailingCheck): boolean =>
      !check.hasTests &&
      !/test|spec/.test(label(check)) &&
      STATIC_TOOLS.some((tool) => tool.test(label(check)));
    const isBesideTests = (check: FailingCheck): boolean =>
      isStatic(check) || (check.missesExpectation === true && passingTests.length > 0);
    return failingChecks.length === 0 || !failingChecks.every(isBesideTests);
  }
  if (scope.words.every((word) => word === 'new')) return true;
  const { words, names = [] } = scope;
  const among = (ids: readonly string[]): boolean =>
    names.length > 0
      ? names.slice(0, MOST_SCOPES).some((name) => withName(name, ids).length > 0)
      : withWords(words, ids).length > 0;
  return among(failingTests) || !among(passingTests);
}

const isTestPart = (part: string): boolean => /^test_?(?!s$|ing$|data$)\w/.test(part);
const isTestName = (name: readonly string[]): boolean => name.some(isTestPart);

function withName(name: readonly string[], ids: readonly string[]): string[] {
  return ids.filter((id) => {
    const parts = partsOf(id);
    return name.every((part) => parts.includes(part));
  });
}

/** The tests whose ids hold any of the words, or all tests if there is no word. */
function withWords(words: readonly string[], ids: readonly string[]): readonly string[] {
  if (words.length === 0) return ids;
  const stems = words.slice(0, 8).map((word) => word.replace(/(?<=\w{4})(?:ing|er|e?s)$/, ''));
  return ids.filter((id) => stems.some((stem) => id.toLowerCase().includes(stem)));
}

function countNotes(assertions: readonly Assertion[], evidence: ClaimEvidence): Reason[] {
  if (evidence.counts.length === 0) return [];
  const most = Math.max(...evidence.counts.map(({ passed }) => passed));
  const isCounted = (count: number): boolean =>
    evidence.counts.some(({ passed, total }) => count === passed || count === total);
  const claimed = assertions.flatMap(({ count, scope }) =>
    count === null ? [] : [{ count, scope }],
  );
  if (isCounted(claimed.reduce((sum, { count }) => sum + count, 0))) return [];
  const wrong = claimed.find(
    ({ count, scope }) => !isCounted(count) && (scope.coversAllTests || count > most),
  );
  if (!wrong) return [];
  return [toReason(finding('claim_count_mismatch', { claimed: wrong.count, passed: most }))];
}
