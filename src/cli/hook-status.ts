import { existsSync } from 'node:fs';
import type { Agent } from '../hooks/agents/agent.js';
import { readSettings, type SettingsFile, settingsFiles } from '../hooks/installed.js';
import { errorMessage } from '../lib/errors.js';
import { findOffSwitch } from '../config/hook-settings.js';
import { oneLine } from '../lib/text.js';
import { describeHost } from '../lib/describe-host.js';
import { findRootIfAny } from '../git/repository.js';
import { isOnPath } from './hook-program.js';
import { print } from './terminal.js';

function findMissingProgram(command: string): string | undefined {
  if (command.startsWith('countercheck '))
    return isOnPath('countercheck') ? undefined : 'countercheck';
  const paths = [...command.matchAll(/(?<=^| )(?:'(\/[^']*)'|(\/\S+))/g)].map(
    ([, quoted, bare]) => quoted ?? bare ?? '',
  );
  return paths.find((file) => !existsSync(file));
}

function describeFile(
  agent: Agent,
  scope: string,
  { file, hooks, settings }: SettingsFile,
): string[] {
  const offSwitch = findOffSwitch(settings);
  const disabled = offSwitch ? [`DISABLED by "${offSwitch}" in ${file}`] : [];
  const stop = hooks.find(
    ({ name, event }) => name === agent.stopHook && event in agent.settings.events,
  );
  if (!stop) return disabled;
  const missing = findMissingProgram(stop.command);
  const absent = Object.keys(agent.settings.events).filter(
    (event) => !hooks.some((hook) => hook.event === event),
  );
  return [
    `installed (${scope}) in ${file}, with ${agent.settings.secondsFor(stop.fields, settings)} s for the checks`,
    ...(missing
      ? [`BROKEN: ${missing} is not found, so the agent stops unchecked. Install again.`]
      : []),
    ...absent.map((event) => `INCOMPLETE: there is no ${event} hook. Install again.`),
    ...disabled,
  ];
}

export function showHookStatus(agents: readonly Agent[], repo: string): void {
  const [host, root] = [describeHost(process.env), findRootIfAny(repo)];
  for (const agent of agents) {
    const lines = settingsFiles(agent, root, host).flatMap(([scope, file]) => {
      try {
        return describeFile(agent, scope, readSettings(file));
      } catch (error) {
        return [errorMessage(error)];
      }
    });
    const text = lines.map(oneLine).join(`\n${' '.repeat(13)}`) || 'not installed';
    print(`${agent.name.padEnd(13)}${text}\n`);
  }
}
