import type { VerifyRequest, VerifyResult } from '../execute/request.js';
import { openRepository, type Repository } from '../git/repository.js';
import { completeFromLog } from '../hooks/logs/read.js';
import { CountercheckError, errorCode, explainError } from '../lib/errors.js';
import { describeHost, type Environment, type Host } from '../lib/host.js';
import type { Shard } from '../model/shard.js';
import { gather, runShard, verify } from '../verify/verify.js';
import { findCommits } from './base.js';
import { shareBaselines } from './baselines.js';
import { describeCommits, readStoredCredentials } from './commits.js';
import { acceptNotes, readConsent } from './consent.js';
import { claimOf, type WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';
import { logProgress } from './log.js';
import { acceptMerged } from './merged.js';
import { recogniseAgent } from './recognise-agent.js';
import { prepareHostedUbuntu } from './sandbox.js';
import { withoutActionTokens } from './secrets.js';
import { downloadShards, uploadShard } from './shards.js';
import { shareEvidence } from './text-edits.js';

const ADOPTION_FILE = /^(\.countercheck\/|\.github\/workflows\/[^/]+\.ya?ml$)/;

export interface Judgement extends VerifyResult {
  /**
   * The change only adds the first check file and its workflow, so the base has no rules to apply.
   */
  readonly isAdoption: boolean;
  readonly acceptNotes: readonly string[];
}

/** One run of the Action's step. */
export interface Step {
  readonly env: Environment;
  readonly event: WorkflowEvent;
  readonly inputs: Inputs;
  readonly secrets: readonly string[];
  readonly signal: AbortSignal;
}

/** What it takes to run the checks. Who said or accepted what is left to the verdict. */
async function prepare({
  env,
  event,
  inputs,
  secrets,
  signal,
}: Step): Promise<{ request: VerifyRequest; host: Host; repository: Repository }> {
  const host = describeHost(withoutActionTokens(env));
  const repository = await openCheckout(inputs.workingDirectory, host.env);
  const access = { serverUrl: event.serverUrl, token: inputs.token };
  const commits = await findCommits(repository, event, inputs.base, access);
  if (inputs.sandbox !== 'none') await prepareHostedUbuntu(host);
  const request = {
    repo: inputs.workingDirectory,
    ...commits,
    claim: null,
    agent: inputs.agent,
    cost: null,
    acceptances: [],
    sandbox: inputs.sandbox,
    proof: inputs.proof,
    jobs: inputs.jobs,
    requireClean: false,
    mustMatchCommit: true,
    fresh: true,
    secrets: [...secrets, ...(await readStoredCredentials(repository))],
    signingKey: inputs.signingKey,
    sharedBaselines: shareBaselines(env, event, inputs),
    onProgress: logProgress,
    signal,
  };
  return { request, host, repository };
}

export async function contributeShard(step: Step, shard: Shard): Promise<void> {
  const { request, host } = await prepare(step);
  await uploadShard(step.event, step.inputs, await runShard(request, shard, host));
}

/** Verifies the checkout, taking the base, the claim, the agent and acceptances from the event. */
export async function judgeCheckout(step: Step): Promise<Judgement> {
  const { event, inputs } = step;
  const { request: plain, host, repository } = await prepare(step);
  const consent = await readConsent(event, inputs);
  const merged = await acceptMerged(event, inputs.token, repository, plain.base);
  const { agent, claim, cost } = await completeFromLog(inputs, inputs.agentLog, (message) => {
    logProgress({ kind: 'warning', message });
  });
  const request = {
    ...plain,
    claim: claim ?? claimOf(event.pullRequest),
    agent: { ...agent, name: agent.name ?? (await findAgent(event, repository, plain.base)) },
    cost,
    acceptances: [...consent.acceptances, ...merged],
    evidenceStore: shareEvidence(step.env, event, inputs),
  };
  const result = inputs.gather
    ? await gather(request, await downloadShards(event, inputs), host)
    : await verify(request, host);
  const notes = acceptNotes(consent, result.receipt.review);
  return { ...result, isAdoption: isAdoption(result), acceptNotes: notes };
}

function isAdoption({ receipt, changes }: VerifyResult): boolean {
  return (
    receipt.verdict === 'unverified' &&
    receipt.reasons.some(({ code }) => code === 'checks_not_locked') &&
    changes.length > 0 &&
    changes.every(({ path, before }) => before === null && ADOPTION_FILE.test(path))
  );
}

async function findAgent(
  { pullRequest: pull, payload }: WorkflowEvent,
  repository: Repository,
  base: string,
): Promise<string | null> {
  return recogniseAgent({
    login: pull?.user?.login ?? null,
    branch: pull?.head.ref ?? payload.ref?.replace(/^refs\/heads\//, '') ?? null,
    commits: await describeCommits(repository, base),
    body: pull?.body ?? null,
  });
}

async function openCheckout(folder: string, env: Environment): Promise<Repository> {
  try {
    return await openRepository(folder, env);
  } catch (error) {
    if (errorCode(error) !== 'no_repository') throw error;
    throw new CountercheckError(
      'no_repository',
      `${explainError(error)} In a workflow, put actions/checkout before this step, and point \`working-directory\` at its \`path\`.`,
      error,
    );
  }
}
