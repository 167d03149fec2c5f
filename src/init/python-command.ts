import { posix } from 'node:path';
import { shellWord } from '../lib/shell.js';
import { type Project } from './project.js';
import type { Requirements } from './python-requirements.js';
import { statedCommands } from './stated-commands.js';

export interface PythonCommand {
  readonly runner: 'pytest' | 'unittest' | 'Django';
  /** The arguments of each start of Python. */
  readonly starts: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly source?: string | undefined;
}

const PYTEST_FILES = /(^|\/)(conftest\.py|\.?pytest\.(ini|toml))$/;
const CONFIGS = ['pyproject.toml', 'setup.cfg', 'tox.ini'];
/** What stands before the module or script: a launcher, the interpreter, a coverage tool. */
const LAUNCHERS =
  /^((uv|poetry|pdm|pipenv) run( --\S+)* )?(python[\d.]*( -([WX] ?\S+|[bBu]+))* )?((-m )?coverage run( --(source|rcfile|include|omit) \S+| --\S+| -[ap])* )?(-m )?/;
const NEEDED_VARIABLES = ['DJANGO_SETTINGS_MODULE', 'PYTHONPATH'];

/** Reads one command, and keeps only the arguments that choose its tests or their settings. */
function readCommand(run: string, project: Project): Omit<PythonCommand, 'env' | 'source'> | null {
  const [program = '', ...words] = run
    .replace(/^(\w+=\S* )+/, '')
    .replace(LAUNCHERS, '')
    .split(' ');
  if (/^py\.?test$/.test(program)) {
    const isKept = (word: string, at: number): boolean =>
      /^--(ds=|doctest-modules$)/.test(word) ||
      (project.exists(word) && !/^(-[cpkmno]|--[\w-]+)$/.test(words[at - 1] ?? ''));
    const kept = words.filter(isKept).map(shellWord);
    return { runner: 'pytest', starts: [['-m pytest', ...kept].join(' ')] };
  }
  const start = (name: string): string[] => [[name, ...words].join(' ')];
  if (program === 'unittest') return { runner: 'unittest', starts: start('-m unittest') };
  if (/^django(-admin(\.py)?)?$/.test(program) && words[0] === 'test') {
    return { runner: 'Django', starts: start('-m django') };
  }
  const script = posix.normalize(program);
  const isTestScript =
    /(^|\/)run_?tests\.py$/.test(script) || (script.endsWith('manage.py') && words[0] === 'test');
  if (!isTestScript || !project.files.includes(script)) return null;
  const text = project.read(script);
  const runner = /\bpytest\b/.test(text) ? 'pytest' : /django/i.test(text) ? 'Django' : 'unittest';
  return { runner, starts: start(shellWord(script)) };
}

function findStated(project: Project): PythonCommand | undefined {
  for (const { run, env, source } of statedCommands(project)) {
    const command = readCommand(run, project);
    if (!command) continue;
    const inline = [...run.matchAll(/(?<=^|\s)([A-Z_]+)=(\S+)/g)].map(
      ([, name = '', value = '']) => [name, value] as const,
    );
    const needed = [...Object.entries(env), ...inline].filter(([name]) =>
      NEEDED_VARIABLES.includes(name),
    );
    return { ...command, env: Object.fromEntries(needed), source };
  }
  return undefined;
}

function findPytest(project: Project, tests: string[], needs: Requirements): PythonCommand | null {
  const source =
    CONFIGS.find((name) => /^\[(tool[.:])?pytest/m.test(project.read(name))) ??
    project.files.find((path) => PYTEST_FILES.test(path));
  const needsPytest = (text: string): boolean =>
    /^(import pytest|from pytest|(async )?def test)/m.test(text) ||
    /^class Test\w*(\(\))?:/m.test(text);
  const isUsed = source ?? (needs.namesPytest || tests.some((p) => needsPytest(project.read(p))));
  return isUsed ? { runner: 'pytest', starts: ['-m pytest'], source } : null;
}

/** Django's test cases need its settings and a database, which only its own runner sets up. */
function findDjango(project: Project, tests: string[]): PythonCommand | null {
  const shallowest = (pattern: RegExp): string | undefined =>
    project.files.filter((path) => pattern.test(path)).sort((a, b) => a.length - b.length)[0];
  const usesDjango = tests.some((path) => /^(from|import) django\b/m.test(project.read(path)));
  if (!usesDjango && !project.files.includes('manage.py')) return null;
  const script = shallowest(/^(tests?\/)?run_?tests\.py$/);
  const settings = shallowest(/(^|\/)(tests?\/(test_)?|test_)settings\.py$/);
  const manage = shallowest(/(^|\/)manage\.py$/);
  const start =
    (manage === 'manage.py' && 'manage.py test') ||
    (script && shellWord(script)) ||
    (settings &&
      `-m django test --settings ${shellWord(settings.slice(0, -3).replaceAll('/', '.'))}`) ||
    (manage && `${shellWord(manage)} test ${shellWord(posix.dirname(manage))}`);
  return start ? { runner: 'Django', starts: [start] } : null;
}

/** unittest's discovery enters only packages, so every other folder of tests needs its own command. */
function discoverWithUnittest(project: Project, tests: string[]): PythonCommand {
  const files = new Set(project.files);
  const startOf = (folder: string): string =>
    folder !== '.' && files.has(`${folder}/__init__.py`) ? startOf(posix.dirname(folder)) : folder;
  const starts = tests.map((path) => {
    const start = startOf(posix.dirname(path));
    const flags = [
      ...(start === '.' ? [] : ['-s', shellWord(start)]),
      ...(posix.basename(path).startsWith('test') ? [] : ['-p', "'*_test.py'"]),
    ];
    return ['-m unittest', ...(flags.length > 0 ? ['discover', ...flags] : [])].join(' ');
  });
  return { runner: 'unittest', starts: [...new Set(starts)] };
}

export function findPythonCommand(
  project: Project,
  tests: string[],
  needs: Requirements,
): PythonCommand {
  return (
    findStated(project) ??
    findPytest(project, tests, needs) ??
    findDjango(project, tests) ??
    discoverWithUnittest(project, tests)
  );
}
