import { posix } from 'node:path';
import { browserSetup } from '../shared/browser-setup.js';
import { flagValues, literalValue, shellWord } from '../../lib/shell.js';
import type { Ecosystem } from '../project-rules.js';
import {
  looksLikeTest,
  type Project,
  type Recipe,
  type StarterCheck,
  type StarterSetup,
  subProject,
  within,
} from '../shared/starter.js';
import { checkFor, type Stated, type StatedCommand, textOf } from '../shared/stated.js';
import { pythonFiles } from './files.js';
import { findVersionFiles, readRequirements, type Requirements } from './requirements.js';
import {
  findPythonCommands,
  hasOwnLock,
  type PythonCommand,
  withoutLauncher,
} from './starter-commands.js';

const ADD_OUTER_VENV = `python3 -c 'import site; print(site.getsitepackages()[0])' > "$(echo .venv/lib/*/site-packages)/outer.pth"`;

/** The calls of pip in the jobs that run these commands. */
function installsOf(commands: readonly PythonCommand[], stated: Stated): StatedCommand[] {
  const jobs = new Set(commands.map((command) => command.stated?.job));
  return stated.commands.filter(
    (each) => jobs.has(each.job) && /\bpip3? install /.test(textOf(each)),
  );
}

/** The runner and its plug-ins, where the project's manifests do not ask for them. */
function findTools(
  commands: readonly PythonCommand[],
  needs: Requirements,
  stated: Stated,
): string[] {
  const starts = commands
    .flatMap((command) =>
      command.stated?.isWrapper ? command.stated.inner.map(textOf) : command.starts,
    )
    .join(' ');
  const plugins = installsOf(commands, stated).flatMap(({ words }) =>
    words.flatMap(
      (word) => /^pytest-(?!cov|xdist|github)[\w-]+/.exec(literalValue(word) ?? '')?.[0] ?? [],
    ),
  );
  const tools = [
    ...(commands.some(({ runner }) => runner === 'pytest') ? ['pytest', ...plugins] : []),
    ...(/ --cov\b/.test(starts) ? ['pytest-cov'] : []),
    ...(/\bcoverage run\b/.test(starts) ? ['coverage'] : []),
  ];
  return [...new Set(tools)].filter((name) => !needs.names(name));
}

function uvSetup(
  project: Project,
  needs: Requirements,
  tools: readonly string[],
  stated: Stated,
): StarterSetup {
  const asked = stated.commands
    .filter(
      (command) =>
        !command.obstacle && /^uv (sync|run .*\b(pytest|unittest|test)\b)/.test(textOf(command)),
    )
    .flatMap(
      (command) =>
        textOf(command).match(/--all-(extras|groups|packages)\b|--(extra|group)[ =][\w-]+/g) ?? [],
    );
  const extras = [...asked, needs.extra && `--extra ${needs.extra}`];
  const words = [
    'uv sync',
    project.files.includes('uv.lock') && '--locked',
    ...extras.filter((flag) => !asked.includes('--all-extras') || !flag?.startsWith('--extra')),
    needs.group && needs.group !== 'dev' && `--group ${needs.group}`,
    tools.length > 0 && `&& uv pip install ${tools.join(' ')}`,
  ];
  return { run: [...new Set(words.filter(Boolean))].join(' ') };
}

function pipInstall(venv: string, needs: Requirements, tools: readonly string[]): string[] {
  const list = `${venv}/declared.txt`;
  const extra = needs.extra ? `*p["optional-dependencies"]["${needs.extra}"], ` : '';
  const print = `import tomllib; p = tomllib.load(open("pyproject.toml", "rb"))["project"]; print(*p["dependencies"], ${extra}sep="\\n")`;
  const packages = [...(needs.isUnbuildable ? ['-r', list] : []), ...needs.pip, ...tools].join(' ');
  if (packages === '') return [];
  const pip = `${venv}/bin/python -m pip install --quiet`;
  // An isolated build downloads its tools, even where they are installed.
  const offline =
    needs.pip[0] === '-e'
      ? `${pip} --no-index --no-build-isolation ${packages} 2>/dev/null ||\n  `
      : packages === 'pytest'
        ? `${venv}/bin/python -c 'import pytest' 2>/dev/null || `
        : '';
  return [
    ...(needs.isUnbuildable ? [`${venv}/bin/python -c '${print}' > ${list} || exit`] : []),
    `${offline}${pip} --retries 1 ${packages}`,
  ];
}

/** The venv that checks use, if they need one, and how to make it. */
function pipEnvironment(
  project: Project,
  needs: Requirements,
  tools: readonly string[],
): { venv?: string; setup: StarterSetup[] } {
  const own = ['.venv', 'venv', 'env'].find((name) => project.exists(`${name}/pyvenv.cfg`));
  const venv = own ?? '.venv';
  const install = pipInstall(venv, needs, tools);
  if (!own && install.length === 0) return { setup: [] };
  if (own && !/system-site-packages *= *true/.test(project.read(`${own}/pyvenv.cfg`))) {
    return { venv, setup: [{ run: [`python3 -m venv ${venv} || exit`, ...install].join('\n') }] };
  }
  // This runs on laptops too, so it must work without a network where nothing is missing.
  const run = [
    `python3 -m venv --system-site-packages --without-pip ${venv} || exit`,
    ...(project.pointsOutside('VIRTUAL_ENV') && !own ? [ADD_OUTER_VENV] : []),
    ...install,
  ].join('\n');
  const comment =
    'Builds on the Python packages that are installed, and downloads only what they lack.';
  return { venv, setup: [{ comment, run }] };
}

export const pythonEcosystem: Ecosystem = {
  rank: 2,
  manifests: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'],
  isSeparate: hasOwnLock,
  detect(project, _, stated): Recipe | null {
    const tests = project.files.filter((path) => looksLikeTest(path, project, pythonFiles));
    if (tests.length === 0) return null;
    const needs = readRequirements(project);
    const commands = findPythonCommands(project, tests, needs, stated);
    const tools = findTools(commands, needs, stated);
    const usesUv =
      project.exists('uv.lock') || /^\[tool\.uv\b/m.test(project.read('pyproject.toml'));
    // A test may skip itself where a package that CI installs is missing.
    const lists = installsOf(commands, stated)
      .flatMap((command) => flagValues(textOf(command), /^(-r|--requirement)$/))
      .filter((path) => project.files.includes(path) && !needs.pip.includes(path));
    const groups = installsOf(commands, stated)
      .flatMap((command) => flagValues(textOf(command), /^--group$/))
      .filter((name) => name !== needs.group);
    const more = [
      ...[...new Set(lists)].map((path) => `-r ${shellWord(path)}`),
      ...[...new Set(groups)].flatMap((name) => needs.inGroup(name)),
    ];
    const { venv, setup } = usesUv
      ? { venv: '.venv', setup: [uvSetup(project, needs, tools, stated)] }
      : pipEnvironment(project, needs, [...more, ...tools]);
    const pythonAt = (home: string): string =>
      usesUv ? 'uv run --no-sync python' : venv ? within(home, `${venv}/bin/python`) : 'python3';
    const activate =
      venv === undefined
        ? undefined
        : (path: string): string => `. ${shellWord(within(path, `${venv}/bin/activate`))}`;

    const checks = commands.map(({ starts, source, stated: command, cwd = '' }): StarterCheck => {
      const home = posix.relative(`/${cwd}`, '/');
      const hasSrc = subProject(project, cwd).files.some((path) => /^src\/.*\.py$/.test(path));
      const tested = command?.isWrapper
        ? textOf({ words: withoutLauncher(command.words) })
        : starts.map((start) => `${pythonAt(home)} ${start}`).join(' && ');
      // `uv run` puts the venv's commands on PATH by itself.
      const needsPath = command?.isWrapper === true || (needs.hasCommands && !usesUv);
      const run = needsPath && activate ? `${activate(home)} && ${tested}` : tested;
      // A script in a sub-folder, unlike `-m`, does not put the root on Python's path.
      const isInSubFolder = starts.some((start) => /\/run_?tests\.py|\/manage\.py/.test(start));
      const folders = [command?.env.PYTHONPATH, hasSrc && 'src', isInSubFolder && '.'].filter(
        Boolean,
      );
      const PYTHONPATH = [...new Set(folders)].join(':');
      const check = command ? checkFor(command, run) : { name: 'tests', run, source };
      return {
        ...check,
        ...(cwd && { cwd }),
        env: { ...command?.env, ...(PYTHONPATH && { PYTHONPATH }) },
      };
    });
    const jobs = new Set(commands.map((command) => command.stated?.job));
    const steps = stated.commands.filter(({ job }) => jobs.has(job));
    const browsers = browserSetup(steps.map(textOf), `${pythonAt('')} -m playwright`);
    const version = /^3\.\d+/.exec(project.read('.python-version'))?.[0] ?? '3.x';
    return {
      tool: (commands[0]?.runner ?? 'Python') + (usesUv ? ' with uv' : ''),
      checks,
      setup: [...setup, ...browsers.setup],
      link: [...(venv ? [venv] : []), ...findVersionFiles(project)],
      activate,
      steps: [
        { uses: 'actions/setup-python@v6', with: { 'python-version': version } },
        ...(usesUv ? [{ uses: 'astral-sh/setup-uv@v7', with: { 'enable-cache': false } }] : []),
        ...browsers.steps,
      ],
    };
  },
};
