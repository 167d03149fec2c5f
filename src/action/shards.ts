// The jobs of a matrix hand their results to the last job as artifacts of the same workflow run.
import { digestOf } from '../lib/digest.js';
import { CountercheckError, errorCode } from '../lib/errors.js';
import type { ShardResult } from '../model/shard.js';
import { openShard, serializeShard, SHARD_LIMIT_MIB } from '../receipt/shard-file.js';
import { downloadFile, MIB, uploadArtifact } from './artifacts.js';
import { createClient, isFailedRequest, remedy, shortMessage } from './client.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

const FILE = 'shard.json';
const NAME = /^(.+-)\d+-of-\d+-attempt-(\d+)$/;

const prefixFor = ({ gate }: Inputs): string => `countercheck-shard-${digestOf(gate).slice(0, 8)}-`;

export async function uploadShard(
  { runAttempt }: WorkflowEvent,
  inputs: Inputs,
  result: ShardResult,
): Promise<void> {
  const { index, count } = result.shard;
  const name = `${prefixFor(inputs)}${index}-of-${count}-attempt-${runAttempt}`;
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

/** Each shard's result from its latest attempt, since a re-run may repeat only some of the jobs. */
export async function downloadShards(event: WorkflowEvent, inputs: Inputs): Promise<ShardResult[]> {
  const { owner, repo, runId, runAttempt } = event;
  const client = createClient(event, inputs.token);
  try {
    const query = { owner, repo, run_id: runId, per_page: 100 };
    const all = await client.paginate(client.rest.actions.listWorkflowRunArtifacts, query);
    const found = all.flatMap((artifact) => {
      const [, prefix, attempt = ''] = NAME.exec(artifact.name) ?? [];
      const shard = artifact.name.slice(0, -attempt.length);
      const isOurs = prefix === prefixFor(inputs) && !artifact.expired;
      return isOurs && Number(attempt) <= runAttempt
        ? { artifact, shard, attempt: Number(attempt) }
        : [];
    });
    const results: ShardResult[] = [];
    for (const { artifact, shard, attempt } of found) {
      if (found.some((other) => other.shard === shard && other.attempt > attempt)) continue;
      const bytes = await downloadFile(client, event, artifact, FILE, SHARD_LIMIT_MIB * MIB);
      results.push(openShard(bytes, `The artifact ${artifact.name}`, inputs.signingKey));
    }
    return results;
  } catch (error) {
    if (errorCode(error) === 'bad_shard') throw error;
    const next = isFailedRequest(error) ? remedy(error, 'actions: read') : 'Re-run all jobs.';
    const message = `The shards' results could not be read (${shortMessage(error)}). ${next}`;
    throw new CountercheckError('bad_shard', message, error);
  }
}
