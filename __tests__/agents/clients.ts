// How each real client is pointed at the scripted model, and started with no terminal.
import path from 'node:path';

/** Each run has a network namespace of its own, so one port serves them all. */
export const MODEL_PORT = 8399;
const MODEL_URL = `http://127.0.0.1:${MODEL_PORT}`;
const DUMMY_KEY = 'dummy-key';

const installed = (file: string) =>
  path.join(process.env.COUNTERCHECK_TEST_CLIENTS ?? '', 'node_modules', file);

export interface Client {
  /** As `hook install --agent` names it. */
  name: string;
  program: string[];
  env: Record<string, string>;
  /** The files of an otherwise empty home, in which `project` is trusted. */
  home(project: string): Record<string, string>;
  args(prompt: string, resumes: boolean): string[];
}

export const claude: Client = {
  name: 'claude-code',
  program: [process.execPath, installed('@anthropic-ai/claude-code/cli-wrapper.cjs')],
  env: {
    ANTHROPIC_BASE_URL: MODEL_URL,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  },
  home: () => ({}),
  args: (prompt, resumes) => [
    ...['-p', prompt, '--model', 'claude-sonnet-4-5', '--allowedTools', 'Bash'],
    ...(resumes ? ['--continue'] : []),
  ],
};

export const codex: Client = {
  name: 'codex',
  program: [installed('.bin/codex')],
  env: { SCRIPTED_KEY: DUMMY_KEY },
  home: (project) => ({
    '.codex/config.toml': `model = "gpt-5.4"
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_URL}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
  }),
  args: (prompt, resumes) => [
    ...['exec', '--dangerously-bypass-hook-trust'],
    ...(resumes ? ['resume', '--last'] : []),
    prompt,
  ],
};

export const gemini: Client = {
  name: 'gemini',
  program: [installed('.bin/gemini')],
  env: {
    GOOGLE_GEMINI_BASE_URL: MODEL_URL,
    GEMINI_API_KEY: DUMMY_KEY,
    GEMINI_CLI_NO_RELAUNCH: 'true',
  },
  home: (project) => ({
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
    }),
    '.gemini/trustedFolders.json': JSON.stringify({ [project]: 'TRUST_FOLDER' }),
  }),
  args: (prompt, resumes) => [
    ...['-p', prompt, '--model', 'gemini-2.5-pro', '--yolo'],
    ...(resumes ? ['--resume', 'latest'] : []),
  ],
};

export const copilot: Client = {
  name: 'copilot',
  program: [installed('.bin/copilot')],
  env: {
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
    COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    COPILOT_MODEL: 'gpt-4.1',
  },
  home: (project) => ({ '.copilot/config.json': JSON.stringify({ trustedFolders: [project] }) }),
  args: (prompt, resumes) => [
    ...['-p', prompt, '--allow-all-tools', '--allow-all-paths'],
    ...(resumes ? ['--continue'] : []),
  ],
};

export const CLIENTS = [claude, codex, gemini, copilot];
