import { plantInsidePythonTests, plantPythonCanary, type TestName } from './canary.js';
import { pythonObserver } from './attach.js';
import type { Runner } from '../runner.js';

/** Reads `file::Class::test[parameters]`. A doctest's dotted name matches no function. */
function testName(id: string): TestName | null {
  const [, ...suites] = id.replace(/(::[^\s:[]+)\[[^]*$/, '$1').split('::');
  const name = suites.pop();
  return name ? { suites, name, isSubtest: false } : null;
}

export const pytest: Runner = {
  name: 'pytest',
  starts: /pytest|py\.test/,
  command: /(^|[\s/])(pytest|py\.test|tox|nox)(\s|$)/,
  api: /\bpytest\.(main|console_main)\(|['"]pytest['"]/,
  config: [
    '**/{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini,tox.toml,noxfile.py,.coveragerc}',
  ],
  sharedConfig: [],
  shadows: [
    '{pytest,_pytest,py,pluggy,iniconfig,unittest,sitecustomize,usercustomize}{,.py,.pyc}',
    '*.{dist-info,egg-info}/entry_points.txt',
  ],
  manifestKeys: {
    'pyproject.toml': ['tool.pytest', 'tool.coverage', 'tool.tox', 'project.entry-points.pytest11'],
    'setup.cfg': ['tool:pytest', 'coverage:run', 'coverage:report', 'tox:tox'],
  },
  observer: pythonObserver,
  plantCanary: (site) => plantPythonCanary(site, testName, 'pytest'),
  plantInside: (site) => plantInsidePythonTests(site, testName, 'pytest'),
};
