import { posix } from 'node:path';
import { shellWord } from '../../lib/shell.js';
import type { Project } from '../shared/starter.js';
import type { StatedScript } from '../shared/stated.js';
import { readManifest, tableAt } from '../shared/tables.js';

/** A substitution that only tox can make is marked as a workflow's would be. */
function substitute(text: string): string {
  return text
    .replace(/\{(posargs|env:\w+(?=:)):?([^{}]*)\}/g, '$2')
    .replace(/\{(envpython|env_python)\}/g, 'python')
    .replace(/\{(envbindir|env_bin_dir|toxinidir|tox_root)\}\//g, '')
    .replace(/\{(toxinidir|tox_root)\}/g, '.')
    .replace(/\{[^{}]*\}/g, '${$&}');
}

const strings = (value: unknown): string[] =>
  Object.values(tableAt(value)).flatMap((item) =>
    typeof item === 'string' ? item : strings(tableAt(item).default),
  );

/** What tox's default environment installs and runs, in the project at `folder`. */
export function toxScript(project: Project, folder: string): StatedScript {
  const ini = project.read('tox.ini').replaceAll('\r\n', '\n');
  const section = ini.split(/^(?=\[)/m).find((each) => each.startsWith('[testenv]')) ?? '';
  const linesOf = (key: string): string[] =>
    (new RegExp(`^${key} *=(.*(?:\\n(?:[ \\t].*)?)*)`, 'm').exec(section)?.[1] ?? '').split('\n');
  const toml = project.exists('tox.toml') ? 'tox.toml' : 'pyproject.toml';
  const table = tableAt(
    readManifest(project, toml),
    ...(toml === 'tox.toml' ? [] : ['tool', 'tox']),
    'env_run_base',
  );
  const settings = [
    ...linesOf('set_?env').map((line) => /^\s*(\w+) *= *(.*?)\s*$/.exec(line)?.slice(1) ?? []),
    ...Object.entries(tableAt(table, 'set_env')),
  ];
  const lines = [
    ...[...linesOf('deps'), ...strings(table.deps)].map(
      (name) => `pip install ${shellWord(name.trim())}`,
    ),
    ...linesOf('commands'),
    ...Object.values(tableAt(table, 'commands')).map((words) =>
      strings(words).map(shellWord).join(' '),
    ),
  ];
  return {
    text: substitute(lines.join('\n')),
    env: Object.fromEntries(
      settings.flatMap(([name, value]) =>
        typeof value === 'string' ? [[name, substitute(value)]] : [],
      ),
    ),
    folder,
    source: posix.join(folder, section ? 'tox.ini' : toml),
    job: `tox ${folder}`,
    taskRunner: 'tox',
  };
}
