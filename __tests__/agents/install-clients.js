// Installs the newest release of each client, apart from the project and from any that the user has.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const PACKAGES = [
  '@anthropic-ai/claude-code',
  '@openai/codex',
  '@google/gemini-cli',
  '@github/copilot',
];

export default function installClients() {
  if (process.platform !== 'linux') {
    throw new Error('The clients run in network namespaces, so these tests need Linux.');
  }
  const caches = process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache');
  const folder = process.env.COUNTERCHECK_TEST_CLIENTS ?? path.join(caches, 'countercheck-agents');
  const npm = (...args) => execFileSync('npm', [...args, '--prefix', folder], { stdio: 'inherit' });
  if (!process.env.COUNTERCHECK_TEST_CLIENTS) {
    mkdirSync(folder, { recursive: true });
    const newest = PACKAGES.map((name) => `${name}@latest`);
    npm('install', '--ignore-scripts', '--no-audit', '--no-fund', ...newest);
  }
  npm('ls');
  process.env.COUNTERCHECK_TEST_CLIENTS = folder;
}
