import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { peekSettings } from './observation.cjs';

const LAUNCHER = /\/turbo\/bin\/turbo$/;
/** These would win over the variable that is set here. */
const OVERRIDING_FLAG = /^--(cache|force|remote-only)(=|$)/;
const FLAG_VALUE = /^(true|false|(local|remote):.*)$/;
/** Turborepo starts each task through one of these, which it looks for on PATH. */
const TASK_STARTERS = ['npm', 'pnpm', 'yarn', 'bun', 'cargo', 'go', 'uv'];

const quoted = (text: string): string => `'${text.replace(/'/g, `'\\''`)}'`;

/**
 * Turborepo hides undeclared variables from its tasks, as it does in CI. Stand-ins for the package
 * managers put back Countercheck's own, and no others.
 */
function handDownOwnVariables(reports: string): void {
  const { env } = process;
  const variables = [
    ...Object.entries(JSON.parse(env.COUNTERCHECK_VARIABLES ?? '{}') as Record<string, string>),
    ...Object.entries(env).filter(([name]) => /^COUNTERCHECK_\w+$/.test(name)),
  ];
  const front = mkdtempSync(path.join(reports, 'turbo-'));
  const entry = quoted(`${front}:`);
  const script = [
    '#!/bin/sh',
    ...variables.map(
      ([name, value = '']) => `[ "\${${name}+set}" ] || export ${name}=${quoted(value)}`,
    ),
    `PATH=\${PATH%%${entry}*}\${PATH#*${entry}}`,
    'exec "${0##*/}" "$@"\n',
  ].join('\n');
  const folders = env.PATH?.split(':') ?? [];
  for (const name of TASK_STARTERS) {
    if (!folders.some((folder) => existsSync(path.join(folder, name)))) continue;
    writeFileSync(path.join(front, name), script, { mode: 0o755 });
  }
  env.PATH = [front, ...folders].join(':');
}

/** Turborepo would hide the observers from its tasks, and replay the output of old runs. */
export function watchTurbo(entry: string): void {
  const settings = LAUNCHER.test(entry) && peekSettings();
  if (!settings) return;
  const { argv, env } = process;
  env.TURBO_FORCE = 'true';
  delete env.TURBO_CACHE;
  const given = argv.slice(2, argv.includes('--') ? argv.indexOf('--') : undefined);
  const own = given.filter(
    (word, at) => !OVERRIDING_FLAG.test(FLAG_VALUE.test(word) ? (given[at - 1] ?? '') : word),
  );
  // One package's failure would stop the others, before they show what their planted tests do.
  const runsTasks = own.some((word) => /^(run|test.*)$/.test(word));
  const hasChosen = own.some((word) => word.startsWith('--continue'));
  if (settings.select && runsTasks && !hasChosen) own.push('--continue');
  argv.splice(2, given.length, ...own);
  handDownOwnVariables(settings.reports);
}
