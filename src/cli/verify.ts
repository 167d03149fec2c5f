// The commands `verify` and `gather`, which share their options and how they show a receipt.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseJobs, parseShard } from '../config/shards.js';
import type { VerifyRequest, VerifyResult } from '../execute/request.js';
import { findRoot } from '../git/repository.js';
import { completeFromLog } from '../hooks/logs/read.js';
import { findChecks } from '../init/found.js';
import { readLimited, writeAtomically } from '../lib/files.js';
import { decodeText } from '../lib/text.js';
import { parseCost } from '../model/cost.js';
import { PROOF_DEPTHS, type ProofDepth } from '../model/proof.js';
import type { Shard } from '../model/shard.js';
import { readSigningKey } from '../receipt/keys.js';
import { serializeReceipt } from '../receipt/seal.js';
import { openShard, serializeShard, SHARD_LIMIT_MIB } from '../receipt/shard-file.js';
import { makeReceiptsFolder, openReceiptsFolder } from '../receipt/store.js';
import { describeSigner, renderShard, renderText } from '../render/text.js';
import { SANDBOX_MODES, type SandboxMode } from '../sandbox/command.js';
import { gather, runShard, verify } from '../verify/verify.js';
import { checksOption, prepareOutput, repoOption } from './options.js';
import { EXIT_CODES, print, printJson, printWarning, usesColor, withProgress } from './terminal.js';

interface VerifyOptions {
  repo: string;
  base?: string;
  checks?: string;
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
  jobs?: string;
  signKey?: string;
  full?: boolean;
  json?: boolean;
  out?: string;
  shard?: string;
  affected?: boolean;
}

function parseDigest(text: string): string {
  if (/^[0-9a-f]{32}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError('Give the 32 hex digits that the review printed.');
}

function addOptions(command: Command, base?: string): Command {
  const claimFile = new Option(
    '--claim-file <file>',
    'the claim, from a file of up to 1 MiB, or "-" for stdin',
  );
  return command
    .addOption(repoOption())
    .option('--base <rev>', 'the revision that the checks and tests come from', base)
    .addOption(checksOption())
    .option('--claim <text>', 'what the agent said about its work')
    .addOption(claimFile.conflicts('claim'))
    .option('--agent <name>', 'the agent that made the change')
    .option('--model <name>', 'the model that it used')
    .option('--cost-usd <amount>', 'what the work cost, in US dollars')
    .option(
      '--agent-log <file>',
      "the agent's log, for the model, cost and claim that are not given",
    )
    .option(
      '--accept <digest>',
      'accept the test edits that a result showed, and judge the change by its own tests',
      parseDigest,
    )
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
    .option(
      '--jobs <n>',
      'run this many stages or matrix runs side by side; 1 runs each alone (default: $COUNTERCHECK_JOBS, or as many stages as idle cores and memory allow)',
    )
    .option('--sign-key <file>', 'sign the receipt with this private key, from keygen')
    .option('--full', 'print every run, diff, test and note')
    .option('--json', 'print the receipt as JSON, and nothing else, on stdout')
    .option('--out <file>', 'also write the receipt to this file');
}

async function readRequest(options: VerifyOptions): Promise<VerifyRequest> {
  const { claimFile, costUsd, agentLog, accept, signKey } = options;
  const claim =
    claimFile === undefined ? options.claim : decodeText(readLimited(claimFile, 1, 'claim file'));
  const given = {
    claim: claim ?? null,
    agent: { name: options.agent ?? null, model: options.model ?? null },
    cost: costUsd === undefined ? null : parseCost(costUsd, '--cost-usd'),
  };
  return {
    repo: options.repo,
    base: options.base ?? 'HEAD',
    checksFile: options.checks,
    findChecks,
    ...(await completeFromLog(given, agentLog, printWarning)),
    signingKey: signKey === undefined ? undefined : readSigningKey(signKey, printWarning),
    acceptances: accept ? [{ digest: accept, by: null }] : [],
    proof: options.proof,
    jobs: options.jobs === undefined ? undefined : parseJobs(options.jobs, '--jobs'),
    scope: options.affected ? 'affected' : 'whole',
    sandbox: options.sandbox,
    fresh: options.fresh ?? false,
    requireClean: options.requireClean ?? false,
  };
}

/** Prints the receipt and sets the exit code. Returns the receipt's JSON. */
function showReceipt(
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

/** It lies among the receipts, which git ignores, so that one shard's file is no part of the next one's tree. */
function shardsFolder(repo: string): string {
  return path.join(openReceiptsFolder(findRoot(repo)), 'shards');
}

/** Returns the file's path. The files of an earlier run with another count of shards are removed. */
function saveShard(repo: string, shard: Shard, text: string): string {
  const folder = shardsFolder(repo);
  makeReceiptsFolder(folder);
  const ending = `-of-${shard.count}.json`;
  for (const name of readdirSync(folder)) {
    if (/^\d+-of-\d+\.json$/.test(name) && !name.endsWith(ending)) rmSync(path.join(folder, name));
  }
  const file = path.join(folder, `${shard.index}${ending}`);
  writeAtomically(file, text);
  return file;
}

function filesIn(given: string): string[] {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) return [given];
  return readdirSync(given, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .map((name) => path.join(given, name))
    .sort();
}

const GATHER_HELP = `
Run it on the same change as the shards. The base, claim, agent and cost default to theirs.
It exits as verify does, and with 1 if a shard is missing, repeated, edited or of another change.`;

export function addGather(program: Command): void {
  const command = program
    .command('gather')
    .description('pool the results of every verify --shard, judge them once, and write a receipt')
    .argument('[results...]', "the shards' files, or folders of them (default: those made here)");
  addOptions(command).addHelpText('after', GATHER_HELP).action(runGather);
}

async function runGather(files: string[], options: VerifyOptions): Promise<void> {
  const writeOut = options.out === undefined ? undefined : prepareOutput(options.out);
  const given = await readRequest(options);
  const results = (files.length > 0 ? files : [shardsFolder(given.repo)].filter(existsSync))
    .flatMap(filesIn)
    .map((file) =>
      openShard(readLimited(file, SHARD_LIMIT_MIB, "shard's result"), file, given.signingKey),
    );
  const asked = results[0]?.asked ?? given;
  const request = {
    ...given,
    base: options.base ?? asked.base,
    claim: given.claim ?? asked.claim,
    agent: {
      name: given.agent.name ?? asked.agent.name,
      model: given.agent.model ?? asked.agent.model,
    },
    cost: given.cost ?? asked.cost,
    requireClean: given.requireClean || asked.requireClean,
  };
  const result = await withProgress((live, host) => gather(live, results, host), request);
  const text = showReceipt(result, request, options);
  writeOut?.(text);
}

const VERIFY_HELP = `
Exit codes:
  0 verified   2 failed   3 unverified   1 Countercheck could not do its job

Examples:
  countercheck verify --claim "Fixed the bug. All tests pass."
  countercheck verify --base main      the work is committed on a branch`;

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description("run the base's checks on a clean copy of the change, and write a receipt");
  addOptions(command, 'HEAD')
    .option('--shard <K/N>', "do one machine's part of the work, for gather to judge")
    .addOption(
      new Option(
        '--affected',
        'of a suite that takes over [hooks] budget_secs, run only the tests that the change can reach; a pass is then unverified',
      ).conflicts('shard'),
    )
    .addHelpText('after', VERIFY_HELP)
    .action(runVerify);
}

async function runVerify(options: VerifyOptions): Promise<void> {
  const writeOut = options.out === undefined ? undefined : prepareOutput(options.out);
  const shard = options.shard === undefined ? undefined : parseShard(options.shard, '--shard');
  const request = await readRequest(options);
  let text;
  if (shard) {
    const result = await withProgress((live, host) => runShard(live, shard, host), request);
    text = serializeShard(result, request.signingKey);
    const file = saveShard(request.repo, shard, text);
    if (options.json) printJson(text);
    else print(renderShard(shard, options.out ?? file, options.out === undefined));
  } else text = showReceipt(await withProgress(verify, request), request, options);
  writeOut?.(text);
}
