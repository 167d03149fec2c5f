import { hasFailed, type Report, type TestResult } from '../../model/test-report.js';

const MOST_PARTS = 12;

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '');
}

/** Reporters name a case by the last parts of its id, joined in ways of their own. */
function possibleNames({ id }: TestResult): string[] {
  const starts = [...id.matchAll(/^|::| > |\./g)].slice(0, MOST_PARTS);
  return starts.map(({ index }) => lettersOf(id.slice(index)));
}

/**
 * A runner that is observed may write JUnit XML as well. This takes out the cases that only repeat
 * what was observed, and keeps the rest, which may come from another suite in the same command.
 */
export function withoutEchoes(junit: readonly Report[], observed: readonly Report[]): Report[] {
  if (junit.length === 0 || observed.length === 0) return [...junit];
  const tests = observed.flatMap((report) => report.tests);
  const names = new Set(tests.flatMap(possibleNames));
  const notPassed = new Set(tests.filter((t) => t.outcome !== 'passed').flatMap(possibleNames));
  const hasLoadError = observed.some(({ errors }) => errors.length > 0);
  const isAmong = (known: ReadonlySet<string>, { id }: TestResult): boolean =>
    id.split(' > ').some((_, at, parts) => known.has(lettersOf(parts.slice(at).join(''))));

  return junit.flatMap((report) => {
    const own = report.tests.filter((test) => !isAmong(names, test));
    // Reporters also write a file that did not load, or a failed hook, as a case.
    const unexplained = hasLoadError ? own.filter((test) => !hasFailed(test)) : own;
    const echoes = report.tests.length - own.length;
    if (unexplained.length > echoes) return report;
    const contradicting = report.tests.filter(
      (test) => hasFailed(test) && isAmong(names, test) && !isAmong(notPassed, test),
    );
    // Such a failure is kept with its passing namesakes, in case the runner retried it.
    const ids = new Set(contradicting.map(({ id }) => id));
    const kept = [...unexplained, ...report.tests.filter(({ id }) => ids.has(id))];
    const errors = hasLoadError ? [] : report.errors;
    const isEmpty = kept.length + errors.length === 0 && report.problem === null;
    return isEmpty ? [] : { ...report, tests: kept, errors };
  });
}
