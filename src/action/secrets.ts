import { setSecret } from '@actions/core';
import type { Environment } from '../lib/host.js';
import { basicCredential } from './commits.js';
import type { Inputs } from './inputs.js';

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
