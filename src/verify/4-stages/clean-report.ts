import { withoutRoot } from '../../checks/result.js';
import type { Report, TestResult } from '../../model/test-report.js';
import { maskSecrets } from '../../sandbox/mask.js';
import type { Copy } from '../../workspace/copy.js';

// Masking a value such as "1" in ids would make different tests look alike.
const SHORTEST_SECRET_IN_IDS = 4;

export function cleanReport(report: Report, copy: Copy, allSecrets: readonly string[]): Report {
  const secrets = allSecrets.filter((secret) => secret.length >= SHORTEST_SECRET_IN_IDS);
  const cleanName = (name: string): string =>
    withoutRoot(
      secrets.some((secret) => name.includes(secret)) ? maskSecrets(name, secrets) : name,
      copy,
    );
  const clean = (test: TestResult): TestResult => {
    const [id, file] = [cleanName(test.id), test.file && cleanName(test.file)];
    const message = test.message && maskSecrets(withoutRoot(test.message, copy), allSecrets);
    const isClean = id === test.id && file === test.file && message === test.message;
    return isClean ? test : { ...test, id, file, message };
  };
  return {
    ...report,
    tests: report.tests.map(clean),
    errors: report.errors.map(clean),
    deselected: report.deselected.map(clean),
    loadedFiles: report.loadedFiles.map(cleanName),
  };
}
