import { completeFromLog } from '../hooks/logs/read.js';
import { recogniseAgent } from './recognise-agent.js';
import { CountercheckError, errorCode, explainError } from '../lib/errors.js';
import type { Environment } from '../lib/host.js';
import { describeHost } from '../lib/describe-host.js';
import type { VerifyResult } from '../verify/request.js';
import { verify } from '../verify/verify.js';
import { describeCommits, readStoredCredentials } from './commits.js';
import { openRepository, type Repository } from '../git/repository.js';
import { acceptNotes } from './accept.js';
import { findCommits } from './base.js';
import { shareBaselines } from './baselines.js';
import { readConsent } from './consent.js';
import { claimOf, type WorkflowEvent } from './event.js';
import { prepareHostedUbuntu } from './hosted-ubuntu.js';
import type { Inputs } from './inputs.js';
import { logProgress } from './log.js';
import { acceptMerged } from './merged.js';
import { withoutActionTokens } from './secrets.js';

const ADOPTION_FILE = /^(\.countercheck\/|\.github\/workflows\/[^/]+\.ya?ml$)/;

export interface Judgement extends VerifyResult {
  /**
   * The change only adds the first check file and its workflow, so the base has no rules to apply.
   */
  readonly isAdoption: boolean;
  readonly acceptNotes: readonly string[];
}

/** Verifies the checkout, taking the base, the claim, the agent and acceptances from the event. */
export async function judgeCheckout(
  env: Environment,
  event: WorkflowEvent,
  inputs: Inputs,
  { secrets, signal }: { secrets: readonly string[]; signal: AbortSignal },
): Promise<Judgement> {
  const host = describeHost(withoutActionTokens(env));
  const repository = await openCheckout(inputs.workingDirectory, host.env);
  const access = { serverUrl: event.serverUrl, token: inputs.token };
  const commits = await findCommits(repository, event, inputs.base, access);
  const pull = event.pullRequest;
  const consent = await readConsent(event, inputs);
  const merged = await acceptMerged(event, inputs.token, repository, commits.base);
  const { agent, claim, cost } = await completeFromLog(inputs, inputs.agentLog, (message) => {
    logProgress({ kind: 'warning', message });
  });
  const name = agent.name ?? (await findAgent(event, repository, commits.base));
  if (inputs.sandbox !== 'none') await prepareHostedUbuntu(host);
  const result = await verify(
    {
      repo: inputs.workingDirectory,
      ...commits,
      claim: claim ?? claimOf(pull),
      agent: { ...agent, name },
      cost,
      acceptances: [...consent.acceptances, ...merged],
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
    },
    host,
  );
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
