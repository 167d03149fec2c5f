// Editing a pull request's title or body changes only the claim, so the last run's evidence is taken
// and the new claim is held against it. The pull request's own code can forge an artifact, so one
// counts only if GitHub says that the last run on this commit passed: reuse never turns red to green.
import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { info } from '@actions/core';
import * as z from 'zod';
import type { EvidenceStore } from '../execute/request.js';
import { digestOf } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import { downloadFile, listArtifacts, openJson, uploadArtifact } from './artifacts.js';
import { artifactRemedy, type Client, type Context, shortMessage } from './client.js';
import { readCurrentHead } from './comment.js';
import type { PullRequest, WorkflowEvent } from './event.js';

const FILE = 'evidence.json';

const LONGEST_WAIT_MS = 20 * 60_000;
const LONGEST_PAUSE_MS = 30_000;

type Run = Awaited<
  ReturnType<Client['rest']['actions']['listWorkflowRuns']>
>['data']['workflow_runs'][number];

/** A re-run is how a person asks for the checks to be run again. */
function isTextEdit({ payload: { action, changes }, runAttempt }: WorkflowEvent): boolean {
  return action === 'edited' && !changes?.base && runAttempt === 1;
}

/** The newest other run on the same commit. A later one that has not ended may be waiting for this one. */
async function findLastRun(
  { client, repo, event }: Context,
  { head }: PullRequest,
): Promise<Run | undefined> {
  const workflow_id = posix.basename(event.workflow ?? '');
  const query = { ...repo, workflow_id, event: 'pull_request', head_sha: head.sha };
  const { workflow_runs: runs } = (await client.rest.actions.listWorkflowRuns(query)).data;
  return runs
    .filter(({ id, conclusion }) => id < event.runId || (id > event.runId && conclusion !== null))
    .sort((a, b) => b.id - a.id)[0];
}

/**
 * An agent often pushes and edits the text at once. The edit's run waits for the push's, whose result
 * it can take. No later push cancels it, so it ends by itself if there has been one.
 */
export async function awaitEarlierRun(context: Context, signal: AbortSignal): Promise<void> {
  const { env, event } = context;
  const pull = event.pullRequest;
  if (!pull || !isTextEdit(event)) return;
  // A queued run may be waiting for this very machine, unless GitHub supplies them.
  const isComing = ({ conclusion, status }: Run): boolean =>
    conclusion === null && (status === 'in_progress' || env.RUNNER_ENVIRONMENT === 'github-hosted');
  let waited = 0;
  while (waited < LONGEST_WAIT_MS) {
    // The search for the result reports a failure of this request.
    const last = await findLastRun(context, pull).catch(() => undefined);
    if (!last || !isComing(last)) break;
    if (waited === 0) info(`Run ${last.id} is judging this commit, so this one waits for it.`);
    const pause = Math.min(waited + 1000, LONGEST_PAUSE_MS);
    await sleep(pause, undefined, { signal });
    waited += pause;
  }
  const head = waited > 0 ? await readCurrentHead(context, pull.number) : null;
  if (head === null || head === pull.head.sha) return;
  const message = `The pull request has moved on to ${head.slice(0, 7)}, which has a run of its own, so this commit is not judged.`;
  throw new CountercheckError('cancelled', message);
}

/** The run before this one on the same commit, if it passed and can only be this pull request's. */
async function findGreenRun(context: Context, pull: PullRequest): Promise<number | undefined> {
  const { client, repo } = context;
  const { head } = pull;
  const last = await findLastRun(context, pull);
  const source = last?.head_repository;
  if (last?.conclusion !== 'success' || !source) return undefined;
  if (source.id !== head.repo?.id || last.head_branch !== head.ref) return undefined;
  // A second pull request from the branch could have had a laxer base.
  const branch = `${source.owner.login}:${head.ref}`;
  const pulls = await client.rest.pulls.list({ ...repo, state: 'all', head: branch });
  return pulls.data.length === 1 ? last.id : undefined;
}

/** Undefined where a passed run would not vouch for the result, or a signature would claim too much. */
export function shareEvidence(context: Context): EvidenceStore | undefined {
  const { event, inputs } = context;
  const { pullRequest: pull, workflow } = event;
  if (!pull || !workflow || inputs.failOn !== 'unverified') return undefined;
  if (inputs.signingKey || inputs.gather) return undefined;
  const place = [event.step, inputs.variant, inputs.gate, pull.number, pull.head.sha];
  const nameOf = (key: string): string =>
    `countercheck-result-${digestOf([place, key]).slice(0, 32)}`;
  return {
    isShared: true,
    async load(key) {
      if (!isTextEdit(event)) return undefined;
      try {
        const runId = await findGreenRun(context, pull);
        const [artifact] = runId ? await listArtifacts(context, { runId, name: nameOf(key) }) : [];
        if (!runId || !artifact) return undefined;
        const bytes = await downloadFile(context, artifact, FILE);
        const evidence = openJson(z.unknown(), bytes, `The artifact ${artifact.name}`);
        info(`Only the text has changed since run ${runId}, so its result is used.`);
        return JSON.stringify(evidence);
      } catch (error) {
        info(
          `The last result could not be read (${shortMessage(error)}), so the checks run. ${artifactRemedy(error)}`,
        );
        return undefined;
      }
    },
    async save(key, json, { verdict }) {
      if (verdict !== 'verified') return;
      await uploadArtifact(nameOf(key), { [FILE]: json }).catch((error: unknown) => {
        info(
          `The result was not kept (${shortMessage(error)}), so a text edit will run the checks.`,
        );
      });
    },
  };
}
