import * as z from 'zod';
import { valueAt } from '../../config/hook-settings.js';
import { type Agent, blockDecision, count, numberOr, optional, required } from './agent.js';

const LONGEST_TIMEOUT = 300;
/** Hermes drops a hook's answer after this time, even if the hook's own timeout is longer. */
const CALLBACK_TIMEOUT = ['plugins', 'hook_callback_timeout'];

const payloadSchema = z.object({
  session_id: required,
  cwd: required,
  extra: z
    .object({
      final_response: optional,
      model: optional,
      attempt: count,
      changed_paths: z.array(z.string()).catch([]),
    })
    .optional(),
});

export const hermes: Agent = {
  name: 'hermes',
  title: 'Hermes',
  stopHook: 'hermes-pre-verify',
  recognises: (payload) => 'extra' in payload,
  readEvent(payload) {
    const { session_id, cwd, extra } = payloadSchema.parse(payload);
    return {
      session: session_id,
      cwd,
      otherPlaces: extra?.changed_paths,
      claim: extra?.final_response,
      model: extra?.model,
      attempt: extra?.attempt,
    };
  },
  reply: (answer) => ({ stdout: [blockDecision(answer)], stderr: answer.notice }),
  settings: {
    projectFile: null,
    userFile: '.hermes/config.yaml',
    folderVariable: 'HERMES_HOME',
    events: { on_session_start: 'session-start', pre_verify: 'hermes-pre-verify' },
    entry: (command, seconds) => ({ command, timeout: Math.min(seconds, LONGEST_TIMEOUT) }),
    minimums: [[CALLBACK_TIMEOUT, LONGEST_TIMEOUT + 10]],
    secondsFor: ({ timeout }, settings) =>
      Math.min(
        numberOr(timeout, 60),
        numberOr(valueAt(settings, CALLBACK_TIMEOUT), 30),
        LONGEST_TIMEOUT,
      ),
    nextStep: 'Hermes asks once for your consent; with no terminal, pass it --accept-hooks.',
    ifIdle:
      'Give your consent, or pass --accept-hooks. Hermes calls the hook only after its own write_file or patch tool.',
    takesNoFallback: true,
  },
};
