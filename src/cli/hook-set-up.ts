import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { findOffSwitch } from '../config/hook-settings.js';
import { CHECK_FILE_PATH } from '../config/schema.js';
import { findRoot, findRootIfAny } from '../git/repository.js';
import type { Agent } from '../hooks/agents/agent.js';
import { AGENTS, occasionOf } from '../hooks/agents/table.js';
import { loadShared, type WorkingTree } from '../hooks/session/state.js';
import {
  readSettings,
  type Scope,
  SCOPES,
  type SettingsFile,
  settingsFiles,
  userFileOf,
  withHooks,
  withoutHooks,
} from '../hooks/settings.js';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { resolveLinks, writeAtomically } from '../lib/files.js';
import { describeHost } from '../lib/host.js';
import { unifiedDiff } from '../lib/line-diff.js';
import { isWithin } from '../lib/paths.js';
import { shellWord } from '../lib/shell.js';
import { oneLine, plural, printable } from '../lib/text.js';
import { repoOption } from './options.js';
import { print } from './terminal.js';

const IN_PROJECT = 'node_modules/.bin/countercheck';

/** `words` start Countercheck in a shell. They never use `npx`, which would download any such package. */
interface HookProgram {
  readonly words: string;
  readonly isPortable: boolean;
}

/** Whether Countercheck is on PATH, leaving out the folders that npm and npx add for one command. */
function isOnPath(): boolean {
  return (process.env.PATH ?? '')
    .split(':')
    .filter((folder) => folder.startsWith('/') && !folder.includes('/node_modules/'))
    .some((folder) => existsSync(path.join(folder, 'countercheck')));
}

/** The shell words that start this very copy of Countercheck. */
export function thisProgram(): string {
  return [process.execPath, realpathSync(process.argv[1] ?? '')].map(shellWord).join(' ');
}

/** How a hook is to start Countercheck. `root` is null for the user's own settings. */
function findHookProgram(root: string | null): HookProgram {
  if (isOnPath()) return { words: 'countercheck', isPortable: true };
  const script = realpathSync(process.argv[1] ?? '');
  if (root !== null && existsSync(path.join(root, IN_PROJECT)) && isWithin(script, root)) {
    // The agent may be in a folder below the root.
    return { words: `"$(git rev-parse --show-toplevel)/${IN_PROJECT}"`, isPortable: true };
  }
  if (script.includes('/_npx/')) {
    throw new CountercheckError(
      'not_installed',
      "Countercheck is running from npx's cache, which may be gone when the hook runs. Install it with `npm install --global` or in the project, then run again.",
    );
  }
  return { words: thisProgram(), isPortable: false };
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

function findMissingProgram(command: string): string | undefined {
  if (command.startsWith('countercheck ')) return isOnPath() ? undefined : 'countercheck';
  return (command.match(/(?<=(?:^| )')\/[^']*(?=')|(?<=^| )\/\S+/g) ?? []).find(
    (file) => !existsSync(file),
  );
}

interface Finding {
  readonly lines: readonly string[];
  /** When the file last changed, if it holds the stop hook. */
  readonly installedAt?: number;
}

function examine(agent: Agent, scope: string, { file, hooks, settings }: SettingsFile): Finding {
  const { events } = agent.settings;
  const offSwitch = findOffSwitch(settings);
  const disabled = offSwitch ? [`DISABLED by "${offSwitch}" in ${file}`] : [];
  const stop = hooks.find(({ name, event }) => name === agent.stopHook && event in events);
  if (!stop) return { lines: disabled };
  const missing = findMissingProgram(stop.command);
  const absent = Object.keys(events).filter((event) => !hooks.some((hook) => hook.event === event));
  const lines = [
    `installed (${scope}) in ${file}, with ${agent.settings.secondsFor(stop.fields, settings)} s for the checks`,
    missing && `BROKEN: ${missing} is not found, so the agent stops unchecked. Install again.`,
    ...absent.map((event) => `INCOMPLETE: there is no ${event} hook. Install again.`),
    ...disabled,
  ];
  const installedAt = statSync(file).mtimeMs;
  return { lines: lines.filter((line) => typeof line === 'string'), installedAt };
}

function describeAge(time: number | undefined): string {
  if (time === undefined) return 'never';
  const age = Date.now() - time;
  const largest = UNITS.find(([, milliseconds]) => age >= milliseconds);
  if (!largest) return 'just now';
  const [unit, length] = largest;
  return `${plural(Math.floor(age / length), unit)} ago`;
}

/** Settings show only that a hook may be called. Trust and the starting folder decide whether it is. */
function describeCalls(agent: Agent, tree: WorkingTree, installedAt?: number): string[] {
  const lastCall = (hook: string): number | undefined =>
    loadShared(tree, `${agent.name} ${occasionOf(hook)}`);
  const ages = Object.entries(agent.settings.events).map(
    ([event, hook]) => `${event} ${describeAge(lastCall(hook))}`,
  );
  const history = `last ran here: ${ages.join(', ')}`;
  const stoppedAt = lastCall(agent.stopHook);
  if (installedAt === undefined) {
    const cause =
      "not installed in its own settings, but a plugin or another agent's may call the hooks";
    return stoppedAt === undefined ? [] : [cause, history];
  }
  if (stoppedAt !== undefined && stoppedAt >= installedAt) return [history];
  const since = stoppedAt === undefined ? 'in this working tree' : 'since its settings changed';
  return [history, `NOT RUN: the stop hook has not been called ${since}. ${agent.settings.ifIdle}`];
}

function showHookStatus(agents: readonly Agent[], repo: string): void {
  const [host, root] = [describeHost(process.env), findRootIfAny(repo)];
  for (const agent of agents) {
    const findings = settingsFiles(agent, root, host).map(([scope, file]): Finding => {
      try {
        return examine(agent, scope, readSettings(file));
      } catch (error) {
        return { lines: [errorMessage(error)] };
      }
    });
    const installedAt = findings.find((finding) => finding.installedAt)?.installedAt;
    const lines = [
      ...findings.flatMap((finding) => finding.lines),
      ...(root === null ? [] : describeCalls(agent, { root, host }, installedAt)),
    ];
    const text = lines.map(oneLine).join(`\n${' '.repeat(13)}`) || 'not installed';
    print(`${agent.name.padEnd(13)}${text}\n`);
  }
}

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

/** The settings to edit, and the repository's root unless they are the user's own. */
function locate({ agent, scope, repo }: SetUpOptions): [SettingsFile, root: string | null] {
  if (scope === 'user') return [readSettings(userFileOf(agent, describeHost(process.env))), null];
  const { projectFile } = agent.settings;
  if (projectFile === null) {
    const message = `${agent.title} has no settings in a project. Add \`--scope user\`.`;
    throw new CountercheckError('no_project_settings', message);
  }
  const root = findRoot(repo);
  return [readSettings(path.join(root, projectFile)), root];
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

/** Shows the edit and asks before writing it. A symlink is followed, and the file's mode is kept. */
async function offer(
  current: SettingsFile,
  edited: string,
  options: SetUpOptions,
): Promise<boolean> {
  const { file, text } = current;
  print(printable(`${file}\n${unifiedDiff(text, edited)}\n\n`));
  if (options.dryRun || !(await confirm(options))) {
    print('Nothing was written.\n');
    return false;
  }
  const target = resolveLinks(file);
  const existing = statSync(target, { throwIfNoEntry: false });
  const mark = existing && readFileSync(target, 'utf8').startsWith('\ufeff') ? '\ufeff' : '';
  mkdirSync(path.dirname(target), { recursive: true });
  writeAtomically(target, mark + edited, { mode: existing ? existing.mode & 0o777 : 0o666 });
  return true;
}

async function install(options: SetUpOptions): Promise<void> {
  const { agent, scope } = options;
  const [current, root] = locate(options);
  const program = findHookProgram(root);
  const edited = withHooks(current, agent, program.words, scope);
  if (edited === current.text) {
    print(printable(`The hooks are in ${current.file} already.\n`));
    return;
  }
  if (!(await offer(current, edited, options))) return;
  print(`Installed. ${agent.settings.nextStep}\n`);
  if (root === null) return;
  if (!program.isPortable) {
    print(
      'The command names a path on this machine. Before you commit it, put `countercheck` on PATH and install again.\n',
    );
  }
  if (!existsSync(path.join(root, CHECK_FILE_PATH)))
    print('There is no check file yet: run `countercheck init`.\n');
}

async function uninstall(options: SetUpOptions): Promise<void> {
  const [current] = locate(options);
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
      .addOption(repoOption())
      .option('--dry-run', 'show the change, and write nothing')
      .option('-y, --yes', 'do not ask first');
  addEditor('install', "add the hooks to an agent's settings").action(install);
  addEditor('uninstall', 'take them out again').action(uninstall);
  parent
    .command('status')
    .description('show where the hooks are installed, and when each last ran')
    .option('--agent <name>', NAMES, parseAgent)
    .addOption(repoOption())
    .action(({ agent, repo }: { agent?: Agent; repo: string }) => {
      showHookStatus(agent ? [agent] : AGENTS, repo);
    });
}
