// A hosted runner starts with an empty cache, so the run of a push to the default branch uploads its
// results, and pull requests take them as their baseline. Any run can upload an artifact of any name,
// so one counts only if GitHub says that it comes from this workflow's push run of the base commit.
// `@actions/cache` would not do: a pull request looks in its own scope first, and can fill that.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';
import { info, warning } from '@actions/core';
import { unzipSync } from 'fflate';
import * as z from 'zod';
import { digestOf } from '../lib/digest.js';
import type { Environment } from '../lib/host.js';
import { decodeText } from '../lib/text.js';
import type { SharedBaselines, StoredRuns } from '../verify/request.js';
import { type Client, createClient, isFailedRequest, remedy, shortMessage } from './client.js';
import { downloadArtifact, MIB } from './download.js';
import type { WorkflowEvent } from './event.js';

const FILE = 'baseline.json';
const LIMIT = 64 * MIB;
/** Others can upload under the same name, and each look at a run costs a request. */
const MOST_RUNS_CHECKED = 5;

interface Place {
  readonly event: WorkflowEvent;
  readonly token: string;
  readonly branch: string;
  /** The workflow's file, as in `.github/workflows/countercheck.yml`. */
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
    const zip = await downloadArtifact(client, place.event, artifact, LIMIT);
    const { [FILE]: bytes } = unzipSync(zip, {
      filter: ({ name, originalSize }) => name === FILE && originalSize <= LIMIT,
    });
    if (!bytes) throw new Error(`it has no ${FILE} of at most ${LIMIT / MIB} MiB`);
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
  let folder: string | undefined;
  try {
    folder = mkdtempSync(path.join(tmpdir(), 'countercheck-artifact-'));
    const file = path.join(folder, FILE);
    writeFileSync(file, JSON.stringify(runs));
    await new DefaultArtifactClient().uploadArtifact(nameFor(place, commit), [file], folder);
  } catch (error) {
    warning(
      `This run's results could not be shared (${shortMessage(error)}). The verdict stands, and pull requests will run the base themselves.`,
    );
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** Undefined on a self-hosted runner, which has no image to go by, and keeps its own cache. */
export function shareBaselines(
  env: Environment,
  event: WorkflowEvent,
  { token, variant }: { readonly token: string; readonly variant: string },
): SharedBaselines | undefined {
  const { ref, after, repository } = event.payload;
  const branch = repository?.default_branch;
  const workflow = /\/(\.github\/workflows\/[^@]+)@/.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1];
  if (!env.ImageVersion || !branch || !workflow) return undefined;
  const job = digestOf([event.step, variant]).slice(0, 16);
  const place = { event, token, branch, workflow, job };
  const pushed = event.name === 'push' && ref === `refs/heads/${branch}` ? after : undefined;
  return {
    machine: [env.ImageOS, env.ImageVersion, env.RUNNER_ARCH].join(' '),
    load: (commit) => load(place, commit),
    save: (commit, runs) => (commit === pushed ? upload(place, commit, runs) : Promise.resolve()),
  };
}
