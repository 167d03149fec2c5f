import { fields, type LogFormat, text } from './format.js';

/** A session's events, read for the last message alone. */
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
