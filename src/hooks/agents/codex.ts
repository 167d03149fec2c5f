import path from 'node:path';
import type { Agent } from './agent.js';
import { claudeCode } from './claude-code.js';

export const codex: Agent = {
  ...claudeCode,
  name: 'codex',
  title: 'Codex',
  stopHook: 'codex-stop',
  recognises: (payload) => 'turn_id' in payload,
  settings: {
    ...claudeCode.settings,
    projectFile: '.codex/hooks.json',
    localFiles: ['.codex/config.toml'],
    userFile: ({ env, home }) =>
      path.join(env.CODEX_HOME || path.join(home, '.codex'), 'hooks.json'),
    events: { SessionStart: 'session-start', Stop: 'codex-stop' },
    nextStep: 'Codex skips a new hook until you trust it: run /hooks, then start a new session.',
  },
};
