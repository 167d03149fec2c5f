import { existsSync, statSync } from 'node:fs';
import type { Agent } from '../hooks/agents/agent.js';
import { occasionOf } from '../hooks/agents/table.js';
import {
  findLoopRisk,
  readSettings,
  type SettingsFile,
  settingsFiles,
} from '../hooks/installed.js';
import { lastCall } from '../hooks/session/tree-records.js';
import { errorMessage } from '../lib/errors.js';
import { findOffSwitch } from '../config/hook-settings.js';
import type { Host } from '../lib/host.js';
import { oneLine, plural } from '../lib/text.js';
import { describeHost } from '../lib/describe-host.js';
import { findRootIfAny } from '../git/repository.js';
import { isOnPath } from './hook-program.js';
import { print } from './terminal.js';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

function findMissingProgram(command: string): string | undefined {
  if (command.startsWith('countercheck '))
    return isOnPath('countercheck') ? undefined : 'countercheck';
  const paths = [...command.matchAll(/(?<=^| )(?:'(\/[^']*)'|(\/\S+))/g)].map(
    ([, quoted, bare]) => quoted ?? bare ?? '',
  );
  return paths.find((file) => !existsSync(file));
}

interface Finding {
  readonly lines: readonly string[];
  /** When the file last changed, if it holds the stop hook. */
  readonly installedAt?: number;
}

function examine(agent: Agent, scope: string, found: SettingsFile): Finding {
  const { file, hooks, settings } = found;
  const { events } = agent.settings;
  const offSwitch = findOffSwitch(settings);
  const disabled = offSwitch ? [`DISABLED by "${offSwitch}" in ${file}`] : [];
  const stop = hooks.find(({ name, event }) => name === agent.stopHook && event in events);
  if (!stop) return { lines: disabled };
  const missing = findMissingProgram(stop.command);
  const risk = findLoopRisk(agent, found);
  const absent = Object.keys(events).filter((event) => !hooks.some((hook) => hook.event === event));
  const lines = [
    `installed (${scope}) in ${file}, with ${agent.settings.secondsFor(stop.fields, settings)} s for the checks`,
    missing && `BROKEN: ${missing} is not found, so the agent stops unchecked. Install again.`,
    ...absent.map((event) => `INCOMPLETE: there is no ${event} hook. Install again.`),
    risk && `UNSAFE: ${risk}`,
    ...disabled,
  ];
  return {
    lines: lines.filter((line) => typeof line === 'string'),
    installedAt: statSync(file).mtimeMs,
  };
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
function describeCalls(
  agent: Agent,
  tree: { root: string; host: Host },
  installedAt: number | undefined,
): string[] {
  const ages = Object.entries(agent.settings.events).map(
    ([event, args]) => `${event} ${describeAge(lastCall(tree, agent.name, occasionOf(args)))}`,
  );
  const history = `last ran here: ${ages.join(', ')}`;
  const stoppedAt = lastCall(tree, agent.name, 'stop');
  if (installedAt === undefined) {
    return stoppedAt === undefined
      ? []
      : [
          "not installed in its own settings, but a plugin or another agent's may call the hooks",
          history,
        ];
  }
  if (stoppedAt !== undefined && stoppedAt >= installedAt) return [history];
  const since = stoppedAt === undefined ? 'in this working tree' : 'since its settings changed';
  return [history, `NOT RUN: the stop hook has not been called ${since}. ${agent.settings.ifIdle}`];
}

export function showHookStatus(agents: readonly Agent[], repo: string): void {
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
