import { expect, test } from '@jest/globals';
import { recogniseAgent } from '../../src/claim/recognise-agent.js';

test.each([
  [{ login: 'Copilot' }, 'copilot'],
  [{ login: 'devin-ai-integration[bot]', body: 'Generated with [Claude Code]' }, 'devin'],
  [{ branch: 'codex/fix-discount' }, 'codex'],
  [{ commits: 'Fix\n\nCo-Authored-By: Claude <noreply@anthropic.com>' }, 'claude-code'],
  [{ commits: 'Fix\n\nMade-with: Cursor' }, 'cursor'],
  [{ commits: 'Fix\n\nCo-authored-by: Copilot <1+Copilot@users.noreply.github.com>' }, 'copilot'],
  [{ commits: 'Fix\n\nCo-authored-by: aider (gpt-5) <aider@aider.chat>' }, 'aider'],
  [{ body: 'PR created automatically by Jules for task 1' }, 'jules'],
  [{ login: 'claude', branch: 'devin/typo', body: 'Move the cursor. Copilot suggested it.' }, null],
])('%j is %s', (traces, agent) => {
  expect(recogniseAgent({ login: null, branch: null, commits: '', body: null, ...traces })).toBe(
    agent,
  );
});
