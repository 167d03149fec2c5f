import { info, warning } from '@actions/core';
import { recogniseAgent } from '../claim/recognise-agent.js';
import type { Progress, VerifyRequest, VerifyResult } from '../execute/request.js';
import { openRepository, type Repository } from '../git/repository.js';
import { completeFromLog } from '../hooks/logs/read.js';
import { findChecks } from '../init/found.js';
import { CountercheckError, errorCode, explainError } from '../lib/errors.js';
import { describeHost, type Host } from '../lib/host.js';
import { oneLine } from '../lib/text.js';
import type { Shard } from '../model/shard.js';
import { renderProgress, withoutWorkflowCommands } from '../render/log.js';
import { gather, runShard, verify } from '../verify/verify.js';
import { findCommits } from './base.js';
import { shareBaselines } from './baselines.js';
import type { Context } from './client.js';
import { describeCommits, readStoredCredentials } from './commits.js';
import { explainRefusals, readVotes } from './consent.js';
import { withoutActionTokens } from './inputs.js';
import { acceptMerged } from './merged.js';
import { prepareHostedUbuntu, refuseWeakSandbox } from './sandbox.js';
import { downloadShards, uploadShard } from './shards.js';
import { awaitEarlierRun, shareEvidence } from './text-edits.js';

const ADOPTION_FILE = /^(\.countercheck\/|\.github\/workflows\/[^/]+\.ya?ml$)/;

export interface Judgement extends VerifyResult {
  /** The change only adds the first check file and its workflow, so the base has no rules to apply. */
  readonly isAdoption: boolean;
  readonly acceptNotes: readonly string[];
}

/** What it takes to run the checks. Who said or accepted what is left to the verdict. */
async function prepare(
  context: Context,
  signal: AbortSignal,
): Promise<{ request: VerifyRequest; host: Host; repository: Repository }> {
  const { env, event, inputs, secrets } = context;
  const host = describeHost(withoutActionTokens(env));
  const repository = await openRepository(inputs.workingDirectory, host.env).catch(
    (error: unknown) => {
      if (errorCode(error) !== 'no_repository') throw error;
      const message = `${explainError(error)} In a workflow, put actions/checkout before this step, and point \`working-directory\` at its \`path\`.`;
      throw new CountercheckError('no_repository', message, error);
    },
  );
  const access = { serverUrl: event.serverUrl, token: inputs.token };
  const commits = await findCommits(repository, event, inputs.base, access);
  if (inputs.sandbox !== 'none') await prepareHostedUbuntu(host);
  if (inputs.sandbox === 'required') await refuseWeakSandbox(host);
  const request = {
    repo: inputs.workingDirectory,
    ...commits,
    claim: null,
    agent: inputs.agent,
    cost: null,
    acceptances: [],
    requireClean: false,
    sandbox: inputs.sandbox,
    proof: inputs.proof,
    jobs: inputs.jobs,
    mustMatchCommit: true,
    fresh: true,
    findChecks,
    gateFile: event.workflow,
    secrets: [...secrets, ...(await readStoredCredentials(repository))],
    signingKey: inputs.signingKey,
    sharedBaselines: shareBaselines(context),
    onProgress: logProgress,
    signal,
  };
  return { request, host, repository };
}

export async function contributeShard(
  context: Context,
  shard: Shard,
  signal: AbortSignal,
): Promise<void> {
  const { request, host } = await prepare(context, signal);
  await uploadShard(context, await runShard(request, shard, host));
}

/** Verifies the checkout, taking the base, the claim, the agent and acceptances from the event. */
export async function judgeCheckout(context: Context, signal: AbortSignal): Promise<Judgement> {
  const { event, inputs } = context;
  const { pullRequest: pull, payload } = event;
  const { request: plain, host, repository } = await prepare(context, signal);
  const evidenceStore = shareEvidence(context);
  if (evidenceStore) await awaitEarlierRun(context, signal);
  const votes = await readVotes(context);
  const merged = await acceptMerged(context, repository, plain.base);
  const { agent, claim, cost } = await completeFromLog(inputs, inputs.agentLog, (message) => {
    logProgress({ kind: 'warning', message });
  });
  const name =
    agent.name ??
    recogniseAgent({
      login: pull?.user?.login ?? null,
      branch: pull?.head.ref ?? payload.ref?.replace(/^refs\/heads\//, '') ?? null,
      commits: await describeCommits(repository, plain.base),
      body: pull?.body ?? null,
    });
  const request = {
    ...plain,
    claim:
      claim ?? ([pull?.title?.trim(), pull?.body?.trim()].filter(Boolean).join('\n\n') || null),
    agent: { ...agent, name },
    cost,
    acceptances: [...votes.filter(({ refusal }) => refusal === null), ...merged],
    evidenceStore,
  };
  const result = inputs.gather
    ? await gather(request, await downloadShards(context), host)
    : await verify(request, host);
  const { receipt, changes } = result;
  const isAdoption =
    receipt.verdict === 'unverified' &&
    receipt.reasons.some(({ code }) => code === 'checks_not_locked') &&
    changes.every(({ path, before }) => before === null && ADOPTION_FILE.test(path));
  return { ...result, isAdoption, acceptNotes: explainRefusals(votes, receipt.review) };
}

function logProgress(progress: Progress): void {
  if (progress.kind === 'warning') warning(oneLine(progress.message));
  else info(withoutWorkflowCommands(renderProgress(progress)).trimEnd());
}
