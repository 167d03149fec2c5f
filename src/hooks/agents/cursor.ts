import path from 'node:path';
import * as z from 'zod';
import { type Agent, count, numberOr, optional, required } from './agent.js';

const payloadSchema = z.object({
  conversation_id: required,
  workspace_roots: z.tuple([required], z.string()),
  text: optional,
  model: optional,
  status: optional,
  loop_count: count,
});

export const cursor: Agent = {
  name: 'cursor',
  title: 'Cursor',
  stopHook: 'cursor-stop',
  recognises: (payload) => 'cursor_version' in payload || 'conversation_id' in payload,
  readEvent(payload) {
    const event = payloadSchema.parse(payload);
    return {
      session: event.conversation_id,
      cwd: event.workspace_roots[0],
      otherPlaces: event.workspace_roots,
      claim: event.text,
      model: event.model,
      attempt: event.loop_count,
      isAborted: (event.status ?? 'completed') !== 'completed',
    };
  },
  reply: ({ pushBack, notice }) => ({ stdout: [{ followup_message: pushBack }], stderr: notice }),
  settings: {
    projectFile: '.cursor/hooks.json',
    userFile: ({ home }) => path.join(home, '.cursor/hooks.json'),
    events: {
      sessionStart: 'session-start',
      afterAgentResponse: 'cursor-response',
      stop: 'cursor-stop',
    },
    entry: (command, timeout) => ({ command, timeout }),
    minimums: [[['version'], 1]],
    secondsFor: ({ timeout }) => numberOr(timeout, 60),
    nextStep: 'Start a new chat.',
  },
};
