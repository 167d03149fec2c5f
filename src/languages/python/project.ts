import type { ProjectRules } from '../project-rules.js';
import { checker, type HarnessRules } from '../shared/harness-rules.js';
import { pythonEcosystem } from './starter.js';
import { toxScript } from './tox.js';

/** `python -m name` prefers a module in the working folder to the installed one. */
function pythonChecker(...[name, ...rest]: Parameters<typeof checker>): HarnessRules {
  return { ...checker(name, ...rest), shadows: name.split('|').map((each) => `${each}{,.py}`) };
}

export const pythonProject: ProjectRules = {
  ecosystems: [pythonEcosystem],
  stated: { taskScript: toxScript },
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
};
