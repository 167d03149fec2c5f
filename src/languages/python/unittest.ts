import { plantInsidePythonTests, plantPythonCanary, type TestName } from './canary.js';
import { pythonObserver } from './attach.js';
import type { Runner } from '../runner.js';

/** Reads `module.Class.test (subtest)`. A doctest's id ends in another kind of name. */
function testName(id: string): TestName | null {
  const [name, owner] = (id.split(' ')[0] ?? '').split('.').reverse();
  return owner && name?.startsWith('test')
    ? { suites: [owner], name, isSubtest: id.includes(' ') }
    : null;
}

export const unittest: Runner = {
  name: 'unittest',
  starts: /(?<=\s-\w*m\s+)unittest/,
  startsIn: /^ {0,4}unittest\.main\(/m,
  command: /\s-m\s*unittest(\s|$)|\bpython[\d.]*\s+(\S*\/)?test_\w+\.py/,
  api: /\bunittest\.main\(|\bTextTestRunner\(|['"]-m['"],\s*['"]unittest['"]/,
  config: [],
  sharedConfig: [],
  shadows: ['{unittest,sitecustomize,usercustomize}{,.py,.pyc}'],
  manifestKeys: {},
  observer: pythonObserver,
  plantCanary: (site) => plantPythonCanary(site, testName, 'unittest'),
  plantInside: (site) => plantInsidePythonTests(site, testName, 'unittest'),
};
