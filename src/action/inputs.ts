import path from 'node:path';
import { getInput } from '@actions/core';
import { parseCost } from '../core/cost.js';
import { CountercheckError } from '../core/errors.js';
import type { Environment } from '../core/host.js';
import type { Receipt } from '../core/receipt.js';
import { oneLine, truncate } from '../core/text.js';
import { SANDBOX_MODES, type SandboxMode } from '../sandbox/command.js';

const FAIL_ON = ['unverified', 'failed', 'never'] as const;

export interface Inputs {
  readonly token: string;
  readonly claim: string | null;
  readonly agent: Receipt['agent'];
  readonly cost: Receipt['cost'];
  readonly base: string | null;
  readonly workingDirectory: string;
  readonly sandbox: SandboxMode;
  readonly comment: boolean;
  readonly failOn: (typeof FAIL_ON)[number];
}

export function readInputs(env: Environment): Inputs {
  const cost = optional('cost-usd');
  return {
    token: getInput('github-token'),
    claim: optional('claim'),
    agent: { name: optional('agent'), model: optional('model') },
    cost: cost === null ? null : parseCost(cost, 'The input `cost-usd`'),
    base: optional('base'),
    workingDirectory: path.resolve(env.GITHUB_WORKSPACE ?? '', getInput('working-directory')),
    sandbox: choice('sandbox', SANDBOX_MODES, 'required'),
    comment: choice('comment', ['true', 'false'], 'true') === 'true',
    failOn: choice('fail-on', FAIL_ON, 'unverified'),
  };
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
