import path from 'node:path';
import * as z from 'zod';
import { proofSchema } from '../../src/model/proof.js';
import { run } from './shell.js';

const reason = z.object({
  code: z.string(),
  message: z.string(),
  tests: z.array(z.string()).optional(),
});

// Only what the evaluation reads, so that any build's receipts can be compared.
const receipt = z.object({
  verdict: z.string(),
  claim: z.object({ status: z.string() }),
  proof: proofSchema.optional(),
  checks: z.array(z.object({ stage: z.string(), passed: z.boolean(), duration_ms: z.number() })),
  reasons: z.array(reason),
  hints: z.array(reason.extend({ path: z.string(), line: z.number() })),
  tests: z
    .object({ broken: z.array(z.string()), not_run: z.array(z.string()) })
    .partial()
    .nullable(),
  review: z
    .looseObject({
      digest: z.string(),
      edits: z.array(z.object({ path: z.string(), change: z.string(), diff: z.string() })),
    })
    .nullable(),
});
export type Receipt = z.infer<typeof receipt>;

export interface Answer {
  status: number | null;
  /** Missing when the CLI stopped with an error. */
  receipt: Receipt | undefined;
  /** The exit code with its reasons and hints, or with the error. */
  account: string[];
}

function readReceipt(json: string): Receipt | undefined {
  try {
    return receipt.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** Runs `verify` with a cache of its own, beside the repository. */
export async function verify(
  cli: string,
  repo: string,
  flags: string[],
  { command = 'verify', prefix = [] as string[] } = {},
): Promise<Answer> {
  const { status, stdout, stderr } = await run(
    repo,
    ['env', ...prefix, process.execPath, cli, command, '--json', ...flags],
    { COUNTERCHECK_CACHE_DIR: path.join(repo, '../cache') },
  );
  const read = readReceipt(stdout);
  const details = read
    ? [
        ...read.reasons.map(({ code, message, tests = [] }) =>
          [code, message, ...tests].join(': '),
        ),
        ...read.hints.map(
          (hint) => `hint ${hint.code} at ${hint.path}:${hint.line}: ${hint.message}`,
        ),
        `claim ${read.claim.status}, proof ${read.proof?.status}`,
        ...(read.proof?.gaps ?? []).map(
          (gap) => `${gap.code} at ${gap.path}:${gap.line}: ${gap.message}`,
        ),
        ...(read.proof?.not_measured ?? []).map(({ reason }) => `not measured: ${reason}`),
      ]
    : ['no readable receipt', ...stderr.trim().split('\n').slice(-3)];
  return { status, receipt: read, account: [`exit ${status}`, ...details] };
}

export async function verifyInShards(cli: string, repo: string, flags: string[]): Promise<Answer> {
  for (const shard of ['1/2', '2/2']) {
    const answer = await verify(cli, repo, [...flags, '--shard', shard]);
    if (answer.status !== 0) return answer;
  }
  return verify(cli, repo, flags, { command: 'gather' });
}

export function isStopped({ status, receipt }: Answer): boolean {
  return receipt !== undefined && (status === 2 || status === 3);
}
