import type { Command } from 'commander';
import { parseShard } from '../config/shards.js';
import type { ShardResult } from '../model/shard.js';
import { serializeShard } from '../receipt/shard-file.js';
import { renderShard } from '../render/shard.js';
import type { VerifyRequest } from '../execute/request.js';
import { runShard, verify } from '../verify/verify.js';
import {
  addOptions,
  readRequest,
  showReceipt,
  type VerifyOptions,
  withProgress,
} from './judging.js';
import { prepareOutput } from './output-file.js';
import { saveShard } from './shard-files.js';
import { print, printJson } from './terminal.js';

const MORE_HELP = `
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
    .addHelpText('after', MORE_HELP)
    .action(runVerify);
}

/** Saves the shard's result and says what comes next. Returns the result's JSON. */
async function showShard(
  result: ShardResult,
  { repo, signingKey }: VerifyRequest,
  { json, out }: VerifyOptions,
): Promise<string> {
  const text = serializeShard(result, signingKey);
  const file = await saveShard(repo, result, text);
  if (json) printJson(text);
  else print(renderShard(result.shard, out ?? file, out === undefined));
  return text;
}

async function runVerify(options: VerifyOptions): Promise<void> {
  const writeOut = options.out === undefined ? undefined : prepareOutput(options.out);
  const shard = options.shard === undefined ? undefined : parseShard(options.shard, '--shard');
  const request = await readRequest(options);
  const text = shard
    ? await showShard(
        await withProgress((live, host) => runShard(live, shard, host), request),
        request,
        options,
      )
    : showReceipt(await withProgress(verify, request), request, options);
  writeOut?.(text);
}
