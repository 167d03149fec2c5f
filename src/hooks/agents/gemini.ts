import { type Agent, numberOr, optional } from './agent.js';
import { claudeCode } from './claude-code.js';

export const gemini: Agent = {
  ...claudeCode,
  name: 'gemini',
  title: 'Gemini CLI',
  stopHook: 'gemini-after-agent',
  recognises: (payload) =>
    'prompt_response' in payload ||
    payload.hook_event_name === 'BeforeAgent' ||
    /\/chats\/session-[^/]+$/.test(optional.parse(payload.transcript_path) ?? ''),
  readEvent: (payload) => ({
    ...claudeCode.readEvent(payload),
    // This field joins all of the turn's messages, so only its last line is surely from the last.
    roughClaim: optional.parse(payload.prompt_response)?.trim().split('\n').at(-1),
  }),
  settings: {
    projectFile: '.gemini/settings.json',
    userFile: '.gemini/settings.json',
    events: {
      SessionStart: 'session-start',
      BeforeAgent: 'prompt',
      AfterAgent: 'gemini-after-agent',
    },
    entry: (command, seconds) => ({
      hooks: [{ name: 'countercheck', type: 'command', command, timeout: seconds * 1000 }],
    }),
    secondsFor: ({ timeout }) => numberOr(timeout, 60_000) / 1000,
    nextStep: "Start a new session in the repository's top folder, which Gemini CLI must trust.",
    ifIdle:
      "Start a new session in the repository's top folder, and trust that folder. To work from a sub-folder, install with --scope user.",
  },
};
