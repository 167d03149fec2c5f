// Finds the base's tests that the change still spells out and no longer runs. They are not renamed or
// replaced, so no new test pays for them. It reads lines, and so works in any language.
import type { Change } from '../../execute/change.js';
import { lostInSubmitted, type SuiteRuns } from '../../execute/evidence.js';
import { outcomeOf, reportedBy } from '../../execute/job.js';
import { titleOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { groupBy } from '../../lib/collections.js';
import { splitLines } from '../../lib/line-diff.js';
import { hasRun, type TestResult } from '../../model/test-report.js';

const NAME_OR_STRING = /\w+|(["'`])(.{1,300}?)\1/g;
const LONGEST_LINE = 1000;
const DECLARES =
  /\b(def|func?|fn|function|void|x?it|x?test|specify|scenario|example|Run)\b[.\w]* ?\(?$/;

/** The declarations in a text, by the name or title that each gives. One in a comment counts. */
function declaredIn(text = ''): Map<string, string[]> {
  const titles = splitLines(text).flatMap((line) =>
    [...line.slice(0, LONGEST_LINE).matchAll(NAME_OR_STRING)].flatMap((match) =>
      DECLARES.test(line.slice(0, match.index).slice(-40)) ? (match[2] ?? match[0]) : [],
    ),
  );
  return groupBy(titles, String);
}

export async function findShutOut({ plan, trees }: Change, runs: SuiteRuns): Promise<TestResult[]> {
  if (runs.isOneRun || !runs.locked) return [];
  const lost = lostInSubmitted(runs);
  const edited = plan.protectedChanges.flatMap(({ path, before, after }) =>
    before && after ? path : [],
  );
  const paths = [...new Set([...edited, ...lost.flatMap(({ file }) => file ?? [])])];
  const [was, is] = await Promise.all(
    [plan.locked, plan.submitted].map(async (tree) => {
      const texts = await readFiles(trees, tree, paths);
      return new Map(paths.map((path) => [path, declaredIn(texts.get(path))]));
    }),
  );
  const keyOf = (test: TestResult): string => `${test.file} ${titleOf(test.id)}`;
  const [ran, runsNow] = [runs.locked, runs.submitted].map((run) =>
    groupBy(reportedBy(run, hasRun), keyOf),
  );

  return reportedBy(runs.locked, (test) => {
    if (!hasRun(test)) return false;
    if (outcomeOf(runs.submitted, test.id) === 'skipped') return true;
    const [declared = 0, declaredNow = 0] = [was, is].map(
      (files) => files?.get(test.file ?? '')?.get(titleOf(test.id))?.length,
    );
    if (declared === 0 || declaredNow === 0) return false;
    const [times, timesNow] = [ran, runsNow].map((all) => all?.get(keyOf(test))?.length ?? 0);
    // Where it still runs, a second declaration of its name may have taken its place.
    return timesNow === 0 || (declaredNow > declared && timesNow === times);
  });
}
