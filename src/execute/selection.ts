import type { Ledger } from '../model/ledger.js';
import { distinctIds, JUNIT, type TestResult } from '../model/test-report.js';
import type { TestSelection } from '../languages/shared/observe.js';

// Some runners take the names on their command line, whose length is limited.
const MOST_NAMED = 200;

/** Narrows a run to these tests of a ledger. Null where a runner or a file is not known. */
export function selectTests(
  ledger: Pick<Ledger, 'runnerOfFile'>,
  tests: readonly TestResult[],
): TestSelection | null {
  const files = [...new Set(tests.map(({ file }) => file ?? ''))];
  const runners = [...new Set(files.map((file) => ledger.runnerOfFile.get(file) ?? JUNIT))];
  if (runners.includes(JUNIT)) return null;
  const ids = distinctIds(tests);
  return { runners, files, wholeFiles: ids.length > MOST_NAMED, words: [], tests: ids };
}

export const NO_TESTS: TestSelection = {
  runners: [],
  files: [],
  wholeFiles: true,
  words: [],
  tests: [],
};
