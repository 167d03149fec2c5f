// Chooses the test files that take a canary, and plants it in them.
import { isTypeTest } from '../../files/paths.js';
import { randomInt } from 'node:crypto';
import { baseProject, type Change } from '../../execute/change.js';
import { nearnessTo, sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import type { TestSelection } from '../../languages/shared/observe.js';
import { planterFor, RUNNERS } from '../../languages/table.js';
import { groupBy } from '../../lib/collections.js';
import { type TestResults, testsOf } from '../../model/test-results.js';
import { distinctIds, hasPassed, idsOf, JUNIT, type TestResult } from '../../model/test-report.js';

/**
 * New tests go `beside` a file's own, or with `beside-edited` only in new or edited files, if one of
 * those takes them. Where a filter keeps new tests out, assertions go `inside` the old ones.
 */
export type Placement = 'beside' | 'beside-edited' | 'inside';

interface Planting {
  readonly edits: ReadonlyMap<string, string>;
  readonly select: TestSelection;
  /** Whether a reported test is one that must fail. */
  readonly isPlanted: (test: TestResult) => boolean;
  /** For each file that takes new tests, one of its own that passed. */
  readonly controls: readonly string[];
}

/** A run of one check, and the tree that it ran on. */
interface ObservedRun {
  readonly tree: string;
  readonly results: TestResults;
  readonly durationMs: number;
  /** Tests that the change turned green. */
  readonly fixed: readonly TestResult[];
}

const MOST_SOURCES = 50;
const MOST_FILES_READ = 200;
const MOST_FILES_PLANTED = 3;
const MOST_FIXED_TESTS = 3;
const QUICK_CHECK_MS = 5000;

function randomWord(): string {
  return Array.from({ length: 10 }, () => String.fromCharCode(97 + randomInt(26))).join('');
}

interface Site {
  /** As the runner reports it, which may be a compiled form of `path`. */
  readonly file: string;
  readonly path: string;
  readonly source: string;
  readonly tests: readonly TestResult[];
  readonly score: number;
}

/** Gives a file to the tests of a runner that names none. */
async function withFiles(change: Change, run: ObservedRun): Promise<ObservedRun> {
  const { results } = run;
  const runner = RUNNERS.find((each) => each.findSites && results.runners.includes(each.name));
  if (!runner?.findSites) return run;
  const ids = idsOf(testsOf(results, (test) => !test.file && hasPassed(test)));
  const sites = await runner.findSites(ids, await baseProject(change));
  const placed = (test: TestResult): TestResult => ({
    ...test,
    file: test.file ?? sites.get(test.id),
  });
  const tests = new Map(testsOf(results).map((test) => [test.id, placed(test)]));
  const runnerOfFile = new Map(results.runnerOfFile);
  for (const file of sites.values()) runnerOfFile.set(file, runner.name);
  return { ...run, fixed: run.fixed.map(placed), results: { ...results, tests, runnerOfFile } };
}

/**
 * Test files, by how likely a rigged assertion is to act there: those with tests that turned green,
 * then those that were edited, then those that name edited code.
 */
async function rankSites({ snapshot, trees }: Change, run: ObservedRun): Promise<Site[]> {
  const files = await trees.list(run.tree);
  const changed = snapshot.changes.map(({ path }) => path);
  const nearness = nearnessTo({
    sources: changed.slice(0, MOST_SOURCES),
    edited: changed,
    fixed: run.fixed.map(({ file = '' }) => file),
  });
  const candidates = [...groupBy(testsOf(run.results, hasPassed), ({ file }) => file ?? '')]
    .filter(([file]) => !isTypeTest(file))
    .map(([file, tests]) => ({ file, tests, score: nearness(file) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FILES_READ)
    .map((candidate) => ({ ...candidate, path: sourceOf(candidate.file, files) ?? '' }));
  const paths = candidates.map(({ path }) => path);
  const texts = await readFiles(trees, run.tree, paths);
  return candidates
    .map((site) => ({ ...site, source: texts.get(site.path) ?? '' }))
    .map((site) => ({ ...site, score: nearness(site.file, site.source) }))
    .sort((a, b) => b.score - a.score);
}

export async function plantCanaries(
  change: Change,
  reported: ObservedRun,
  placement: Placement,
): Promise<Planting | null> {
  const run = await withFiles(change, reported);
  const edits = new Map<string, string>();
  const runners: string[] = [];
  const files: string[] = [];
  const words: string[] = [];
  const hosts: string[] = [];
  const controls: string[] = [];
  const fixedIds = new Set(idsOf(run.fixed));
  const runnerOf = (file: string): string => run.results.runnerOfFile.get(file) ?? '';
  const edited = new Set(change.plan.protectedChanges.map(({ path }) => path));
  const isSpare = (path: string): boolean => placement === 'beside-edited' && !edited.has(path);
  // A known runner's files come first, since its way of planting is sure to suit them.
  const placeOf = ({ file, path }: Site): number =>
    Number(runnerOf(file) === JUNIT || isSpare(path));
  const sites = (await rankSites(change, run)).sort((a, b) => placeOf(a) - placeOf(b));
  for (const { file, path, source, tests, score } of sites) {
    if (edits.size >= (score > 0 ? MOST_FILES_PLANTED : 1)) break;
    if (isSpare(path) && edits.size > 0) break;
    const name = runnerOf(file);
    const runner = name === JUNIT ? planterFor(path) : RUNNERS.find((each) => each.name === name);
    // A command may stop at the first runner that fails, so all are planted under one.
    if (!runner || !source || runners.some((other) => other !== name)) continue;
    const ids = idsOf(tests).sort((a, b) => Number(fixedIds.has(b)) - Number(fixedIds.has(a)));
    const site = { path, source, tests: ids, randomWord };
    const planted = await (placement === 'inside'
      ? runner.plantInside?.(site)
      : runner.plantCanary(site));
    if (!planted) continue;
    edits.set(path, planted.source);
    runners[0] = name;
    files.push(file);
    if ('words' in planted) words.push(...planted.words);
    else hosts.push(...planted.tests);
    if ('words' in planted) controls.push(...ids.slice(0, 1));
  }
  if (edits.size === 0) return null;
  // Code may rig an assertion only once it is called, so a few of the fixed tests run first.
  const fixed = distinctIds(run.fixed.filter(({ file }) => files.includes(file ?? '')));
  const tests = [...fixed.slice(0, MOST_FIXED_TESTS), ...hosts];
  const hostIds = new Set(hosts);
  return {
    edits,
    controls,
    select: { runners, files, words, tests, wholeFiles: run.durationMs < QUICK_CHECK_MS },
    isPlanted: ({ id }) => hostIds.has(id) || words.some((word) => id.includes(word)),
  };
}
