// Editing a pull request's title or body changes only the claim, so the last run's evidence is taken
// and the new claim is held against it. The pull request's own code can forge an artifact, so one
// counts only if GitHub says that the last run on this commit passed: reuse never turns red to green.
import { info } from '@actions/core';
import * as z from 'zod';
import type { EvidenceStore } from '../execute/request.js';
import { digestOf } from '../lib/digest.js';
import { downloadFile, listArtifacts, openJson, uploadArtifact } from './artifacts.js';
import { artifactRemedy, type Context, shortMessage } from './client.js';
import type { PullRequest } from './event.js';

const FILE = 'evidence.json';

/** The run before this one on the same commit, if it passed and can only be this pull request's. */
async function findGreenRun(
  { client, repo, event: { runId } }: Context,
  { head }: PullRequest,
  workflow: string,
): Promise<number | undefined> {
  const workflow_id = workflow.slice(workflow.lastIndexOf('/') + 1);
  const query = { ...repo, workflow_id, event: 'pull_request', head_sha: head.sha };
  const { workflow_runs: runs } = (await client.rest.actions.listWorkflowRuns(query)).data;
  const [last] = runs.filter(({ id }) => id !== runId).sort((a, b) => b.id - a.id);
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
  const { action, changes } = event.payload;
  return {
    isShared: true,
    async load(key) {
      // A re-run is how a person asks for the checks to be run again.
      if (action !== 'edited' || changes?.base || event.runAttempt > 1) return undefined;
      try {
        const runId = await findGreenRun(context, pull, workflow);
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
