import { type Agent, blockDecision, numberOr } from './agent.js';
import { claudeCode } from './claude-code.js';

export const cortex: Agent = {
  ...claudeCode,
  name: 'cortex',
  title: 'Cortex Code',
  // Descriptions of Cortex Code's JSON replies disagree, but all say that exit code 2 blocks.
  reply: (answer, occasion) =>
    answer.pushBack === undefined
      ? claudeCode.reply(answer, occasion)
      : { stdout: [blockDecision(answer)], stderr: answer.pushBack, exitCode: 2 },
  settings: {
    ...claudeCode.settings,
    projectFile: '.cortex/settings.json',
    localFiles: [],
    userFile: '.snowflake/cortex/hooks.json',
    folderVariable: undefined,
    events: {
      SessionStart: 'session-start',
      UserPromptSubmit: 'prompt --agent cortex',
      Stop: 'claude-stop --agent cortex',
    },
    secondsFor: ({ timeout }) => numberOr(timeout, 60),
    takesNoFallback: true,
    nextStep:
      'Start a new session. These hooks are experimental: Cortex Code may not let them block.',
    ifIdle: 'Start a new session: Cortex Code reads its hooks only when it starts.',
  },
};
