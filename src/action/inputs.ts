import path from 'node:path';
import { getInput, setSecret } from '@actions/core';
import { parseJobs, parseShard } from '../config/shards.js';
import { CountercheckError } from '../lib/errors.js';
import type { Environment } from '../lib/host.js';
import { oneLine, truncate } from '../lib/text.js';
import { parseCost } from '../model/cost.js';
import { PROOF_DEPTHS, type ProofDepth } from '../model/proof.js';
import type { Receipt } from '../model/receipt.js';
import type { Shard } from '../model/shard.js';
import { parseSigningKey, type SigningKey } from '../receipt/keys.js';
import { SANDBOX_MODES, type SandboxMode } from '../sandbox/command.js';
import { basicCredential } from './commits.js';

const RUNNER_TOKENS = ['ACTIONS_RUNTIME_TOKEN', 'ACTIONS_ID_TOKEN_REQUEST_TOKEN'];

/** Has the runner mask the job's tokens in its log, and returns them. */
export function maskSecrets(env: Environment, { token, signingKey }: Inputs): string[] {
  const secrets = [
    ...(token ? [token, basicCredential(token)] : []),
    ...(signingKey ? [signingKey.secret] : []),
    ...[...RUNNER_TOKENS, 'GITHUB_TOKEN', 'GH_TOKEN'].flatMap((name) => env[name] || []),
  ];
  secrets.forEach(setSecret);
  return secrets;
}

/** The runner gives these to the Action alone, so not even `pass_env` may hand them on. */
export function withoutActionTokens(env: Environment): Environment {
  const withheld = [...RUNNER_TOKENS, 'INPUT_GITHUB-TOKEN', 'INPUT_SIGNING-KEY'];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !withheld.includes(name)));
}

/** Hides secrets in text for a comment. The runner masks them only in logs and summaries. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}

const FAIL_ON = ['unverified', 'failed', 'never'] as const;

export interface Inputs {
  readonly token: string;
  readonly claim: string | null;
  readonly agent: Receipt['agent'];
  readonly cost: Receipt['cost'];
  readonly agentLog: string | undefined;
  readonly signingKey: SigningKey | undefined;
  readonly base: string | null;
  readonly workingDirectory: string;
  readonly sandbox: SandboxMode;
  /** Undefined leaves it to the check file. */
  readonly proof: ProofDepth | undefined;
  readonly jobs: number | undefined;
  readonly shard: Shard | undefined;
  readonly gather: boolean;
  /** The same in all the shards of one gate and in the job that gathers them, whatever their matrix. */
  readonly gate: string;
  readonly comment: boolean;
  readonly relayRun: number | null;
  readonly commentAuthor: string | null;
  readonly acceptFromAuthor: boolean;
  readonly acceptOnApproval: boolean;
  /** Tells this job's comment from those of the other jobs of a matrix. */
  readonly label: string | null;
  /** The label at full length, which gives each job of a matrix its own comment. */
  readonly variant: string;
  readonly failOn: (typeof FAIL_ON)[number];
}

export function readInputs(env: Environment): Inputs {
  const cost = optional('cost-usd');
  const agentLog = optional('agent-log');
  const key = optional('signing-key');
  const folder = path.normalize(`${getInput('working-directory') || '.'}/.`);
  const matrix = describeMatrix(optional('matrix'));
  const label =
    optional('label') ?? [matrix, folder === '.' ? '' : folder].filter(Boolean).join(', ');
  const jobs = optional('jobs');
  const shard = optional('shard');
  const gather = isOn('gather');
  if (gather && shard !== null) {
    const remedy = 'Give `shard` to the jobs of the matrix, and `gather` to one job after them.';
    throw new CountercheckError('bad_input', `A step cannot be a shard and gather too. ${remedy}`);
  }
  return {
    token: getInput('github-token'),
    claim: optional('claim'),
    agent: { name: optional('agent'), model: optional('model') },
    cost: cost === null ? null : parseCost(cost, 'The input `cost-usd`'),
    agentLog: agentLog === null ? undefined : path.resolve(env.GITHUB_WORKSPACE ?? '', agentLog),
    signingKey: key === null ? undefined : parseSigningKey(key, 'The input `signing-key`'),
    base: optional('base'),
    workingDirectory: path.resolve(env.GITHUB_WORKSPACE ?? '', folder),
    sandbox: choice('sandbox', SANDBOX_MODES, 'required'),
    proof: optional('proof') === null ? undefined : choice('proof', PROOF_DEPTHS, 'full'),
    jobs: jobs === null ? undefined : parseJobs(jobs, 'The input `jobs`'),
    shard: shard === null ? undefined : parseShard(shard, 'The input `shard`'),
    gather,
    gate: JSON.stringify([optional('label'), folder]),
    comment: isOn('comment', 'true'),
    relayRun: readRunId('relay-run'),
    commentAuthor: optional('comment-author'),
    acceptFromAuthor: isOn('accept-from-author'),
    acceptOnApproval: isOn('accept-on-approval'),
    label: truncate(oneLine(label), 100) || null,
    variant: label,
    failOn: choice('fail-on', FAIL_ON, 'unverified'),
  };
}

/** A matrix job's values, as GitHub lists them after the job's name. */
function describeMatrix(json: string | null): string {
  const values = (value: unknown): unknown[] =>
    typeof value === 'object' ? Object.values(value ?? {}).flatMap(values) : [value];
  try {
    return values(JSON.parse(json ?? 'null')).join(', ');
  } catch {
    return json ?? '';
  }
}

function readRunId(name: string): number | null {
  const given = optional(name);
  if (given === null) return null;
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new CountercheckError(
    'bad_input',
    `The input \`${name}\` cannot be "${truncate(oneLine(given), 60)}". Give the id of a workflow run.`,
  );
}

function optional(name: string): string | null {
  return getInput(name) || null;
}

/** An expression that comes out empty overrides action.yml's default, so it is repeated here. */
function choice<T extends string>(name: string, choices: readonly T[], fallback: T): T {
  const given = optional(name) ?? fallback;
  const chosen = choices.find((value) => value === given.toLowerCase());
  if (chosen) return chosen;
  throw new CountercheckError(
    'bad_input',
    `The input \`${name}\` cannot be "${truncate(oneLine(given), 60)}". Use one of: ${choices.join(', ')}.`,
  );
}

function isOn(name: string, fallback = 'false'): boolean {
  return choice(name, ['true', 'false'], fallback) === 'true';
}
