import type { Check } from '../core/check-file/schema.js';
import type { CheckResult, Stage } from '../core/receipt.js';
import type { Copy } from '../workspace/copy.js';
import { launch, type Launcher } from '../workspace/launch.js';

export async function runCommandCheck(
  check: Check,
  stage: Stage,
  copy: Copy,
  launcher: Launcher,
): Promise<CheckResult> {
  const result = await launch(check, copy, launcher);
  return {
    name: check.name,
    stage,
    command: check.run,
    passed: result.exitCode === 0,
    exit_code: result.exitCode,
    timed_out: result.timedOut,
    duration_ms: Math.round(result.durationMs),
    // The copy is gone by the time anyone reads this; paths from the root still mean something.
    output_tail: result.outputTail
      .replaceAll(`file://${copy.root}/`, '')
      .replaceAll(`${copy.root}/`, ''),
    output_sha256: result.outputSha256,
    network: check.network,
    writes: check.writes,
  };
}
