import * as z from 'zod';
import { type Agent, count, numberOr, optional, required } from './agent.js';

const payloadSchema = z.object({
  conversation_id: required,
  workspace_roots: z.tuple([required], z.string()),
  generation_id: optional,
  text: optional,
  prompt: optional,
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
      promptText: event.prompt,
      response: event.generation_id ?? '',
      model: event.model,
      attempt: event.loop_count,
      isAborted: (event.status ?? 'completed') !== 'completed',
    };
  },
  reply: ({ pushBack, notice, briefing }, occasion) => ({
    stdout: [
      occasion === 'prompt'
        ? { continue: true }
        : { followup_message: pushBack, additional_context: briefing },
    ],
    stderr: notice,
  }),
  settings: {
    projectFile: '.cursor/hooks.json',
    userFile: '.cursor/hooks.json',
    events: {
      sessionStart: 'session-start',
      beforeSubmitPrompt: 'prompt',
      afterAgentResponse: 'cursor-response',
      stop: 'cursor-stop',
    },
    entry: (command, timeout) => ({ command, timeout }),
    minimums: [[['version'], 1]],
    secondsFor: ({ timeout }) => numberOr(timeout, 60),
    nextStep: 'Start a new chat.',
    ifIdle: 'Start a new chat in a trusted workspace. Cursor calls no stop hook with -p.',
  },
};
