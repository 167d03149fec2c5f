import { type Command, InvalidArgumentError, Option } from 'commander';
import { completeFromLog } from '../hooks/logs/read.js';
import { parseCost } from '../model/cost.js';
import { PROOF_DEPTHS, type ProofDepth } from '../model/proof.js';
import { parseJobs } from '../lib/jobs.js';
import { serializeReceipt } from '../receipt/seal.js';
import { decodeText } from '../lib/text.js';
import { describeHost } from '../lib/describe-host.js';
import type { VerifyRequest, VerifyResult } from '../verify/request.js';
import { verify } from '../verify/verify.js';
import { describeSigner, renderText } from '../render/text.js';
import { SANDBOX_MODES, type SandboxMode } from '../sandbox/command.js';
import { readLimited } from '../lib/files.js';
import { readSigningKey } from '../receipt/keys.js';
import { EXIT_CODES } from './exit-codes.js';
import { interruptSignal } from './interrupt.js';
import { prepareOutput } from './output-file.js';
import { print, printJson, printWarning, ProgressDisplay, usesColor } from './terminal.js';

interface VerifyOptions {
  repo?: string;
  base: string;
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
}

const MORE_HELP = `
Exit codes:
  0 verified   2 failed   3 unverified   1 Countercheck could not do its job

Examples:
  countercheck verify --claim "Fixed the bug. All tests pass."
  countercheck verify --base main      the work is committed on a branch`;

function parseDigest(text: string): string {
  if (/^[0-9a-f]{32}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError('Give the 32 hex digits that the review printed.');
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description("run the base's checks on a clean copy of the change, and write a receipt")
    .option('--repo <dir>', 'a folder in the repository (default: this one)')
    .option('--base <rev>', 'the revision that the checks and tests come from', 'HEAD')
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
    .option('--out <file>', 'also write the receipt to this file')
    .addHelpText('after', MORE_HELP)
    .action(runVerify);
}

export async function verifyWithProgress(request: VerifyRequest): Promise<VerifyResult> {
  const display = new ProgressDisplay();
  try {
    const live = { onProgress: display.show, signal: interruptSignal() };
    return await verify({ ...request, ...live }, describeHost(process.env));
  } finally {
    display.clear();
  }
}

async function runVerify(options: VerifyOptions): Promise<void> {
  const { claimFile, costUsd, agentLog, accept, signKey, out } = options;
  const writeOut = out === undefined ? undefined : prepareOutput(out);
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
  const signingKey = signKey === undefined ? undefined : readSigningKey(signKey, printWarning);
  const { receipt } = await verifyWithProgress({
    repo: options.repo ?? '.',
    base: options.base,
    ...known,
    signingKey,
    acceptances: accept ? [{ digest: accept, by: null }] : [],
    proof: options.proof,
    jobs: parseJobs(options.jobs, '--jobs'),
    sandbox: options.sandbox,
    fresh: options.fresh ?? false,
    requireClean: options.requireClean ?? false,
  });
  const facts = signingKey ? { signed: describeSigner(signingKey.key) } : {};
  if (options.json) printJson(serializeReceipt(receipt));
  else print(renderText(receipt, { color: usesColor(process.stdout), full: options.full, facts }));
  writeOut?.(serializeReceipt(receipt));
  process.exitCode = EXIT_CODES[receipt.verdict];
}
