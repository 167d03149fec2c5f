import type { Reason, Verdict } from './receipt.js';
import { truncate } from './text.js';

const MESSAGE_LIMIT = 2000;

/** One thing that a run found, and the best verdict that is still possible with it. */
export interface Finding extends Reason {
  readonly verdict: Verdict;
}

export function failure(code: string, message: string): Finding {
  return { verdict: 'failed', code, message };
}

export function doubt(code: string, message: string): Finding {
  return { verdict: 'unverified', code, message };
}

export function note(code: string, message: string): Finding {
  return { verdict: 'verified', code, message };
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
      .map(({ code, message }) => ({ code, message: truncate(message, MESSAGE_LIMIT) }));
  const [failures, doubts] = [those('failed'), those('unverified')];
  const verdict = failures.length > 0 ? 'failed' : doubts.length > 0 ? 'unverified' : 'verified';
  return { verdict, reasons: [...failures, ...doubts], notes: those('verified') };
}
