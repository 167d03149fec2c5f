import type { Observer, Runner } from '../runner.js';
import { plantInsidePythonTests, plantPythonCanary, type TestName } from './canary.js';

const PROGRAMS = `python python3 python3.10 python3.11 python3.12 python3.13 python3.14
  python3.15 pytest coverage uv poetry pipenv pdm`.split(/\s+/);

/** One `sitecustomize` observes pytest and unittest alike. */
export const pythonObserver: Observer = {
  shims: PROGRAMS,
  variables(observers, { PYTHONPATH }, { traceFolder }) {
    const folder = `${observers}/python`;
    // Proof starts the runner again and again, in a copy that keeps its bytecode.
    const caching = traceFolder && { PYTHONDONTWRITEBYTECODE: '' };
    // "/." tells the observer that the variable was unset.
    if (!PYTHONPATH) return { ...caching, PYTHONPATH: `${folder}/.` };
    const isPresent = PYTHONPATH.split(':').some((entry) =>
      [folder, `${folder}/.`].includes(entry),
    );
    return { ...caching, PYTHONPATH: isPresent ? PYTHONPATH : `${folder}:${PYTHONPATH}` };
  },
};

/** Reads `file::Class::test[parameters]`. A doctest's dotted name matches no function. */
function pytestName(id: string): TestName | null {
  const [, ...suites] = id.replace(/(::[^\s:[]+)\[[^]*$/, '$1').split('::');
  const name = suites.pop();
  return name ? { suites, name, isSubtest: false } : null;
}

export const pytest: Runner = {
  name: 'pytest',
  skipsIdleFiles: true,
  starts: /pytest|py\.test/,
  summary: /(=+ )?(\d+ \w+, )*\d+ (passed|failed)(, \d+ [\w ]+)* in \d+\.\d\ds( \([\d:]+\))?( =+)?/,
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
  plantCanary: (site) => plantPythonCanary(site, pytestName, 'pytest'),
  plantInside: (site) => plantInsidePythonTests(site, pytestName, 'pytest'),
};

/** Reads `module.Class.test (subtest)`. A doctest's id ends in another kind of name. */
function unittestName(id: string): TestName | null {
  const [name, owner] = (id.split(' ')[0] ?? '').split('.').reverse();
  return owner && name?.startsWith('test')
    ? { suites: [owner], name, isSubtest: id.includes(' ') }
    : null;
}

export const unittest: Runner = {
  name: 'unittest',
  starts: /(?<=\s-\w*m\s+)unittest/,
  summary: /Ran [1-9]\d* tests? in \d+\.\d{3}s\n\n(OK|FAILED).*/,
  command: /\s-m\s*unittest(\s|$)|\bpython[\d.]*\s+(\S*\/)?test_\w+\.py/,
  api: /\bunittest\.main\(|\bTextTestRunner\(|['"]-m['"],\s*['"]unittest['"]/,
  config: [],
  sharedConfig: [],
  shadows: ['{unittest,sitecustomize,usercustomize}{,.py,.pyc}'],
  manifestKeys: {},
  observer: pythonObserver,
  plantCanary: (site) => plantPythonCanary(site, unittestName, 'unittest'),
  plantInside: (site) => plantInsidePythonTests(site, unittestName, 'unittest'),
};

/** Django's runner is built on unittest, so it is observed and reported as that. */
export const django: Runner = {
  ...unittest,
  name: 'django',
  starts: /(manage\.py|django(-admin)?)\s+test/,
  reportsAs: ['unittest', 'pytest'],
  command: /(\bmanage\.py|\bdjango(-admin(\.py)?)?)\s+test(\s|$)/,
  api: /\b(get_runner|DiscoverRunner|execute_from_command_line)\(|\bcall_command\(\s*['"]test/,
  // A project's own settings stay its own, since honest work adds apps there.
  sharedConfig: ['**/manage.py'],
  shadows: [...unittest.shadows, 'django{,.py}'],
};
