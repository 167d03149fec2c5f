import type { Command } from 'commander';
import { gather } from '../verify/verify.js';
import {
  addOptions,
  readRequest,
  showReceipt,
  type VerifyOptions,
  withProgress,
} from './judging.js';
import { prepareOutput } from './output-file.js';
import { readShards } from './shard-files.js';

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
  const results = await readShards(given.repo, files, given.signingKey);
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
