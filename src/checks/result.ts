import type { Check } from '../config/schema.js';
import type { Shortcoming } from '../findings/expectations.js';
import { counts, type Finding } from '../findings/finding.js';
import { sha256 } from '../lib/digest.js';
import type { CheckResult, StageName } from '../model/receipt.js';
import type { CommandResult } from '../sandbox/command.js';
import type { Copy } from '../workspace/copy.js';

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

/** Something that a command must produce, such as a golden file. Create it before the command runs. */
export interface Expectation {
  /** Receives the command's raw output, with no secret masked. */
  readonly onOutput?: (chunk: Buffer) => void;
  shortcomings(): Shortcoming[] | Promise<Shortcoming[]>;
}

/** Makes paths in the copy relative to its root, because it is deleted before anyone reads them. */
export function withoutRoot(text: string, { root }: Copy): string {
  if (!text.includes(root)) return text;
  return text.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '').replaceAll(root, '.');
}

/** One run of a command, as a receipt holds it. */
export function describeRun(
  command: Pick<Check, 'name' | 'run' | 'network' | 'writes'> & Partial<Check>,
  stage: StageName,
  copy: Copy,
  ran: CommandResult,
): CheckResult {
  const { ports = [], services } = command;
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
    ...(ports.length > 0 && { ports }),
    ...(services && { services: services.map(({ name, use }) => name ?? use ?? '') }),
    writes: command.writes,
  };
}
