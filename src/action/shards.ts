// The jobs of a matrix hand their results to the last job as artifacts of the same workflow run.
import { digestOf } from '../lib/digest.js';
import { CountercheckError, errorCode } from '../lib/errors.js';
import type { ShardResult } from '../model/shard.js';
import { openShard, serializeShard, SHARD_LIMIT_MIB } from '../receipt/shard-file.js';
import { type Artifact, downloadFile, listArtifacts, MIB, uploadArtifact } from './artifacts.js';
import { artifactRemedy, type Context, shortMessage } from './client.js';
import type { Inputs } from './inputs.js';

const FILE = 'shard.json';
const NAME = /^(.+-)(\d+-of-\d+)-attempt-(\d+)$/;

const prefixFor = ({ gate }: Inputs): string => `countercheck-shard-${digestOf(gate).slice(0, 8)}-`;

export async function uploadShard({ event, inputs }: Context, result: ShardResult): Promise<void> {
  const { index, count } = result.shard;
  const name = `${prefixFor(inputs)}${index}-of-${count}-attempt-${event.runAttempt}`;
  try {
    await uploadArtifact(name, { [FILE]: serializeShard(result, inputs.signingKey) });
  } catch (error) {
    throw new CountercheckError(
      'bad_shard',
      `The result of shard ${index}/${count} could not be uploaded (${shortMessage(error)}). Check that no other job has the same \`shard\` and \`label\`, and re-run this one.`,
      error,
    );
  }
}

/** This gate's artifact from each shard's latest attempt, since a re-run may repeat only some jobs. */
function latestAttempts(all: readonly Artifact[], prefix: string, runAttempt: number): Artifact[] {
  const found = all.flatMap((artifact) => {
    const [, start, shard, attempt] = NAME.exec(artifact.name) ?? [];
    const isOurs = start === prefix && Number(attempt) <= runAttempt;
    return isOurs ? { artifact, shard, attempt: Number(attempt) } : [];
  });
  return found
    .filter(({ shard, attempt }) => !found.some((it) => it.shard === shard && it.attempt > attempt))
    .map(({ artifact }) => artifact);
}

export async function downloadShards(context: Context): Promise<ShardResult[]> {
  const { event, inputs } = context;
  try {
    const all = await listArtifacts(context, { runId: event.runId });
    const results: ShardResult[] = [];
    for (const artifact of latestAttempts(all, prefixFor(inputs), event.runAttempt)) {
      const bytes = await downloadFile(context, artifact, FILE, SHARD_LIMIT_MIB * MIB);
      results.push(openShard(bytes, `The artifact ${artifact.name}`, inputs.signingKey));
    }
    return results;
  } catch (error) {
    if (errorCode(error) === 'bad_shard') throw error;
    const message = `The shards' results could not be read (${shortMessage(error)}). ${artifactRemedy(error, 'Re-run all jobs.')}`;
    throw new CountercheckError('bad_shard', message, error);
  }
}
