import * as z from 'zod';
import { type Agent, blockDecision, numberOr, optional, required } from './agent.js';

const payloadSchema = z.object({
  session_id: required,
  cwd: required,
  last_assistant_message: optional,
  model: optional,
  transcript_path: optional,
  prompt_id: optional,
  prompt: optional,
  source: optional,
  background_tasks: z.array(z.object({ type: optional }).catch({})).catch([]),
});

export const claudeCode: Agent = {
  name: 'claude-code',
  title: 'Claude Code',
  stopHook: 'claude-stop',
  readEvent(payload) {
    const event = payloadSchema.parse(payload);
    return {
      session: event.session_id,
      cwd: event.cwd,
      claim: event.last_assistant_message,
      model: event.model,
      transcript: event.transcript_path,
      prompt: event.prompt_id,
      promptText: event.prompt,
      isResumed: ['resume', 'compact'].includes(event.source ?? ''),
      hasBackgroundTasks: event.background_tasks.length > 0,
      hasBackgroundAgents: event.background_tasks.some(({ type }) =>
        /agent|team|workflow/.test(type ?? ''),
      ),
    };
  },
  reply(answer) {
    const { notice: systemMessage, briefing: additionalContext } = answer;
    const hookSpecificOutput = additionalContext && {
      hookEventName: 'SessionStart',
      additionalContext,
    };
    return { stdout: [{ ...blockDecision(answer), systemMessage, hookSpecificOutput }] };
  },
  settings: {
    projectFile: '.claude/settings.json',
    localFiles: ['.claude/settings.local.json'],
    userFile: '.claude/settings.json',
    folderVariable: 'CLAUDE_CONFIG_DIR',
    events: { SessionStart: 'session-start', UserPromptSubmit: 'prompt', Stop: 'claude-stop' },
    entry: (command, timeout) => ({ hooks: [{ type: 'command', command, timeout }] }),
    secondsFor: ({ timeout }) => numberOr(timeout, 600),
    nextStep: "Start a new session, in the repository's top folder.",
    ifIdle:
      "Start a new session in the repository's top folder, trust that folder, and leave out --bare. To work from a sub-folder, install with --scope user.",
  },
};
