// A hosted runner starts with an empty cache, so the run of a push to the default branch uploads its
// results, and pull requests take them as their baseline. Any run can upload an artifact of any name,
// so one counts only if GitHub says that it comes from this workflow's push run of the base commit.
// `@actions/cache` would not do: a pull request looks in its own scope first, and can fill that.
import { info, warning } from '@actions/core';
import * as z from 'zod';
import type { SharedBaselines, StoredRuns } from '../execute/request.js';
import { digestOf } from '../lib/digest.js';
import type { Environment } from '../lib/host.js';
import { type Artifact, MIB, openJson, readArtifacts, uploadArtifact } from './artifacts.js';
import { type Client, createClient, isFailedRequest, remedy, shortMessage } from './client.js';
import { type WorkflowEvent, workflowFile } from './event.js';
import type { Inputs } from './inputs.js';

const FILE = 'baseline.json';
/** Others can upload under the same name, and each look at a run costs a request. */
const MOST_RUNS_CHECKED = 5;

interface Place {
  readonly event: WorkflowEvent;
  readonly token: string;
  readonly branch: string;
  readonly workflow: string;
  /** The same for one job of a matrix in every run. */
  readonly job: string;
}

const nameFor = ({ job }: Place, commit: string): string =>
  `countercheck-baseline-${commit}-${job}`;

/** The first artifact that GitHub says is from this workflow's push run of the commit. */
async function fromPush(
  client: Client,
  { event: { owner, repo }, branch, workflow }: Place,
  commit: string,
  found: readonly Artifact[],
): Promise<Artifact[]> {
  const likely = found.filter((each) => each.workflow_run?.head_sha === commit);
  for (const artifact of likely.slice(0, MOST_RUNS_CHECKED)) {
    const run_id = artifact.workflow_run?.id ?? 0;
    const { data: run } = await client.rest.actions.getWorkflowRun({ owner, repo, run_id });
    const isTrusted =
      run.event === 'push' &&
      run.head_sha === commit &&
      run.head_branch === branch &&
      run.head_repository.id === run.repository.id &&
      run.path === workflow;
    if (isTrusted) return [artifact];
  }
  return [];
}

async function load(place: Place, commit: string): Promise<StoredRuns> {
  try {
    const client = createClient(place.event, place.token);
    const [runs] = await readArtifacts(client, place.event, {
      search: { name: nameFor(place, commit) },
      trusted: (found) => fromPush(client, place, commit, found),
      file: FILE,
      limit: 64 * MIB,
      open: (bytes, label) => openJson(z.record(z.string(), z.unknown()), bytes, label),
    });
    if (!runs)
      info(`No push to ${place.branch} has shared its results of the base, so it is run here.`);
    return runs ?? {};
  } catch (error) {
    const next = isFailedRequest(error) ? ` ${remedy(error, 'actions: read')}` : '';
    info(
      `The base's shared results could not be read (${shortMessage(error)}), so it is run here.${next}`,
    );
    return {};
  }
}

async function upload(place: Place, commit: string, runs: StoredRuns): Promise<void> {
  try {
    await uploadArtifact(nameFor(place, commit), { [FILE]: JSON.stringify(runs) });
  } catch (error) {
    warning(
      `This run's results could not be shared (${shortMessage(error)}). The verdict stands, and pull requests will run the base themselves.`,
    );
  }
}

/** Undefined on a self-hosted runner, which has no image to go by, and keeps its own cache. */
export function shareBaselines(
  env: Environment,
  event: WorkflowEvent,
  { token, variant, gate, shard, gather }: Inputs,
): SharedBaselines | undefined {
  const { ref, after, repository } = event.payload;
  const branch = repository?.default_branch;
  const workflow = workflowFile(env);
  if (!env.ImageVersion || !branch || !workflow) return undefined;
  // Shards read what the job that gathers them has shared.
  const job = digestOf(shard || gather ? gate : [event.step, variant]).slice(0, 16);
  const place = { event, token, branch, workflow, job };
  const pushed = event.name === 'push' && ref === `refs/heads/${branch}` ? after : undefined;
  return {
    machine: [env.ImageOS, env.ImageVersion, env.RUNNER_ARCH].join(' '),
    load: (commit) => load(place, commit),
    save: (commit, runs) => (commit === pushed ? upload(place, commit, runs) : Promise.resolve()),
  };
}
