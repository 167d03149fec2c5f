import { compareResults } from '../../src/model/comparison.js';
import { collectResults } from '../../src/model/test-results.js';
import { readObserverReport } from '../../src/languages/shared/read-report.js';

// Reads two reports of 100,000 tests and compares them.

const TESTS = 100_000;

function reportOf(outcome: string) {
  const tests = Array.from({ length: TESTS }, (_, n) => {
    const file = `tests/test_module_${n % 500}.py`;
    return JSON.stringify({ event: 'test', id: `${file}::test_case[${n}]`, outcome, file });
  });
  const end = JSON.stringify({ event: 'end', tests: TESTS });
  return Buffer.from(`{"event":"start","runner":"pytest"}\n${tests.join('\n')}\n${end}\n`);
}

const reports = [reportOf('failed'), reportOf('passed')];
const start = performance.now();
const [base, later] = reports.map((bytes) => collectResults([readObserverReport(bytes)], false));
const { fixed } = compareResults(base, later, { unstable: new Set(), isEditable: () => false });
const seconds = ((performance.now() - start) / 1000).toFixed(2);
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(`${fixed.length} tests read twice and compared: ${seconds} s, ${megabytes} MB`);
