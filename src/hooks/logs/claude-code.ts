import path from 'node:path';
import {
  amount,
  type Fields,
  fields,
  hasPart,
  type LogFormat,
  type Tally,
  text,
  textOf,
  timeOf,
} from './format.js';

const MAIN_CHAIN_RANK = 2 ** 31;
const LONGEST_CLAIM = 1024 * 1024;

function addRequest({ requests }: Tally, record: Fields, isSide: boolean): void {
  const message = fields(record.message);
  const usage = fields(message.usage);
  const written = fields(usage.cache_creation);
  const longCacheWrite = amount(written.ephemeral_1h_input_tokens);
  const tokens = {
    input: amount(usage.input_tokens),
    output: amount(usage.output_tokens),
    cacheRead: amount(usage.cache_read_input_tokens),
    cacheWrite: Math.max(
      amount(usage.cache_creation_input_tokens) - longCacheWrite,
      amount(written.ephemeral_5m_input_tokens),
    ),
    longCacheWrite,
  };
  // A message's usage is logged with each of its blocks, incompletely at first, and again in side
  // chains. Ranking the records makes the complete one count.
  const size = Object.values(tokens).reduce((sum, count) => sum + count);
  requests.add(
    text(message.id) ?? text(record.requestId),
    { model: text(message.model) ?? '', time: timeOf(record), ...tokens },
    size + (isSide ? 0 : MAIN_CHAIN_RANK),
  );
}

function noteTime({ timeline }: Tally, record: Fields): void {
  const holds = (kind: string): boolean =>
    hasPart(fields(record.message).content, ({ type }) => type === kind);
  if (holds('tool_use')) timeline.calledTool();
  else if (record.type === 'assistant' || holds('tool_result')) timeline.worked(timeOf(record));
  else timeline.prompted(timeOf(record));
}

function costliestModel(modelUsage: unknown): string | undefined {
  const costs = Object.entries(fields(modelUsage));
  return costs.sort(
    ([, a], [, b]) => amount(fields(b).costUSD) - amount(fields(a).costUSD),
  )[0]?.[0];
}

/** The results of `claude -p`, and transcripts. */
export const claudeCodeLog: LogFormat = {
  agent: 'claude-code',
  open(tally) {
    const totals = new Map<unknown, number>();
    let claimId: unknown;

    function readResult(record: Fields): void {
      // Each result holds a running total. A total lower than the last one comes from a new call.
      const [total, before] = [amount(record.total_cost_usd), totals.get(record.session_id) ?? 0];
      if (total > 0) {
        tally.reported = (tally.reported ?? 0) + (total < before ? total : total - before);
        totals.set(record.session_id, total);
      }
      tally.claim = text(record.result);
      tally.model ??= costliestModel(record.modelUsage);
    }

    function readMessage(record: Fields, isSubagent: boolean): void {
      const { id, model, content } = fields(record.message);
      if (model === '<synthetic>') return;
      const isSide = isSubagent || record.isSidechain === true || !!record.parent_tool_use_id;
      addRequest(tally, record, isSide);
      if (isSide) return;
      tally.model = text(model) ?? tally.model;
      const said = textOf(content);
      if (said === undefined) return;
      const earlier = id !== undefined && id === claimId ? (tally.claim ?? '') : '';
      const continues = !said.startsWith(earlier) && earlier.length < LONGEST_CLAIM;
      if (!earlier.endsWith(said)) tally.claim = continues ? `${earlier}\n${said}` : said;
      claimId = id;
    }

    return {
      read(record, isSubagent) {
        const isResult =
          record.type === 'result' &&
          ['total_cost_usd', 'result', 'subtype'].some((key) => key in record);
        if (isResult && !isSubagent) readResult(record);
        if (record.type === 'assistant') readMessage(record, isSubagent);
        const isMessage =
          record.type === 'assistant' || (record.type === 'user' && 'message' in record);
        if (isMessage && !isSubagent && record.isSidechain !== true) noteTime(tally, record);
        return isResult || isMessage;
      },
      subagentFolder: (file) => path.join(file.replace(/\.jsonl$/, ''), 'subagents'),
    };
  },
};
