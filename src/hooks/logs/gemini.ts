import path from 'node:path';
import {
  amount,
  type Fields,
  fields,
  hasPart,
  type LogFormat,
  type Request,
  type Tally,
  text,
  textOf,
  timeOf,
  withCachedInput,
} from './format.js';

function requestOf(model: string, time: number, tokens: Fields): Request {
  // In a summary, `input` leaves out cached tokens, whereas `prompt` includes them.
  const input = amount(tokens.prompt ?? tokens.input) + amount(tokens.tool);
  const output = amount(tokens.candidates ?? tokens.output) + amount(tokens.thoughts);
  return { model, time, ...withCachedInput(input, amount(tokens.cached), output) };
}

function readUserMessage(tally: Tally, message: Fields): void {
  if (hasPart(message.content, (part) => 'functionResponse' in part)) {
    tally.timeline.worked(timeOf(message));
  } else {
    tally.timeline.prompted(timeOf(message));
    tally.claim = undefined;
  }
}

function readMessage(tally: Tally, message: Fields, isSubagent: boolean): void {
  if (message.type === 'user' && !isSubagent) readUserMessage(tally, message);
  if (message.type !== 'gemini') return;
  const model = text(message.model);
  const request = requestOf(model ?? '', timeOf(message), fields(message.tokens));
  tally.requests.add(text(message.id), request);
  if (isSubagent) return;
  if (hasPart(message.toolCalls, () => true)) tally.timeline.calledTool();
  else tally.timeline.worked(timeOf(message));
  tally.model = model ?? tally.model;
  tally.claim = textOf(message.content) ?? tally.claim;
}

function readSummary(tally: Tally, response: unknown, models: Fields): void {
  const requests = Object.entries(models).map(([model, use]) =>
    requestOf(model, 0, fields(fields(use).tokens)),
  );
  for (const request of requests) tally.requests.add(undefined, request);
  tally.model = requests.sort((a, b) => b.output - a.output)[0]?.model ?? tally.model;
  tally.claim = text(response) ?? tally.claim;
}

/** Session files, old and new, and the output of `gemini --output-format json`. */
export const geminiLog: LogFormat = {
  agent: 'gemini',
  open(tally) {
    let session: string | undefined;
    return {
      read(record, isSubagent) {
        const { messages, stats, response, sessionId, type } = record;
        if (type === undefined) session ??= /^[\w-]+$/.exec(text(sessionId) ?? '')?.[0];
        for (const message of Array.isArray(messages) ? messages : [record]) {
          readMessage(tally, fields(message), isSubagent);
        }
        const isSummary = type === undefined && 'models' in fields(stats);
        if (isSummary) readSummary(tally, response, fields(fields(stats).models));
        const isSession = Array.isArray(messages) && (!!session || !tally.requests.isEmpty);
        return isSummary || isSession || type === 'gemini';
      },
      sessionId: () => session,
      subagentFolder: (file) => session && path.join(path.dirname(file), session),
    };
  },
};
