import path from 'node:path';
import { type Agent, blockDecision, numberOr } from './agent.js';
import { claudeCode } from './claude-code.js';

export const copilot: Agent = {
  name: 'copilot',
  title: 'Copilot',
  stopHook: 'copilot-stop',
  recognises: (payload) => ['sessionId', 'stopReason', 'stop_reason'].some((key) => key in payload),
  // Copilot sends snake_case keys when it runs one of Claude Code's hooks.
  readEvent: (payload) =>
    claudeCode.readEvent({
      session_id: payload.sessionId,
      transcript_path: payload.transcriptPath,
      ...payload,
    }),
  reply(answer) {
    // Only a progress line reaches the user. None is printed with a block, in case it spoils the reply.
    const warns =
      answer.notice !== undefined && answer.pushBack === undefined && !answer.isVerified;
    const progress = warns ? [{ type: 'progress', message: answer.notice }] : [];
    return { stdout: [...progress, blockDecision(answer)], stderr: answer.notice };
  },
  settings: {
    projectFile: '.github/hooks/countercheck.json',
    userFile: ({ env, home }) =>
      path.join(env.COPILOT_HOME || path.join(home, '.copilot'), 'hooks/countercheck.json'),
    events: { sessionStart: 'session-start', agentStop: 'copilot-stop' },
    entry: (bash, timeoutSec) => ({ type: 'command', bash, timeoutSec }),
    minimums: [[['version'], 1]],
    secondsFor: ({ timeoutSec, timeout }) => numberOr(timeoutSec ?? timeout, 30),
    nextStep:
      'Start a new session. The cloud agent reads hooks from the default branch, and needs Countercheck installed on its machine.',
  },
};
