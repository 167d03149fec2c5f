import { withoutRoot } from '../checks/result.js';
import { truncate } from '../lib/text.js';
import type { Report, TestResult } from '../model/test-report.js';
import { maskSecrets, SHORTEST_SECRET_IN_NAMES } from '../sandbox/mask.js';
import type { Copy } from '../workspace/copy.js';

/** Observers keep a little more than this, so a message that they cut gets its cut mark here. */
const LONGEST_READ = 2000;
const LONGEST_MESSAGE = 500;

/** Every report passes through here: its text is masked, and only then are its messages cut. */
export function cleanReport(report: Report, copy: Copy, secrets: readonly string[]): Report {
  // The judges tell tests apart by name, so a very short secret stays there until the receipt.
  const inNames = secrets.filter(({ length }) => length >= SHORTEST_SECRET_IN_NAMES);
  const cleanName = (name: string): string => maskSecrets(withoutRoot(name, copy), inNames);
  const cleanMessage = (text: string): string =>
    truncate(
      maskSecrets(withoutRoot(truncate(text, LONGEST_READ), copy), secrets),
      LONGEST_MESSAGE,
    );
  const clean = (test: TestResult): TestResult => {
    const [id, file] = [cleanName(test.id), test.file && cleanName(test.file)];
    const message = test.message && cleanMessage(test.message);
    const isClean = id === test.id && file === test.file && message === test.message;
    return isClean ? test : { ...test, id, file, message };
  };
  const { classes, problem } = report;
  return {
    ...report,
    tests: report.tests.map(clean),
    errors: report.errors.map(clean),
    deselected: report.deselected.map(clean),
    loadedFiles: report.loadedFiles.map(cleanName),
    problem: problem && cleanName(problem),
    ...(classes && {
      classes: new Map([...classes].map(([id, name]) => [cleanName(id), cleanName(name)])),
    }),
  };
}
