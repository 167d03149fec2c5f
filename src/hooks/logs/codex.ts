import { isTooDeep } from '../../lib/json.js';
import {
  amount,
  type Fields,
  fields,
  type LogFormat,
  type Tally,
  text,
  textOf,
  timeOf,
  withCachedInput,
} from './format.js';

const TYPES = /^(session_meta|turn_context|event_msg|response_item|(thread|turn|item)\.\w+)$/;

function lastMessage({ type, payload, item }: Fields): string | undefined {
  const inner = fields(payload ?? item);
  if (inner.type === 'agent_message') return text(inner.message ?? inner.text);
  if (type === 'response_item' && inner.role === 'assistant') return textOf(inner.content);
  return text(inner.last_agent_message);
}

function noteTime({ timeline }: Tally, record: Fields, { type, role }: Fields): void {
  if (role === 'user') timeline.prompted(timeOf(record));
  else if (text(type)?.endsWith('_call')) timeline.calledTool();
  else if (role === 'assistant' || text(type)?.endsWith('_output')) timeline.worked(timeOf(record));
}

/** Session files, and the output of `codex exec --json`. */
export const codexLog: LogFormat = {
  agent: 'codex',
  open(tally) {
    let before: Fields = {};

    function add(record: Fields, id: string | undefined, count: (key: string) => number): void {
      const tokens = withCachedInput(
        count('input_tokens'),
        count('cached_input_tokens'),
        count('output_tokens'),
        count('cache_write_input_tokens'),
      );
      tally.requests.add(id, { model: tally.model ?? '', time: timeOf(record), ...tokens });
    }

    function readCount(record: Fields, { total_token_usage, last_token_usage }: Fields): void {
      const total = fields(total_token_usage);
      if (isTooDeep(total)) return;
      // The running total identifies a request, since events repeat and a forked session replays them.
      const id = total_token_usage ? JSON.stringify(total) : undefined;
      if (id === JSON.stringify(before)) return;
      add(record, id, (key) =>
        last_token_usage
          ? amount(fields(last_token_usage)[key])
          : amount(amount(total[key]) - amount(before[key])),
      );
      before = total;
    }

    return {
      read(record) {
        if (!TYPES.test(text(record.type) ?? '')) return false;
        const payload = fields(record.payload);
        if (record.type === 'turn_context') tally.model = text(payload.model) ?? tally.model;
        if (record.type === 'response_item') noteTime(tally, record, payload);
        if (payload.type === 'token_count' && payload.info) readCount(record, fields(payload.info));
        if (record.type === 'turn.completed')
          add(record, undefined, (key) => amount(fields(record.usage)[key]));
        tally.claim = lastMessage(record) ?? tally.claim;
        return true;
      },
    };
  },
};
