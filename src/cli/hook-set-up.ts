import { type Command, InvalidArgumentError, Option } from 'commander';
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import type { Agent } from '../hooks/agents/agent.js';
import { withHooks, withoutHooks } from '../hooks/install.js';
import { readSettings, type Scope, SCOPES, type SettingsFile } from '../hooks/installed.js';
import { AGENTS } from '../hooks/agents/table.js';
import { CHECK_FILE_PATH } from '../config/schema.js';
import { CountercheckError } from '../lib/errors.js';
import { unifiedDiff } from '../lib/line-diff.js';
import { printable } from '../lib/text.js';
import { describeHost } from '../lib/describe-host.js';
import { findRoot } from '../git/repository.js';
import { resolveLinks, writeAtomically } from '../lib/files.js';
import { findHookProgram } from './hook-program.js';
import { showHookStatus } from './hook-status.js';
import { print } from './terminal.js';

interface SetUpOptions {
  agent: Agent;
  scope: Scope;
  repo: string;
  dryRun?: boolean;
  yes?: boolean;
}

const NAMES = AGENTS.map(({ name }) => name).join(', ');

function parseAgent(text: string): Agent {
  const wanted = text.toLowerCase().replace(/-(code|cli)$/, '');
  const agent = AGENTS.find(({ name }) => name.replace(/-code$/, '') === wanted);
  if (agent) return agent;
  throw new InvalidArgumentError(`Name one of ${NAMES}.`);
}

function locate({ agent, scope, repo }: SetUpOptions): {
  root: string | null;
  current: SettingsFile;
} {
  const { settings, title } = agent;
  if (scope === 'user')
    return { root: null, current: readSettings(settings.userFile(describeHost(process.env))) };
  if (settings.projectFile === null) {
    throw new CountercheckError(
      'no_project_settings',
      `${title} has no settings in a project. Add \`--scope user\`.`,
    );
  }
  const root = findRoot(repo);
  return { root, current: readSettings(path.join(root, settings.projectFile)) };
}

async function confirm({ yes }: SetUpOptions): Promise<boolean> {
  if (yes) return true;
  if (!process.stdin.isTTY) {
    throw new CountercheckError(
      'not_confirmed',
      'There is no terminal to ask on, so nothing was written. Add --yes to make this change.',
    );
  }
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question('Make this change? [y/N] ').catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}

/**
 * Shows the edit and asks before writing it. A symlink is followed, and the file's mode is kept.
 */
async function offer(
  { file, text }: SettingsFile,
  edited: string,
  options: SetUpOptions,
): Promise<boolean> {
  print(printable(`${file}\n${unifiedDiff(text, edited)}\n\n`));
  if (options.dryRun || !(await confirm(options))) {
    print('Nothing was written.\n');
    return false;
  }
  const target = resolveLinks(file);
  const existing = existsSync(target)
    ? { mode: statSync(target).mode & 0o777, start: readFileSync(target, 'utf8')[0] }
    : null;
  mkdirSync(path.dirname(target), { recursive: true });
  writeAtomically(target, (existing?.start === '\ufeff' ? existing.start : '') + edited, {
    mode: existing?.mode ?? 0o666,
  });
  return true;
}

async function install(options: SetUpOptions): Promise<void> {
  const { agent, scope } = options;
  const { root, current } = locate(options);
  const program = findHookProgram(root);
  const edited = withHooks(current, agent, program.words, scope);
  if (edited === current.text) {
    print(printable(`The hooks are in ${current.file} already.\n`));
    return;
  }
  if (!(await offer(current, edited, options))) return;
  const lines = [
    `Installed. ${agent.settings.nextStep}`,
    root !== null &&
      !program.isPortable &&
      'The command names a path on this machine. Before you commit it, put `countercheck` on PATH and install again.',
    root !== null &&
      !existsSync(path.join(root, CHECK_FILE_PATH)) &&
      'There is no check file yet: run `countercheck init`.',
  ];
  print(`${lines.filter(Boolean).join('\n')}\n`);
}

async function uninstall(options: SetUpOptions): Promise<void> {
  const { current } = locate(options);
  if (current.hooks.length === 0)
    print(printable(`There are no Countercheck hooks in ${current.file}.\n`));
  else if (await offer(current, withoutHooks(current), options)) print('Removed.\n');
}

export function addHookSetUp(parent: Command): void {
  const addEditor = (name: string, description: string): Command =>
    parent
      .command(name)
      .description(description)
      .requiredOption('--agent <name>', NAMES, parseAgent)
      .addOption(
        new Option('--scope <scope>', "this project's settings, or your own")
          .choices(SCOPES)
          .default('project'),
      )
      .option('--repo <dir>', 'a folder in the repository', '.')
      .option('--dry-run', 'show the change, and write nothing')
      .option('-y, --yes', 'do not ask first');
  addEditor('install', "add the hooks to an agent's settings").action(install);
  addEditor('uninstall', 'take them out again').action(uninstall);
  parent
    .command('status')
    .description('show where the hooks are installed, and when each last ran')
    .option('--agent <name>', NAMES, parseAgent)
    .option('--repo <dir>', 'a folder in the repository', '.')
    .action(({ agent, repo }: { agent?: Agent; repo: string }) => {
      showHookStatus(agent ? [agent] : AGENTS, repo);
    });
}
