import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { makeRealFolder, vacate } from '../../sandbox/paths.js';
import type { CommandSite, PackageCache } from '../../sandbox/toolchains.js';
import type { Toolchain } from '../toolchain.js';
import { plantPythonCanary, type TestName } from './canary.js';
import { virtualEnvs } from './virtual-envs.js';

const PIP_MIRRORS = { header: '[global]\n', setting: /^(extra-)?index[-_]url *=/ };
const UV_PYTHONS: PackageCache = {
  variable: 'UV_PYTHON_INSTALL_DIR',
  own: '.local/share/uv/python',
  ofUser: ({ env, data }) => env.UV_PYTHON_INSTALL_DIR || `${data}/uv/python`,
};

/**
 * uv installs Pythons in the one folder where it also looks for them. A command that may download
 * has such a folder of its own, so the user's Pythons are linked there and not fetched again.
 */
function lendUvPythons({ user, downloads }: CommandSite): void {
  const installed = UV_PYTHONS.ofUser(user);
  if (!existsSync(`${installed}/.`)) return;
  const pythons = readdirSync(installed, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && !entry.name.startsWith('.'),
  );
  for (const { name } of pythons) {
    const own = path.join(UV_PYTHONS.own, name);
    if (existsSync(path.join(downloads, own))) continue;
    // uv ignores a Python whose own folder is a link.
    makeRealFolder(downloads, own);
    for (const part of readdirSync(path.join(installed, name))) {
      symlinkSync(path.join(installed, name, part), vacate(downloads, path.join(own, part)));
    }
  }
}

/** Reads the end of a JUnit id, as in `suite > module.Class > test[parameters]`. */
function junitName(id: string): TestName | null {
  const [, owner, name] = /(?:\b([A-Z]\w*) > |^|> )(\w+)(?:[[( ][^>]*)?$/.exec(id) ?? [];
  return name ? { suites: owner ? [owner] : [], name, isSubtest: false } : null;
}

export const pythonToolchain: Toolchain = {
  ...virtualEnvs,
  settings: 'PYENV_VERSION CONDA_DEFAULT_ENV PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE',
  pathVariables: 'VIRTUAL_ENV CONDA_PREFIX REQUESTS_CA_BUNDLE PIP_CERT HTTPLIB2_CA_CERTS',
  registryVariables: `(pip|uv)_((extra_)?index_url|find_links) uv_(default_)?index
    uv_python_(install_mirror|downloads_json_url)`,
  homes: {
    PYENV_ROOT: ({ home }) => `${home}/.pyenv`,
    // Apple's and python.org's builds use ~/Library/Python, which the private home links to.
    PYTHONUSERBASE: ({ home, isMac }) =>
      isMac && existsSync(`${home}/Library/Python`) ? undefined : `${home}/.local`,
  },
  sharedFromHome: ['Library/Python'],
  packageCaches: [UV_PYTHONS],
  mirrorFiles: ['.config/pip/pip.conf', '.pip/pip.conf'].map((name) => ({ name, ...PIP_MIRRORS })),
  prepare(site) {
    if (site.network) lendUvPythons(site);
    return {};
  },
  manifests: {
    globs: [
      '**/{pyproject.toml,setup.py,setup.cfg,uv.lock,uv.toml,poetry.lock,pdm.lock,Pipfile,Pipfile.lock}',
      '**/{*requirements*.txt,constraints*.txt,requirements/*.txt,pylock*.toml}',
    ],
    installerKeys: {
      'pyproject.toml': `project.dependencies project.optional-dependencies project.requires-python
        project.entry-points project.scripts dependency-groups build-system tool.uv tool.pdm
        tool.poetry.dependencies tool.poetry.dev-dependencies tool.poetry.group tool.poetry.extras
        tool.poetry.source`,
      'setup.cfg': 'options*',
    },
    setupKeys: { 'pyproject.toml': 'project.name project.version project.dynamic' },
    describesProject:
      /^\s*(description|long_description|author|author_email|url|license|keywords)=.*,\s*$/,
    stateVersion: ['pyproject.toml', 'setup.py', 'setup.cfg'],
    installedIn: ['.venv', 'venv'],
    installs: /\b((poetry|pdm|pip\d*|pipenv) install|uv sync|tox|nox)\b/,
    // Python also takes the packages of the machine.
    canBeStale: ({ folders, commands }) =>
      [...folders, ...commands].some((text) =>
        /venv|python|pytest|unittest|django|poetry|pdm|pipenv/.test(text),
      ),
  },
  scripts: /\.py$/,
  errors: {
    missingProgram: [/\bpython[\d.]*: No module named '?([\w.]+)/],
    missingPackage: [/No module named '([\w.]+)'/],
    wrongCommand: [
      /\bpython[\d.]*: can't open file '?([^\s:']+)/,
      /(?:pytest|unittest)\S*: error: unrecognized arguments: (\S+)/,
      /(?:file or directory not found|Start directory is not importable): '?([^\s']+)/,
    ],
    missingKey: [/KeyError: '([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)'/, /KeyError/],
    missingCode: [/\b(ImportError|ModuleNotFoundError|(?<!'NoneType' object )has no attribute)/],
    registryFailed: [/NewConnectionError|ProxyError/],
    installFailed: [
      /^ERROR: (Could not|No matching distribution|Cannot install|Invalid requirement)/m,
    ],
  },
  linters: 'ruff flake8 pylint black isort mypy pyright',
  planters: [[/\.py$/, { plantCanary: (site) => plantPythonCanary(site, junitName, 'pytest') }]],
};
