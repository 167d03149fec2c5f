// A hosted runner starts with an empty cache, so the run of a push to the default branch uploads its
// results, and pull requests take them as their baseline. Any run can upload an artifact of any name,
// so one counts only if GitHub says that it comes from this workflow's push run of the base commit.
// `@actions/cache` would not do: a pull request looks in its own scope first, and can fill that.
import { info, warning } from '@actions/core';
import * as z from 'zod';
import type { SharedBaselines, StoredRuns } from '../execute/request.js';
import { digestOf } from '../lib/digest.js';
import type { Environment } from '../lib/host.js';
import { decodeText } from '../lib/text.js';
import { downloadFile, MIB, uploadArtifact } from './artifacts.js';
import { type Client, createClient, isFailedRequest, remedy, shortMessage } from './client.js';
import { type WorkflowEvent, workflowFile } from './event.js';
import type { Inputs } from './inputs.js';

const FILE = 'baseline.json';
const LIMIT = 64 * MIB;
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

async function isPushOf(
  commit: string,
  runId: number,
  client: Client,
  place: Place,
): Promise<boolean> {
  const { owner, repo } = place.event;
  const { data: run } = await client.rest.actions.getWorkflowRun({ owner, repo, run_id: runId });
  return (
    run.event === 'push' &&
    run.head_sha === commit &&
    run.head_branch === place.branch &&
    run.head_repository.id === run.repository.id &&
    run.path === place.workflow
  );
}

async function download(place: Place, commit: string): Promise<StoredRuns | undefined> {
  const { owner, repo } = place.event;
  const client = createClient(place.event, place.token);
  const query = { owner, repo, name: nameFor(place, commit), per_page: 100 };
  const { artifacts } = (await client.rest.actions.listArtifactsForRepo(query)).data;
  const likely = artifacts.filter(
    (each) => !each.expired && each.workflow_run?.head_sha === commit,
  );
  for (const artifact of likely.slice(0, MOST_RUNS_CHECKED)) {
    if (!(await isPushOf(commit, artifact.workflow_run?.id ?? 0, client, place))) continue;
    const bytes = await downloadFile(client, place.event, artifact, FILE, LIMIT);
    return z.record(z.string(), z.unknown()).parse(JSON.parse(decodeText(bytes)));
  }
  return undefined;
}

async function load(place: Place, commit: string): Promise<StoredRuns> {
  try {
    const runs = await download(place, commit);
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
