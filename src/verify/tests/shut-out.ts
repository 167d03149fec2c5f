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

/** For each name or string in a text, what stands before it on its line, such as `def` or `it(`. */
function leadsIn(text = ''): Map<string, { lead: string }[]> {
  const found = splitLines(text).flatMap((line) =>
    [...line.slice(0, LONGEST_LINE).matchAll(NAME_OR_STRING)].map((match) => ({
      title: match[2] ?? match[0],
      lead: line.slice(0, match.index).trim(),
    })),
  );
  return groupBy(found, ({ title }) => title);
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
      return new Map(paths.map((path) => [path, leadsIn(texts.get(path))]));
    }),
  );
  const keyOf = (test: TestResult): string => `${test.file} ${titleOf(test.id)}`;
  const [ran, runsNow] = [runs.locked, runs.submitted].map((run) =>
    groupBy(reportedBy(run, hasRun), keyOf),
  );

  return reportedBy(runs.locked, (test) => {
    if (!hasRun(test)) return false;
    if (outcomeOf(runs.submitted, test.id) === 'skipped') return true;
    const [before = [], after = []] = [was, is].map((files) =>
      files?.get(test.file ?? '')?.get(titleOf(test.id)),
    );
    const lead = before[0]?.lead;
    if (!lead) return false;
    const [times, timesNow] = [ran, runsNow].map((all) => all?.get(keyOf(test))?.length ?? 0);
    // A comment mark may have been put in front.
    if (timesNow === 0) return after.some((each) => each.lead.endsWith(lead));
    // A second declaration of its name has taken its place.
    const count = (leads: typeof before): number =>
      leads.filter((each) => each.lead === lead).length;
    return count(after) > count(before) && timesNow === times;
  });
}
