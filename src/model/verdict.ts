import type { FindingCode } from './finding-codes.js';
import type { Reason, Verdict } from './receipt.js';
import { truncate } from '../lib/text.js';

const MESSAGE_LIMIT = 2000;
const MOST_DETAILS = 25;
const DETAIL_LIMIT = 300;
// A matrix can fail a thousand times over.
const MOST_DETAILED = 20;
const MOST_REASONS = 200;

/** One thing that a run found, and the best verdict that is still possible with it. */
export interface Finding extends Reason {
  readonly verdict: Verdict;
  readonly code: FindingCode;
  /** The name of the check that it is about. */
  readonly check?: string;
  /** It comes from the base's tests or harness, so a person's acceptance sets it aside. */
  readonly isObjection?: boolean;
}

/** `details` are lines that say exactly what differs. */
export function failure(code: FindingCode, message: string, details?: string[]): Finding {
  return { verdict: 'failed', code, message, ...(details && { details }) };
}

export function doubt(code: FindingCode, message: string): Finding {
  return { verdict: 'unverified', code, message };
}

export function note(code: FindingCode, message: string): Finding {
  return { verdict: 'verified', code, message };
}

export function asObjection(finding: Finding): Finding {
  return { ...finding, isObjection: true };
}

/** Whether a finding stands in the way of `verified`. */
export function counts(finding: Finding): boolean {
  return finding.verdict !== 'verified';
}

export interface Decision {
  readonly verdict: Verdict;
  readonly reasons: Reason[];
  readonly notes: Reason[];
}

/** The worst finding wins, and is listed first. */
export function decide(findings: readonly Finding[]): Decision {
  const distinct = [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  const those = (verdict: Verdict): Reason[] =>
    distinct
      .filter((finding) => finding.verdict === verdict)
      .slice(0, MOST_REASONS)
      .map(({ code, message, details }, index) => ({
        code,
        message: truncate(message, MESSAGE_LIMIT),
        ...(details &&
          index < MOST_DETAILED && {
            details: details.slice(0, MOST_DETAILS).map((line) => truncate(line, DETAIL_LIMIT)),
          }),
      }));
  const [failures, doubts] = [those('failed'), those('unverified')];
  const verdict = failures.length > 0 ? 'failed' : doubts.length > 0 ? 'unverified' : 'verified';
  return { verdict, reasons: [...failures, ...doubts], notes: those('verified') };
}
