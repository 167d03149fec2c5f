import { posix } from 'node:path';
import { type Ecosystem, type Project, type Recipe, type StarterSetup } from './project.js';
import { findPythonCommand } from './python-command.js';
import { readRequirements, type Requirements } from './python-requirements.js';
import { findVersionFiles } from './python-version-files.js';
import { isPythonTest } from './test-paths.js';

const ADD_OUTER_VENV = `python3 -c 'import site; print(site.getsitepackages()[0])' > "$(echo .venv/lib/*/site-packages)/outer.pth"`;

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
    const { runner, starts, source, env: stated } = findPythonCommand(project, tests, needs);
    const hasPytest = runner === 'pytest';
    const usesUv =
      project.exists('uv.lock') || /^\[tool\.uv\b/m.test(project.read('pyproject.toml'));
    const { python, link, setup }: Environment = usesUv
      ? {
          python: 'uv run --no-sync python',
          link: ['.venv'],
          setup: [uvSetup(project, needs, hasPytest && !needs.namesPytest)],
        }
      : pipEnvironment(project, needs, hasPytest);

    const tested = starts.map((start) => `${python} ${start}`).join(' && ');
    // `uv run` puts the venv's commands on PATH by itself.
    const run =
      needs.hasCommands && !usesUv ? `. ${posix.dirname(python)}/activate && ${tested}` : tested;
    const hasSrc = project.files.some((path) => /^src\/.*\.py$/.test(path));
    // A script in a sub-folder, unlike `-m`, does not put the root on Python's path.
    const isInSubFolder = starts.some((start) => /^[^\s-]\S*\//.test(start));
    const folders = [stated?.PYTHONPATH, hasSrc && 'src', isInSubFolder && '.'].filter(Boolean);
    const PYTHONPATH = [...new Set(folders)].join(':');
    const env = { ...stated, ...(PYTHONPATH && { PYTHONPATH }) };
    const version = /^3\.\d+/.exec(project.read('.python-version'))?.[0] ?? '3.x';
    return {
      tool: runner + (usesUv ? ' with uv' : ''),
      checks: [{ name: 'tests', run, source, ...(Object.keys(env).length > 0 && { env }) }],
      setup,
      link: [...link, ...findVersionFiles(project)],
      steps: [
        { uses: 'actions/setup-python@v6', with: { 'python-version': version } },
        ...(usesUv ? [{ uses: 'astral-sh/setup-uv@v7', with: { 'enable-cache': false } }] : []),
      ],
    };
  },
};
