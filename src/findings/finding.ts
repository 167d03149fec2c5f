import { truncate } from '../lib/text.js';
import type { Reason, Verdict } from '../model/receipt.js';
import { type FactsOf, type FindingCode, FINDINGS } from './catalogue.js';
import type { Entry, Recorded } from './entry.js';

const MESSAGE_LIMIT = 2000;
const MOST_DETAILS = 25;
const DETAIL_LIMIT = 300;
const MOST_TESTS = 10;
// A matrix can fail a thousand times over.
const MOST_DETAILED = 20;
const MOST_REASONS = 200;

/** One thing that a run found, and the best verdict that is still possible with it. */
export interface Finding extends Reason {
  readonly verdict: Verdict;
  readonly code: FindingCode;
  /** It comes from the base's tests or harness, so a person's acceptance sets it aside. */
  readonly isObjection?: boolean;
}

export function finding<Code extends FindingCode>(code: Code, facts: FactsOf<Code>): Finding {
  const entry = FINDINGS[code] as Entry<unknown>;
  const verdict = entry.milder?.when(facts) ? entry.milder.verdict : entry.verdict;
  const step = typeof entry.next === 'function' ? entry.next(facts) : entry.next;
  const { check, stage, tests = [], details, has_cause } = facts as Recorded;
  return {
    verdict,
    code,
    message: entry.says(facts),
    ...(step && verdict !== 'verified' && { who: step.who, next: step.what }),
    ...(check !== undefined && { check }),
    ...(stage !== undefined && { stage }),
    ...(tests.length > 0 && { tests: [...tests] }),
    ...(has_cause && { has_cause }),
    ...(details && { details }),
  };
}

export function asObjection(found: Finding): Finding {
  return { ...found, isObjection: true };
}

/** Whether a finding stands in the way of `verified`. */
export function counts(found: Finding): boolean {
  return found.verdict !== 'verified';
}

/** A finding as a receipt holds it, with long texts and lists cut. */
export function toReason(found: Finding, index = 0): Reason {
  const { code, message, who, next, check, stage, tests, has_cause, details } = found;
  return {
    code,
    message: truncate(message, MESSAGE_LIMIT),
    ...(who && next !== undefined && { who, next: truncate(next, MESSAGE_LIMIT) }),
    ...(check !== undefined && { check }),
    ...(stage !== undefined && { stage }),
    ...(tests && {
      tests: tests.slice(0, MOST_TESTS).map((id) => truncate(id, MESSAGE_LIMIT)),
      test_count: tests.length,
    }),
    ...(has_cause && { has_cause }),
    ...(details &&
      index < MOST_DETAILED && {
        details: details.slice(0, MOST_DETAILS).map((line) => truncate(line, DETAIL_LIMIT)),
      }),
  };
}

export interface Decision {
  readonly verdict: Verdict;
  readonly reasons: Reason[];
  readonly notes: Reason[];
}

/** The worst finding wins, and is listed first. */
export function decide(findings: readonly Finding[]): Decision {
  const keyOf = ({ message, next, stage, tests }: Finding): string =>
    JSON.stringify([message, next, stage, tests]);
  const distinct = [...new Map(findings.map((found) => [keyOf(found), found])).values()];
  const those = (verdict: Verdict): Reason[] =>
    distinct
      .filter((found) => found.verdict === verdict)
      .slice(0, MOST_REASONS)
      .map(toReason);
  const [failures, doubts] = [those('failed'), those('unverified')];
  const verdict = failures.length > 0 ? 'failed' : doubts.length > 0 ? 'unverified' : 'verified';
  return { verdict, reasons: [...failures, ...doubts], notes: those('verified') };
}
