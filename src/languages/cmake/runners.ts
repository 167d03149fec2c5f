import { emptyReport, type Report, type TestResult } from '../../model/test-report.js';
import { readJUnit } from '../shared/junit.js';
import type { Runner } from '../runner.js';
import { findCMakeSites, plantInCMake, plantInMain } from './canary.js';

// A test's output lies between its name and its result, and is passed over whatever it holds.
const LOGGED_TEST =
  /^\d+\/\d+ Test: (.*)\nCommand: (.*)\n[^]*?<end of output>\nTest time.*\n-+\nTest (Pass|Fail).*\n(.*)\n(?:.*\n)*?"\1" end time/gm;

/** `make test` starts ctest by its full path, and one before 3.21 writes no XML. Both leave a log. */
function readLog(log: string): Report {
  const tests = [...log.matchAll(LOGGED_TEST)].map(
    ([, id = '', command, result, reason]): TestResult => {
      const isSkipped = command === '""' || reason?.startsWith('Skip regular expression');
      return { id, outcome: result === 'Fail' ? 'failed' : isSkipped ? 'skipped' : 'passed' };
    },
  );
  return { ...emptyReport('ctest'), tests };
}

export const ctest: Runner = {
  name: 'ctest',
  starts: /ctest/,
  summary: /\d+% tests passed(, \d+ tests failed)? out of \d+/,
  command: /(^|[\s/])(ctest|cmake\s.*(--target|-t)\s+test|ninja\s+(-C\s*\S+\s+)?test)(\s|$)/,
  config: ['**/CTestCustom.{cmake,ctest}{,.in}'],
  sharedConfig: [],
  shadows: [],
  manifestKeys: { 'CMakePresets.json': ['testPresets'], 'CMakeUserPresets.json': ['testPresets'] },
  observer: { shims: ['ctest'], variables: () => ({}) },
  ownReport: {
    buildFile: /(^|\/)CMakeLists\.txt$/,
    glob: '**/Testing/Temporary/LastTest{,_*}.log',
  },
  readReport(bytes, root) {
    if (bytes.subarray(0, 20).includes('Start testing')) return readLog(bytes.toString());
    // A class name here only repeats the test's, and names no file.
    return { ...readJUnit(bytes, root, ({ name }) => name), classes: new Map() };
  },
  findSites: findCMakeSites,
  plantCanary: (site) => Promise.resolve(plantInCMake(site)),
  plantInside: (site) => Promise.resolve(plantInMain(site)),
};
