import { fields, type LogFormat, text } from './format.js';

/** Reads Copilot's session events. Only the agent's last message is taken from them. */
export const copilotLog: LogFormat = {
  agent: 'copilot',
  open: (tally) => ({
    read({ type, data, agentId }) {
      if (type !== 'assistant.message') return false;
      if (!agentId) tally.claim = text(fields(data).content) ?? tally.claim;
      return true;
    },
  }),
};
