import type { CheckResult } from '../model/receipt.js';
import { sha256 } from '../lib/digest.js';
import { counts, type Finding } from '../findings/finding.js';

/** A check that runs none of the change's code: a forbid rule, a coverage list or a read-back. */
export interface Inspection {
  readonly result: CheckResult;
  readonly findings: readonly Finding[];
}

export function inspection(
  about: Pick<CheckResult, 'kind' | 'name' | 'command'> & Partial<CheckResult>,
  findings: readonly Finding[],
): Inspection {
  const output = about.output_tail ?? '';
  const result: CheckResult = {
    stage: 'submitted',
    passed: !findings.some(counts),
    exit_code: null,
    timed_out: false,
    attempts: 1,
    cached: false,
    runners: [],
    duration_ms: 0,
    output_tail: output,
    output_sha256: sha256(output),
    network: false,
    writes: [],
    ...about,
  };
  return { result, findings };
}
