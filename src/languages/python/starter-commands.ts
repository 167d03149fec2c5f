import { textOf } from '../shared/stated.js';
import { posix } from 'node:path';
import { literalValue, shellWord, simpleCommands } from '../../lib/shell.js';
import { type Project, subProject } from '../shared/starter.js';
import {
  type Chosen,
  type Reader,
  sift,
  type Stated,
  type StatedCommand,
} from '../shared/stated.js';
import type { Requirements } from './requirements.js';

export interface PythonCommand {
  readonly runner: 'pytest' | 'unittest' | 'Django';
  /** The arguments of each start of Python. */
  readonly starts: readonly string[];
  /** Where the project states it. A wrapper has no `starts`. */
  readonly stated?: Chosen;
  readonly source?: string | undefined;
  /** The folder below the project's in which CI runs it. */
  readonly cwd?: string;
}

const PYTEST_FILES = /(^|\/)(conftest\.py|\.?pytest\.(ini|toml))$/;
const CONFIGS = ['pyproject.toml', 'setup.cfg', 'tox.ini'];
const LAUNCHER =
  /^(uv|poetry|pdm|pipenv|hatch) run( (--(with\S*|extra|group|only-group|python|package)|-p) \S+| -\S+)* /;
/** The interpreter with its own flags, then a coverage tool, then the module or script. */
const START =
  /^(?:\S*python[\d.]*((?: -[WX] ?(?:'[^']*'|"[^"]*"|\S+)| -[bBdEIOsu]+)*) )?((?:-m )?coverage run(?: --(?:source|rcfile|include|omit) \S+| --\S+| -[ap])* )?(?:-m )?(?:\S*bin\/)?([^]*)/;
const COVERAGE_STEP = /^(?:\S*python[\d.]* -m )?(coverage (?:combine|report)\b.*)/;
/** These leave the choice of tests as it is. */
const REPORTING_FLAG =
  /^(discover|-[vqsbxl]+|-[rW].+|--(verbose|quiet|buffer|showlocals|strict\S*|cov-(branch|append)))$/;
const REPORTING_FLAG_WITH_VALUE =
  /^(-[rW]|--(tb|color|durations|maxfail|junit-?xml|basetemp|verbosity|cov(-(report|config|fail-under))?))$/;

function runnerOf(
  program: string,
  next: string | undefined,
  project: Project,
): PythonCommand['runner'] | null {
  if (/^py\.?test$/.test(program)) return 'pytest';
  if (/^(unittest|doctest)$/.test(program)) return 'unittest';
  if (/^django(-admin(\.py)?)?$/.test(program)) return next === 'test' ? 'Django' : null;
  const script = posix.normalize(program);
  const isTestScript =
    /(^|\/)run_?tests\.py$/.test(script) || (script.endsWith('manage.py') && next === 'test');
  if (!isTestScript || !project.files.includes(script)) return null;
  const text = project.read(script);
  return /\bpytest\b/.test(text) ? 'pytest' : /django/i.test(text) ? 'Django' : 'unittest';
}

/** Names the tests that a command runs: its runner, the files under its paths, and its filters. */
function suiteOf(module: string, args: readonly string[], tests: readonly string[]): string {
  const under = (word: string): string[] => {
    const folder = posix.join('/', literalValue(word) ?? word, '/');
    return tests.filter((file) => `/${file}/`.startsWith(folder));
  };
  const { words } = sift(args, REPORTING_FLAG, REPORTING_FLAG_WITH_VALUE);
  const files = new Set(words.flatMap(under));
  const filters = words.filter((word) => under(word).length === 0);
  return JSON.stringify([module, [...(files.size > 0 ? files : tests)].sort(), filters]);
}

export function withoutLauncher(words: readonly string[]): readonly string[] {
  const launcher = LAUNCHER.exec(textOf({ words }))?.[0];
  if (!launcher) return words;
  const rest = words.slice(launcher.trim().split(' ').length);
  return rest[0]?.endsWith('.py') ? ['python', ...rest] : rest;
}

const bareText = ({ words }: StatedCommand): string => textOf({ words: withoutLauncher(words) });

/** Reads a command as the arguments of Python. Coverage is measured only where it can fail the run. */
function readerFor(
  project: Project,
  tests: readonly string[],
  { commands }: Stated,
  runners: Set<PythonCommand['runner']>,
): Reader {
  const hasThreshold = (text: string): boolean =>
    /fail[-_]under/.test(
      [text, ...[...CONFIGS, '.coveragerc', 'pytest.ini'].map((name) => project.read(name))].join(),
    );
  return (command) => {
    const [, flags = '', coverage = '', rest = ''] = START.exec(bareText(command)) ?? [];
    const [program = '', ...given] = simpleCommands(rest)[0]?.words ?? [];
    const runner = runnerOf(program, given[0], project);
    if (!runner) return null;
    runners.add(runner);
    const reports = commands
      .filter(({ job }) => job === command.job)
      .flatMap((each) => COVERAGE_STEP.exec(bareText(each))?.[1] ?? []);
    const isMeasured = coverage
      ? reports.some((text) => text.includes('report'))
      : /--cov\b/.test(rest);
    const keepsCoverage = isMeasured && hasThreshold([rest, ...reports].join());
    // Workers only make a run faster, and need a plug-in.
    const spare = new RegExp(
      `^(-n|--numprocesses|--dist|--maxprocesses${keepsCoverage ? '' : '|--cov(-report|-config|-context)?'})$`,
    );
    const args =
      runner === 'pytest'
        ? sift(
            given,
            keepsCoverage ? /^-n(\d+|auto)$/ : /^(-n(\d+|auto)|--cov-(branch|append))$/,
            spare,
          )
        : sift(given, null);
    const module = program.replace(/^py\.test$/, 'pytest').replace(/^django-admin.*/, 'django');
    const start = [
      flags.trim(),
      keepsCoverage && coverage ? `-m ${coverage.replace(/^-m /, '').trim()}` : '',
      module.endsWith('.py') ? posix.normalize(module) : `-m ${module}`,
    ];
    return {
      words: [
        ...start.filter(Boolean),
        ...args.words,
        ...(keepsCoverage ? reports.flatMap((text) => ['&&', `-m ${text}`]) : []),
      ],
      dropped: [...args.dropped, ...(coverage && !keepsCoverage ? ['coverage run'] : [])],
      suite: suiteOf(module, args.words, tests),
    };
  };
}

function findStated(project: Project, tests: string[], stated: Stated): PythonCommand[] {
  const runners = new Set<PythonCommand['runner']>();
  return stated.choose(readerFor(project, tests, stated, runners)).map((command) => ({
    runner: runners.has('pytest') ? 'pytest' : ([...runners][0] ?? 'unittest'),
    starts: command.isWrapper
      ? []
      : command.words
          .map((word) => (word === '&&' ? '\0' : word))
          .join(' ')
          .split(' \0 '),
    stated: command,
  }));
}

function findPytest(project: Project, tests: string[], needs: Requirements): PythonCommand | null {
  const source =
    CONFIGS.find((name) => /^\[(tool[.:])?pytest/m.test(project.read(name))) ??
    project.files.find((path) => PYTEST_FILES.test(path));
  const needsPytest = (text: string): boolean =>
    /^(import pytest|from pytest|(async )?def test)/m.test(text) ||
    /^class Test\w*(\(\))?:/m.test(text);
  const isUsed =
    source ?? (needs.names('pytest(-[\\w-]+)?') || tests.some((p) => needsPytest(project.read(p))));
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

export const hasOwnLock = ({ files }: Project): boolean =>
  files.some((path) => /^(uv|poetry|pdm|Pipfile)\.lock$/.test(path));

export function findPythonCommands(
  project: Project,
  tests: string[],
  needs: Requirements,
  stated: Stated,
): PythonCommand[] {
  const below = [...stated.below(true)]
    .filter(([cwd]) => !hasOwnLock(subProject(project, cwd)))
    .flatMap(([cwd, there]) => {
      const own = subProject({ ...project, files: tests }, cwd).files;
      return findStated(subProject(project, cwd), [...own], there).map((it) => ({ ...it, cwd }));
    });
  const found = [...findStated(project, tests, stated), ...below];
  if (found.some(({ starts }) => !starts[0]?.includes('-m doctest'))) return found;
  const usual =
    findPytest(project, tests, needs) ??
    findDjango(project, tests) ??
    discoverWithUnittest(project, tests);
  return [usual, ...found];
}
