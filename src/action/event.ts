import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import type { Environment } from '../lib/host.js';
import { decodeText, oneLine } from '../lib/text.js';

const commit = z.string().regex(/^[0-9a-f]{40,64}$/);
const account = z.object({ login: z.string() }).nullish();
const pullRequest = z.object({
  number: z.number(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  user: account,
  merged: z.boolean().nullish(),
  /** It is there for a layer of a stack. */
  stack: z.looseObject({}).nullish(),
  base: z.object({ sha: commit, ref: z.string().optional() }),
  head: z.object({
    sha: commit,
    ref: z.string().optional(),
    repo: z.object({ id: z.number().optional() }).nullish(),
  }),
});
const payload = z.looseObject({
  pull_request: pullRequest.optional(),
  action: z.string().nullish(),
  changes: z.looseObject({ base: z.unknown().optional() }).nullish(),
  merge_group: z
    .object({ base_sha: commit, head_sha: commit, head_ref: z.string().optional() })
    .optional(),
  // The next four fields are set by a push event.
  ref: z.string().nullish(),
  before: commit.optional(),
  after: commit.optional(),
  forced: z.boolean().optional(),
  repository: z.looseObject({ default_branch: z.string().optional() }).optional(),
});

export type PullRequest = z.infer<typeof pullRequest>;

/** What started the workflow, and where it runs. */
export interface WorkflowEvent {
  readonly name: string;
  readonly pullRequest: PullRequest | null;
  /** The whole event. Fields that the schema doesn't name are kept, unchecked. */
  readonly payload: z.infer<typeof payload>;
  /** As in `owner/name`. */
  readonly repository: string;
  /** As in `.github/workflows/countercheck.yml`. */
  readonly workflow: string | undefined;
  /** The commit that GitHub gave the run. */
  readonly sha: string | undefined;
  readonly serverUrl: string;
  readonly runId: number;
  readonly runAttempt: number;
  /** The same on every run of this step, and different for a step of another job or workflow. */
  readonly step: string;
}

export function readEvent(env: Environment): WorkflowEvent {
  const name = required(env, 'GITHUB_EVENT_NAME');
  if (name === 'pull_request_target') {
    throw new CountercheckError(
      'unsafe_event',
      "Countercheck runs the pull request's code, and `pull_request_target` would put a write token and the repository's secrets beside it. Trigger the workflow with `pull_request` instead.",
    );
  }
  const repository = required(env, 'GITHUB_REPOSITORY');
  const details = readPayload(required(env, 'GITHUB_EVENT_PATH'));
  return {
    name,
    pullRequest: details.pull_request ?? null,
    payload: details,
    repository,
    workflow: /\/(\.github\/workflows\/[^@]+)@/.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1],
    sha: env.GITHUB_SHA,
    serverUrl: env.GITHUB_SERVER_URL || 'https://github.com',
    runId: Number(env.GITHUB_RUN_ID) || 0,
    runAttempt: Number(env.GITHUB_RUN_ATTEMPT) || 1,
    step: JSON.stringify([env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.GITHUB_ACTION]),
  };
}

/** The address of a workflow run's page. */
export function urlOfRun(event: WorkflowEvent, runId = event.runId): string {
  return `${event.serverUrl}/${event.repository}/actions/runs/${runId}`;
}

function required(env: Environment, name: string): string {
  const value = env[name];
  if (value) return value;
  throw new CountercheckError(
    'not_a_workflow',
    `${name} is not set, so this is not a GitHub workflow. Anywhere else, run \`countercheck verify\`.`,
  );
}

function readPayload(file: string): z.infer<typeof payload> {
  try {
    return payload.parse(JSON.parse(decodeText(readFileSync(file))));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : errorMessage(error);
    throw new CountercheckError(
      'bad_event',
      `The event at ${file} cannot be read (${oneLine(why)}). Make sure that no earlier step changes it, then re-run the job.`,
      error,
    );
  }
}
