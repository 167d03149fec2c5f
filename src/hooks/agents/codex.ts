import { type Agent, optional } from './agent.js';
import { claudeCode } from './claude-code.js';

export const codex: Agent = {
  ...claudeCode,
  name: 'codex',
  title: 'Codex',
  stopHook: 'codex-stop',
  // The start of a session belongs to no turn.
  recognises: (payload) =>
    'turn_id' in payload || /\/rollout-[^/]+$/.test(optional.parse(payload.transcript_path) ?? ''),
  readEvent: (payload) => claudeCode.readEvent({ prompt_id: payload.turn_id, ...payload }),
  settings: {
    ...claudeCode.settings,
    projectFile: '.codex/hooks.json',
    localFiles: ['.codex/config.toml'],
    userFile: '.codex/hooks.json',
    folderVariable: 'CODEX_HOME',
    events: { SessionStart: 'session-start', UserPromptSubmit: 'prompt', Stop: 'codex-stop' },
    nextStep: 'Codex skips a new hook until you trust it: run /hooks, then start a new session.',
    ifIdle:
      'Codex skips a new or changed hook until you trust it: trust the project, run /hooks, then start a new session.',
  },
};
