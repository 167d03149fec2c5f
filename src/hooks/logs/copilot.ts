import {
  amount,
  type Fields,
  fields,
  type LogFormat,
  type Tally,
  text,
  timeOf,
  withCachedInput,
} from './format.js';

function addRequest(tally: Tally, record: Fields, usage: Fields): void {
  const [read, written] = [amount(usage.cacheReadTokens), amount(usage.cacheWriteTokens)];
  const tokens = withCachedInput(
    amount(usage.inputTokens),
    read,
    amount(usage.outputTokens),
    written,
  );
  const model = text(usage.model);
  tally.requests.add(text(record.id), { model: model ?? '', time: timeOf(record), ...tokens });
  if (!record.agentId) tally.model = model ?? tally.model;
}

function readConversation(tally: Tally, record: Fields): void {
  const { type, data } = record;
  if (type === 'user.message') {
    tally.timeline.prompted(timeOf(record));
    tally.claim = undefined;
  }
  if (type === 'assistant.message') tally.claim = text(fields(data).content) ?? tally.claim;
  if (type === 'tool.execution_start') tally.timeline.calledTool();
  if (type === 'assistant.message' || type === 'tool.execution_complete')
    tally.timeline.worked(timeOf(record));
}

/** Copilot's session events. Those of its subagents are in the same file, with an `agentId`. */
export const copilotLog: LogFormat = {
  agent: 'copilot',
  open: (tally) => ({
    read(record) {
      const isUsage = record.type === 'session.usage_record';
      if (isUsage) addRequest(tally, record, fields(fields(record.data).usage));
      if (!record.agentId) readConversation(tally, record);
      return isUsage || record.type === 'assistant.message';
    },
  }),
};
