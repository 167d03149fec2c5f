// What `verify` and `gather` share: their options, and how they show a run and its receipt.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { completeFromLog } from '../hooks/logs/read.js';
import { parseCost } from '../model/cost.js';
import { PROOF_DEPTHS, type ProofDepth } from '../model/proof.js';
import type { Host } from '../lib/host.js';
import { parseJobs } from '../lib/jobs.js';
import { serializeReceipt } from '../receipt/seal.js';
import { decodeText } from '../lib/text.js';
import { describeHost } from '../lib/describe-host.js';
import type { VerifyRequest, VerifyResult } from '../execute/request.js';
import { describeSigner, renderText } from '../render/text.js';
import { SANDBOX_MODES, type SandboxMode } from '../sandbox/command.js';
import { readLimited } from '../lib/files.js';
import { readSigningKey } from '../receipt/keys.js';
import { EXIT_CODES } from './exit-codes.js';
import { interruptSignal } from './interrupt.js';
import { print, printJson, printWarning, ProgressDisplay, usesColor } from './terminal.js';

export interface VerifyOptions {
  repo?: string;
  base?: string;
  claim?: string;
  claimFile?: string;
  agent?: string;
  model?: string;
  costUsd?: string;
  agentLog?: string;
  accept?: string;
  sandbox: SandboxMode;
  fresh?: boolean;
  requireClean?: boolean;
  proof?: ProofDepth;
  jobs: string;
  signKey?: string;
  full?: boolean;
  json?: boolean;
  out?: string;
  shard?: string;
}

function parseDigest(text: string): string {
  if (/^[0-9a-f]{32}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError('Give the 32 hex digits that the review printed.');
}

export function addOptions(command: Command, base?: string): Command {
  return command
    .option('--repo <dir>', 'a folder in the repository (default: this one)')
    .option('--base <rev>', 'the revision that the checks and tests come from', base)
    .option('--claim <text>', 'what the agent said about its work')
    .addOption(
      new Option('--claim-file <file>', 'the claim, from a file or "-" for stdin').conflicts(
        'claim',
      ),
    )
    .option('--agent <name>', 'the agent that made the change')
    .option('--model <name>', 'the model that it used')
    .option('--cost-usd <amount>', 'what the work cost')
    .option(
      '--agent-log <file>',
      "the agent's log, for the model, cost and claim that are not given",
    )
    .option('--accept <digest>', 'accept the test edits that a review showed', parseDigest)
    .addOption(
      new Option('--sandbox <mode>', '"auto" warns and goes on without one; "required" stops')
        .choices(SANDBOX_MODES)
        .default('auto'),
    )
    .option('--fresh', "install dependencies with [[setup]], instead of using the checkout's")
    .option('--require-clean', 'uncommitted work is at best unverified')
    .addOption(
      new Option(
        '--proof <depth>',
        'how far to test that the tests show the change (default: as the check file says, or full)',
      ).choices(PROOF_DEPTHS),
    )
    .option('--jobs <n>', 'run this many stages or matrix runs side by side', '1')
    .option('--sign-key <file>', 'sign the receipt with this private key, from keygen')
    .option('--full', 'print every run, diff, test and note')
    .option('--json', 'print the receipt as JSON, and nothing else, on stdout')
    .option('--out <file>', 'also write the receipt to this file');
}

/** Runs the engine with its progress shown, until it ends or is interrupted. */
export async function withProgress<T>(
  run: (request: VerifyRequest, host: Host) => Promise<T>,
  request: VerifyRequest,
): Promise<T> {
  const display = new ProgressDisplay();
  try {
    const live = { onProgress: display.show, signal: interruptSignal() };
    return await run({ ...request, ...live }, describeHost(process.env));
  } finally {
    display.clear();
  }
}

export async function readRequest(options: VerifyOptions): Promise<VerifyRequest> {
  const { claimFile, costUsd, agentLog, accept, signKey } = options;
  const given = {
    claim:
      claimFile === undefined
        ? (options.claim ?? null)
        : decodeText(readLimited(claimFile, 1, 'claim file')),
    agent: { name: options.agent ?? null, model: options.model ?? null },
    cost: costUsd === undefined ? null : parseCost(costUsd, '--cost-usd'),
  };
  const known =
    agentLog === undefined ? given : await completeFromLog(given, agentLog, printWarning);
  return {
    repo: options.repo ?? '.',
    base: options.base ?? 'HEAD',
    ...known,
    signingKey: signKey === undefined ? undefined : readSigningKey(signKey, printWarning),
    acceptances: accept ? [{ digest: accept, by: null }] : [],
    proof: options.proof,
    jobs: parseJobs(options.jobs, '--jobs'),
    sandbox: options.sandbox,
    fresh: options.fresh ?? false,
    requireClean: options.requireClean ?? false,
  };
}

/** Prints the receipt and sets the exit code. Returns the receipt's JSON. */
export function showReceipt(
  { receipt }: VerifyResult,
  { signingKey }: VerifyRequest,
  { json, full }: VerifyOptions,
): string {
  const facts = signingKey ? { signed: describeSigner(signingKey.key) } : {};
  if (json) printJson(serializeReceipt(receipt));
  else print(renderText(receipt, { color: usesColor(process.stdout), full, facts }));
  process.exitCode = EXIT_CODES[receipt.verdict];
  return serializeReceipt(receipt);
}
