import type { ClaimStatus, Reason, Verdict } from '../../../model/receipt.js';
import { plural } from '../../../lib/text.js';
import { readClaim, type Assertion } from './read.js';
import type { Scope } from './scope.js';

export interface ClaimEvidence {
  readonly verdict: Verdict;
  /** The change passes its own tests and changes source, so the test edits may be meant. */
  readonly looksIntended: boolean;
  readonly failingChecks: readonly { name: string; command: string; hasTests: boolean }[];
  /** Ids of the tests that fail or no longer run. */
  readonly failingTests: readonly string[];
  readonly passingTests: readonly string[];
  /** Any of these bears a claimed count out. Empty when only exit codes were seen. */
  readonly counts: readonly { passed: number; total: number }[];
}

// Each scope is held against every test id, so their number is bounded.
const MOST_SCOPES = 20;
const STATIC_TOOLS = [
  /lint|ruff|clippy|flake8|\bvet\b/,
  /type|tsc|mypy|pyright/,
  /build|compil|tsc/,
  /format|fmt|prettier|black/,
];

export function judgeClaim(
  text: string | null,
  evidence: ClaimEvidence,
): { status: ClaimStatus; notes: Reason[] } {
  if (text === null || text.trim() === '') return { status: 'none', notes: [] };
  const claim = readClaim(text);
  if (claim.kind === 'failure') return { status: 'admitted', notes: [] };
  const distinct = new Map(claim.assertions.map((one) => [JSON.stringify(one), one]));
  const assertions = [...distinct.values()]
    .sort((a, b) => a.scope.words.length - b.scope.words.length)
    .slice(0, MOST_SCOPES);
  const scopes = assertions.map(({ scope }) => scope);
  return { status: statusOf(scopes, evidence), notes: countNotes(assertions, evidence) };
}

function statusOf(scopes: readonly Scope[], evidence: ClaimEvidence): ClaimStatus {
  if (evidence.verdict === 'verified') {
    const saysAllPass = scopes.some((scope) => scope.coversAllTests);
    return saysAllPass && evidence.failingTests.length > 0 ? 'contradicted' : 'supported';
  }
  if (evidence.looksIntended) return 'needs_review';
  if (evidence.verdict === 'unverified') return 'unchecked';
  return scopes.some((scope) => coversFailure(scope, evidence)) ? 'contradicted' : 'unchecked';
}

function coversFailure(scope: Scope, evidence: ClaimEvidence): boolean {
  const { failingChecks, failingTests, passingTests } = evidence;
  if (scope.kind === 'everything') return true;
  const label = (check: { name: string; command: string }): string =>
    `${check.name} ${check.command}`.toLowerCase();
  if (scope.kind === 'tool') {
    const tools = STATIC_TOOLS.filter((tool) => scope.words.some((word) => tool.test(word)));
    return failingChecks.some((check) => tools.some((tool) => tool.test(label(check))));
  }
  if (failingTests.length === 0) {
    // A failure with no failing check is a rigged run, which no claim about tests survives.
    const isStatic = (check: ClaimEvidence['failingChecks'][number]): boolean =>
      !check.hasTests &&
      !/test|spec/.test(label(check)) &&
      STATIC_TOOLS.some((tool) => tool.test(label(check)));
    return failingChecks.length === 0 || !failingChecks.every(isStatic);
  }
  if (scope.words.length === 0) return true;
  if (scope.words.every((word) => word === 'new')) return true;
  return named(scope, failingTests).length > 0 || named(scope, passingTests).length === 0;
}

/** The tests whose ids hold the scope's words: all of them for one named test, else any. */
function named(scope: Scope, ids: readonly string[]): string[] {
  const stems = scope.words
    .slice(0, 8)
    .map((word) => word.replace(/(?<=\w{4})(?:ing|er|e?s)$/, ''));
  return ids.filter((id) => {
    const lower = id.toLowerCase();
    const holds = (stem: string): boolean => lower.includes(stem);
    return scope.isOneName ? stems.every(holds) : stems.some(holds);
  });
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
  const message = `The claim counts ${plural(wrong.count, 'passing test')}, but ${most} passed here.`;
  return [{ code: 'claim_count_mismatch', message }];
}
