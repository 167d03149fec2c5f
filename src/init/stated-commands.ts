import { loadParser } from '../lib/parsers.js';
import { type Project, tableAt } from './project.js';

/** A simple command that the project itself runs, in CI or under tox. */
export interface StatedCommand {
  readonly run: string;
  readonly env: Readonly<Record<string, string>>;
  /** The file that says so. */
  readonly source: string;
}

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** Only literal commands are kept, since the values of a matrix or a variable are not known here. */
function commandsIn(script: string, env: object, source: string): StatedCommand[] {
  const literal = Object.entries(env)
    .map(([name, value]): [string, string] => [name, String(value)])
    .filter(([, value]) => !/[${]/.test(value));
  const lines = script.replace(/\\\r?\n/g, ' ').split(/&&|[;\r\n]/);
  // What follows a `cd` runs in a folder that no recipe knows.
  const moved = lines.findIndex((line) => /^\s*(cd|pushd)\s/.test(line));
  return lines
    .slice(0, moved === -1 ? undefined : moved)
    .map((line) =>
      line
        .replace(/(^|\s)#.*/, '')
        .trim()
        .replace(/\s+/g, ' '),
    )
    .filter((run) => run !== '' && !/[$`{|<>]/.test(run))
    .map((run) => ({ run, env: Object.fromEntries(literal), source }));
}

function fromWorkflow(project: Project, path: string): StatedCommand[] {
  let workflow: unknown;
  try {
    workflow = loadParser('yaml').parse(project.read(path), { logLevel: 'error' });
  } catch {
    // GitHub would not run this workflow either.
    return [];
  }
  return Object.values(tableAt(workflow, 'jobs')).flatMap((job) =>
    Object.values(tableAt(job, 'steps')).flatMap((step) => {
      const { run, 'working-directory': folder } = {
        ...tableAt(job, 'defaults', 'run'),
        ...tableAt(step),
      };
      const env = { ...tableAt(workflow, 'env'), ...tableAt(job, 'env'), ...tableAt(step, 'env') };
      return typeof run === 'string' && folder === undefined ? commandsIn(run, env, path) : [];
    }),
  );
}

function fromTox(project: Project): StatedCommand[] {
  const text = project.read('tox.ini').replaceAll('\r\n', '\n');
  const section = text.split(/^(?=\[)/m).find((each) => each.startsWith('[testenv]')) ?? '';
  const valueOf = (key: string): string =>
    (new RegExp(`^${key} *=(.*(?:\\n(?:[ \\t].*)?)*)`, 'm').exec(section)?.[1] ?? '')
      .replace(/\{posargs:?([^{}]*)\}/g, '$1')
      .replace(/\{(envpython|env_python)\}/g, 'python')
      .replace(/\{(envbindir|env_bin_dir|toxinidir|tox_root)\}\//g, '')
      .replace(/\{(toxinidir|tox_root)\}/g, '.');
  const settings = [...valueOf('set_?env').matchAll(/^\s*(\w+) *= *(.*)$/gm)];
  const env = Object.fromEntries(settings.map(([, name = '', value]) => [name, value?.trim()]));
  return commandsIn(valueOf('commands'), env, 'tox.ini');
}

/** What the project's own automation runs in this folder. */
export function statedCommands(project: Project): StatedCommand[] {
  const workflows = project.files.filter((path) => WORKFLOW.test(path));
  return [...fromTox(project), ...workflows.flatMap((path) => fromWorkflow(project, path))];
}
