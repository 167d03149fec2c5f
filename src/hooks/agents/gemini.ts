import path from 'node:path';
import { type Agent, numberOr, optional } from './agent.js';
import { claudeCode } from './claude-code.js';

export const gemini: Agent = {
  ...claudeCode,
  name: 'gemini',
  title: 'Gemini CLI',
  stopHook: 'gemini-after-agent',
  recognises: (payload) => 'prompt_response' in payload,
  readEvent: (payload) => ({
    ...claudeCode.readEvent(payload),
    claim: optional.parse(payload.prompt_response),
  }),
  settings: {
    projectFile: '.gemini/settings.json',
    userFile: ({ home }) => path.join(home, '.gemini/settings.json'),
    events: { SessionStart: 'session-start', AfterAgent: 'gemini-after-agent' },
    entry: (command, seconds) => ({
      hooks: [{ name: 'countercheck', type: 'command', command, timeout: seconds * 1000 }],
    }),
    secondsFor: ({ timeout }) => numberOr(timeout, 60_000) / 1000,
    nextStep: 'Start a new session, in a folder that Gemini CLI trusts.',
  },
};
