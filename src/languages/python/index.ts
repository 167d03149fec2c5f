import type { Language } from '../language.js';
import { checker, type HarnessRules } from '../shared/harness-rules.js';
import { pythonCode } from './code.js';
import { pythonFiles } from './files.js';
import { django, pytest, unittest } from './runners.js';
import { withoutLauncher } from './starter-commands.js';
import { pythonEcosystem } from './starter.js';
import { pythonToolchain } from './toolchain.js';
import { toxScript } from './tox.js';

/** `python -m name` prefers a module in the working folder to the installed one. */
function pythonChecker(...[name, ...rest]: Parameters<typeof checker>): HarnessRules {
  return { ...checker(name, ...rest), shadows: name.split('|').map((each) => `${each}{,.py}`) };
}

export const python: Language = {
  name: 'python',
  runners: [pytest, unittest, django],
  files: pythonFiles,
  code: pythonCode,
  project: {
    ecosystems: [pythonEcosystem],
    words: {
      launchers: /python[\d.]*|uv|poetry|coverage/,
      interpreters: /python[\d.]*/,
      testCommands: /hatch( run)? test\b|((uvx?|poetry|python[\d.]*) .*\b)?(tox|nox)( |$)/,
      preparations:
        /\b(alembic .*upgrade|build_ext)\b|manage\.py (collectstatic|(compile|build|load|create)\w*)/,
      repeaters: /tox|nox/,
      needNetwork: /tox|nox|poetry|pdm|pipenv|hatch|uvx?/,
      valueFlags: /--(splits|ds|settings|junit-?xml|cov-report|basetemp|python)/,
      addingFlags: /--junit-?xml=\S*|-W ?error/,
      configFlags: /--rcfile/,
      machineVariables: /(UV|PIP|TOX)_?\w+/,
    },
    stated: { taskScript: toxScript, withoutLauncher },
    checkers: [
      pythonChecker('mypy', ['{,.}mypy.ini'], {
        'pyproject.toml': ['tool.mypy'],
        'setup.cfg': ['mypy*'],
      }),
      pythonChecker('pyright|basedpyright', ['pyrightconfig.json'], {
        'pyproject.toml': ['tool.pyright', 'tool.basedpyright'],
      }),
      pythonChecker('ruff', ['{,.}ruff.toml'], { 'pyproject.toml': ['tool.ruff'] }),
      pythonChecker('black', [], { 'pyproject.toml': ['tool.black'] }),
      pythonChecker('flake8', ['.flake8'], {
        'pyproject.toml': ['tool.flake8'],
        'setup.cfg': ['flake8*'],
        'tox.ini': ['flake8*'],
      }),
      pythonChecker('pylint', ['{,.}pylintrc{,.toml}'], {
        'pyproject.toml': ['tool.pylint'],
        'setup.cfg': ['pylint*'],
        'tox.ini': ['pylint*'],
      }),
    ],
    threshold: { setting: /fail[-_]under/i, files: ['**/noxfile.py'] },
  },
  toolchain: pythonToolchain,
};
