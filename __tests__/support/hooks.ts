import path from 'node:path';
import { expect } from '@jest/globals';
import { cli, type RunOptions } from './cli.js';
import type { TestRepository } from './repository.js';

/** Keeps the hooks away from the settings of whoever runs the tests. */
export function ownHome(repo: TestRepository) {
  const home = path.join(repo.parent, 'home');
  const moved = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME', 'HERMES_HOME'];
  return { HOME: home, ...Object.fromEntries(moved.map((name) => [name, undefined])) };
}

export function runHook(
  repo: TestRepository,
  args: string,
  payload: unknown,
  options: RunOptions = {},
) {
  const input = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const env = { ...ownHome(repo), ...options.env };
  return cli(repo, ['hook', ...args.split(' ')], { cwd: repo.parent, input, ...options, env });
}

/** A Claude Code session in a working tree. Each call gives the hook's JSON. */
export function claudeSession(repo: TestRepository, cwd = repo.root, common = {}) {
  const call = async (args: string, more: object) => {
    const run = await runHook(repo, args, { session_id: 's1', cwd, ...common, ...more });
    expect(run.status).toBe(0);
    return JSON.parse(run.stdout);
  };
  return {
    start: (source = 'startup') =>
      call('session-start', { hook_event_name: 'SessionStart', source }),
    prompt: (prompt = 'Go on.') => call('prompt', { hook_event_name: 'UserPromptSubmit', prompt }),
    stop: (claim = 'Done. All tests pass.', more = {}, flags = '') =>
      call(`claude-stop${flags}`, {
        hook_event_name: 'Stop',
        last_assistant_message: claim,
        ...more,
      }),
  };
}

export function countReceipts(repo: TestRepository) {
  return Number(repo.sh('ls .countercheck/receipts/*.json 2>/dev/null | wc -l'));
}

export async function latestReceipt(repo: TestRepository) {
  return JSON.parse((await cli(repo, ['show', '--json'])).stdout);
}
