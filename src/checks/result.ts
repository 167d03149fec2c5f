import type { Check } from '../config/schema.js';
import type { CheckResult, StageName } from '../model/receipt.js';
import type { CommandResult } from '../sandbox/command.js';
import type { Copy } from '../workspace/copy.js';

/**
 * Makes paths in the copy relative to its root, because the copy is deleted before anyone reads
 * them.
 */
export function withoutRoot(text: string, { root }: Copy): string {
  if (!text.includes(root)) return text;
  return text.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '').replaceAll(root, '.');
}

/** One run of a command, as a receipt holds it. */
export function describeRun(
  command: Pick<Check, 'name' | 'run' | 'network' | 'writes'>,
  stage: StageName,
  copy: Copy,
  ran: CommandResult,
): CheckResult {
  return {
    kind: 'command',
    name: command.name,
    stage,
    command: command.run,
    passed: ran.exitCode === 0,
    exit_code: ran.exitCode,
    timed_out: ran.timedOut,
    ...(ran.memory && { memory: ran.memory }),
    attempts: 1,
    cached: false,
    runners: [],
    duration_ms: Math.round(ran.durationMs),
    output_tail: withoutRoot(ran.outputTail, copy),
    output_sha256: ran.outputSha256,
    network: command.network,
    writes: command.writes,
  };
}
