/** Where an agent may have left its mark on a change. */
interface Traces {
  readonly login: string | null;
  readonly branch: string | null;
  /** The commits' authors and messages. */
  readonly commits: string;
  readonly body: string | null;
}

const MARKS: Readonly<Record<string, Partial<Record<keyof Traces, RegExp>>>> = {
  copilot: {
    login: /^copilot(-swe-agent\[bot\])?$/i,
    branch: /^copilot\//,
    commits: /copilot-swe-agent\[bot\]|^Agent-Logs-Url:|^Co-authored-by: Copilot </im,
    body: /<!-- START COPILOT (CODING AGENT|ORIGINAL PROMPT)/,
  },
  'claude-code': {
    login: /^claude\[bot\]$/i,
    branch: /^claude\//,
    commits: /<noreply@anthropic\.com>|^Claude-Session:/im,
    body: /Generated (with|by) \[?Claude Code|claude\.ai\/code\/session_/,
  },
  codex: {
    login: /^chatgpt-codex-connector\[bot\]$/i,
    branch: /^codex\//,
    commits: /chatgpt-codex-connector\[bot\]|<(codex|noreply)@openai\.com>/i,
    body: /chatgpt\.com\/codex\/(cloud\/)?tasks\/task_/,
  },
  cursor: {
    login: /^cursor\[bot\]$/i,
    branch: /^cursor\//,
    commits: /<cursoragent@cursor\.com>|^Made-with: Cursor/im,
    body: /<!-- CURSOR_AGENT_PR_BODY_BEGIN|cursor\.com\/agents\/bc-/,
  },
  devin: {
    login: /^devin-ai-integration\[bot\]$/i,
    branch: /^devin\/\d+-/,
    commits: /devin-ai-integration\[bot\]/i,
    body: /Link to Devin run:|app\.devin\.ai\/sessions\//,
  },
  jules: {
    login: /^google-labs-jules\[bot\]$/i,
    commits: /google-labs-jules\[bot\]/i,
    body: /PR created automatically by Jules/,
  },
  gemini: { commits: /^Co-authored-by: gemini[- ](cli|code-assist)/im },
  aider: { commits: /<(aider|noreply)@aider\.chat>|\(aider\) </i },
  amp: { commits: /<amp@ampcode\.com>|^Amp-Thread-ID:/im },
  opencode: { commits: /<noreply@opencode\.ai>/i },
};

/**
 * The most reliable place comes first: a body can quote another agent's marks, and a branch can
 * hold another agent's commits.
 */
const MOST_RELIABLE_FIRST = ['login', 'branch', 'commits', 'body'] as const;

/** The agent whose marks a change bears. Marks can be forged or left off, so this is only a label. */
export function recogniseAgent(traces: Traces): string | null {
  for (const place of MOST_RELIABLE_FIRST) {
    const found = Object.entries(MARKS).find(([, marks]) =>
      marks[place]?.test(traces[place] ?? ''),
    );
    if (found) return found[0];
  }
  return null;
}
