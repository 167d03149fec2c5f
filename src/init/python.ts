import { posix } from 'node:path';
import {
  type Ecosystem,
  type Project,
  type Recipe,
  shellWord,
  type StarterSetup,
} from './project.js';
import { readRequirements, type Requirements } from './python-requirements.js';
import { findVersionFiles } from './python-version-files.js';
import { isPythonTest } from './test-paths.js';

const PYTEST_FILES = /(^|\/)(conftest\.py|\.?pytest\.(ini|toml))$/;
const CONFIGS = ['pyproject.toml', 'setup.cfg', 'tox.ini'];
const ADD_OUTER_VENV = `python3 -c 'import site; print(site.getsitepackages()[0])' > "$(echo .venv/lib/*/site-packages)/outer.pth"`;

function usesPytest(project: Project, tests: string[], needs: Requirements): boolean {
  const needsPytest = (text: string): boolean =>
    /^(import pytest|from pytest|(async )?def test)/m.test(text) ||
    /^class Test\w*(\(\))?:/m.test(text);
  return (
    needs.namesPytest ||
    project.files.some((path) => PYTEST_FILES.test(path)) ||
    CONFIGS.some((name) => /^\[(tool[.:])?pytest/m.test(project.read(name))) ||
    tests.some((path) => needsPytest(project.read(path)))
  );
}

/** unittest's discovery enters only packages, so every other folder of tests needs its own command. */
function unittestArguments(project: Project, tests: string[]): string[] {
  const files = new Set(project.files);
  const startOf = (folder: string): string =>
    folder !== '.' && files.has(`${folder}/__init__.py`) ? startOf(posix.dirname(folder)) : folder;
  const runs = tests.map((path) => {
    const start = startOf(posix.dirname(path));
    const flags = [
      ...(start === '.' ? [] : ['-s', shellWord(start)]),
      ...(posix.basename(path).startsWith('test') ? [] : ['-p', "'*_test.py'"]),
    ];
    return ['unittest', ...(flags.length > 0 ? ['discover', ...flags] : [])].join(' ');
  });
  return [...new Set(runs)];
}

function uvSetup(project: Project, needs: Requirements, lacksPytest: boolean): StarterSetup {
  const words = [
    'uv sync',
    project.files.includes('uv.lock') && '--locked',
    needs.extra && `--extra ${needs.extra}`,
    needs.group && needs.group !== 'dev' && `--group ${needs.group}`,
    lacksPytest && '&& uv pip install pytest',
  ];
  return { run: words.filter(Boolean).join(' ') };
}

/**
 * A set-up for a project with no venv. It runs on laptops too, so it reuses the installed packages
 * and must still work without pip or a network.
 */
function setupOverInstalled(project: Project, packages: string, hasPytest: boolean): StarterSetup {
  const fallback = hasPytest
    ? ".venv/bin/python -c 'import pytest'"
    : 'echo Using what is installed.';
  return {
    comment: 'Builds on the Python packages that are installed, and downloads only what they lack.',
    run: [
      'python3 -m venv --system-site-packages --without-pip .venv || exit',
      ...(project.hasOuterVenv ? [ADD_OUTER_VENV] : []),
      `.venv/bin/python -m pip install --quiet --retries 1 ${packages} || ${fallback}`,
    ].join('\n'),
  };
}

type Environment = Pick<Recipe, 'setup' | 'link'> & { python: string };

function pipEnvironment(project: Project, needs: Requirements, hasPytest: boolean): Environment {
  const packages = [...needs.pip, ...(hasPytest && !needs.namesPytest ? ['pytest'] : [])].join(' ');
  const venv = ['.venv', 'venv', 'env'].find((name) => project.exists(`${name}/pyvenv.cfg`));
  if (venv) {
    const install = packages && ` && ${venv}/bin/python -m pip install --quiet ${packages}`;
    const setup = [{ run: `python3 -m venv ${venv}${install}` }];
    return { python: `${venv}/bin/python`, link: [venv], setup };
  }
  if (packages === '') return { python: 'python3', link: [], setup: [] };
  const setup = [setupOverInstalled(project, packages, hasPytest)];
  return { python: '.venv/bin/python', link: ['.venv'], setup };
}

export const python: Ecosystem = {
  manifests: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'],
  detect(project) {
    const tests = project.files.filter((path) => isPythonTest(path, project));
    if (tests.length === 0) return null;
    const needs = readRequirements(project);
    const hasPytest = usesPytest(project, tests, needs);
    const usesUv =
      project.exists('uv.lock') || /^\[tool\.uv\b/m.test(project.read('pyproject.toml'));
    const { python, link, setup }: Environment = usesUv
      ? {
          python: 'uv run --no-sync python',
          link: ['.venv'],
          setup: [uvSetup(project, needs, hasPytest && !needs.namesPytest)],
        }
      : pipEnvironment(project, needs, hasPytest);

    const isDjango = !hasPytest && project.files.includes('manage.py');
    const modules = hasPytest ? ['pytest'] : unittestArguments(project, tests);
    const tested = isDjango
      ? `${python} manage.py test`
      : modules.map((module) => `${python} -m ${module}`).join(' && ');
    // `uv run` puts the venv's commands on PATH by itself.
    const run =
      needs.hasCommands && !usesUv ? `. ${posix.dirname(python)}/activate && ${tested}` : tested;
    const hasSrc = project.files.some((path) => /^src\/.*\.py$/.test(path));
    const version = /^3\.\d+/.exec(project.read('.python-version'))?.[0] ?? '3.x';
    return {
      tool: (hasPytest ? 'pytest' : 'unittest') + (usesUv ? ' with uv' : ''),
      checks: [{ name: 'tests', run, ...(hasSrc && { env: { PYTHONPATH: 'src' } }) }],
      setup,
      link: [...link, ...findVersionFiles(project)],
      steps: [
        { uses: 'actions/setup-python@v6', with: { 'python-version': version } },
        ...(usesUv ? [{ uses: 'astral-sh/setup-uv@v7', with: { 'enable-cache': false } }] : []),
      ],
    };
  },
};
