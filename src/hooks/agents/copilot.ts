import { type Agent, blockDecision, numberOr } from './agent.js';
import { claudeCode } from './claude-code.js';

export const copilot: Agent = {
  name: 'copilot',
  title: 'Copilot',
  stopHook: 'copilot-stop',
  recognises: (payload) =>
    ['sessionId', 'stopReason', 'stop_reason'].some((key) => key in payload) ||
    ('timestamp' in payload && !('transcript_path' in payload)),
  // Copilot sends snake_case keys and an ISO time when it runs one of Claude Code's hooks.
  readEvent: (payload) => ({
    ...claudeCode.readEvent({
      session_id: payload.sessionId,
      transcript_path: payload.transcriptPath,
      ...payload,
    }),
    time: new Date(payload.timestamp as string | number).getTime() || undefined,
    isSubagent: Boolean(payload.parentAgentId ?? payload.parent_agent_id),
  }),
  reply(answer) {
    // Only a progress line reaches the user. None is printed with a block, in case it spoils the reply.
    const warns =
      answer.notice !== undefined && answer.pushBack === undefined && !answer.isVerified;
    const progress = warns ? [{ type: 'progress', message: answer.notice }] : [];
    const decision = { ...blockDecision(answer), additionalContext: answer.briefing };
    return { stdout: [...progress, decision], stderr: answer.notice };
  },
  settings: {
    projectFile: '.github/hooks/countercheck.json',
    userFile: '.copilot/hooks/countercheck.json',
    folderVariable: 'COPILOT_HOME',
    events: {
      sessionStart: 'session-start',
      userPromptSubmitted: 'prompt',
      agentStop: 'copilot-stop',
    },
    entry: (bash, timeoutSec) => ({ type: 'command', bash, timeoutSec }),
    minimums: [[['version'], 1]],
    secondsFor: ({ timeoutSec, timeout }) => numberOr(timeoutSec ?? timeout, 30),
    nextStep:
      'Start a new session. The cloud agent reads hooks from the default branch, and needs Countercheck installed on its machine.',
    ifIdle: 'Start a new session, and trust the folder. With -p, trust it beforehand.',
  },
};
