// A hosted runner starts with an empty cache, so the run of a push to the default branch uploads its
// results, and pull requests take them as their baseline. Any run can upload an artifact of any name,
// so one counts only if GitHub says that it comes from this workflow's push run of the base commit.
// `@actions/cache` would not do: a pull request looks in its own scope first, and can fill that.
import { info, warning } from '@actions/core';
import * as z from 'zod';
import type { SharedBaselines } from '../execute/request.js';
import { digestOf } from '../lib/digest.js';
import {
  type Artifact,
  downloadFile,
  listArtifacts,
  openJson,
  uploadArtifact,
} from './artifacts.js';
import { artifactRemedy, type Context, shortMessage } from './client.js';

const FILE = 'baseline.json';
/** Others can upload under the same name, and each look at a run costs a request. */
const MOST_RUNS_CHECKED = 5;

/** The first artifact that GitHub says is from this workflow's push run of the commit. */
async function findFromPush(
  context: Context,
  name: string,
  commit: string,
): Promise<Artifact | undefined> {
  const { client, repo, event } = context;
  const found = await listArtifacts(context, { name });
  const likely = found.filter((each) => each.workflow_run?.head_sha === commit);
  for (const artifact of likely.slice(0, MOST_RUNS_CHECKED)) {
    const run_id = artifact.workflow_run?.id ?? 0;
    const { data: run } = await client.rest.actions.getWorkflowRun({ ...repo, run_id });
    const isTrusted =
      run.event === 'push' &&
      run.head_sha === commit &&
      run.head_branch === event.payload.repository?.default_branch &&
      run.head_repository.id === run.repository.id &&
      run.path === event.workflow;
    if (isTrusted) return artifact;
  }
  return undefined;
}

/** Undefined on a self-hosted runner, which has no image to go by, and keeps its own cache. */
export function shareBaselines(context: Context): SharedBaselines | undefined {
  const { env, event, inputs } = context;
  const { ref, after, repository } = event.payload;
  const branch = repository?.default_branch;
  if (!env.ImageVersion || !branch || !event.workflow) return undefined;
  // Shards read what the job that gathers them has shared.
  const job = digestOf(inputs.shard || inputs.gather ? inputs.gate : [event.step, inputs.variant]);
  const nameFor = (commit: string): string => `countercheck-baseline-${commit}-${job.slice(0, 16)}`;
  return {
    machine: [env.ImageOS, env.ImageVersion, env.RUNNER_ARCH].join(' '),
    async load(commit) {
      try {
        const artifact = await findFromPush(context, nameFor(commit), commit);
        if (artifact) {
          const bytes = await downloadFile(context, artifact, FILE);
          return openJson(
            z.record(z.string(), z.unknown()),
            bytes,
            `The artifact ${artifact.name}`,
          );
        }
        info(`No push to ${branch} has shared its results of the base, so it is run here.`);
      } catch (error) {
        info(
          `The base's shared results could not be read (${shortMessage(error)}), so it is run here. ${artifactRemedy(error)}`,
        );
      }
      return {};
    },
    async save(commit, runs) {
      if (event.name !== 'push' || ref !== `refs/heads/${branch}` || commit !== after) return;
      await uploadArtifact(nameFor(commit), { [FILE]: JSON.stringify(runs) }).catch(
        (error: unknown) => {
          warning(
            `This run's results could not be shared (${shortMessage(error)}). The verdict stands, and pull requests will run the base themselves.`,
          );
        },
      );
    },
  };
}
