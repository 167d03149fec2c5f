// A shard's part of proof. It tries its share of the mutants against the tests nearest to the change,
// and reports only those that are caught: to say that one survives takes every test.
import type { Change } from '../execute/change.js';
import type { Evidence } from '../execute/evidence.js';
import { NO_TESTS } from '../execute/job.js';
import type { WithSession } from '../execute/session.js';
import { isTestPath } from '../files/paths.js';
import { NEARNESS, nearnessTo } from '../files/tests.js';
import type { Shard } from '../model/shard.js';
import { JUNIT } from '../model/test-report.js';
import { ProofContext } from './context.js';
import { measureCoverage } from './coverage.js';
import { keyOf, planMutants } from './mutants.js';
import { depthOf } from './prove.js';
import { findSources, type Sources } from './sources.js';
import { tryMutants } from './try-mutants.js';

type Needs = Pick<Evidence, 'setup' | 'suite'>;

// Some runners take the files on their command line, whose length is limited.
const MOST_FILES = 100;

/** The change's own test files, or else those that are named after its source files. */
function findNearest({ plan }: Change, { testEdits, changed }: Sources): string[] {
  const edited = testEdits.filter(({ after }) => after).map(({ path }) => path);
  const nearness = nearnessTo({ sources: changed.map(({ file }) => file.path) });
  const hasSameName = (path: string): boolean => nearness(path) >= NEARNESS.sameName;
  const files = edited.length > 0 ? edited : plan.protectedPaths.filter(hasSameName);
  return files.filter((path) => isTestPath(path)).slice(0, MOST_FILES);
}

async function tryShare(
  change: Change,
  { setup, suite }: Needs,
  { index, count }: Shard,
  withSession: WithSession,
): Promise<string[]> {
  const baselines = new Map();
  const slice = new ProofContext(change, { setup, suite, baselines }).limitedTo('bugs');
  // Shards run side by side, so one shard's mutant could fail another's tests through such state.
  if (!slice.seesTests || slice.hasLastingState) return [];
  const sources = await findSources(slice);
  const statements = sources.changed.flatMap((source) => source.statements);
  const own = new Set(statements.filter((_, at) => at % count === index - 1));
  const runners = [...new Set(slice.runnerOfFile.values())];
  const files = findNearest(change, sources);
  if (own.size === 0 || files.length === 0 || runners.includes(JUNIT)) return [];

  const scope = { ...NO_TESTS, runners, files };
  return withSession({ stage: 'proof', tree: change.plan.submitted }, async (session) => {
    const options = { limitMs: slice.budgetMs / 4, isUnaltered: true };
    const control = await slice.run(session, { files: new Map(), select: scope }, options);
    if (!control || control.timedOut) return [];
    const nearest = slice.evidence.flatMap(({ check, locked }) => {
      const submitted = control.runs.find(({ result }) => result.name === check.name);
      return submitted ? { check, locked, submitted, isOneRun: false } : [];
    });
    const context = new ProofContext(
      change,
      { setup, suite: nearest, baselines },
      { scope },
    ).limitedTo('bugs');
    if (!context.seesTests) return [];
    const known = { redToGreen: [], embedsProject: setup.embedsProject };
    const coverage = await measureCoverage(context, session, sources, known);
    const mutants = planMutants(sources.changed, coverage).filter((it) => own.has(it.statement));
    const outcomes = await tryMutants(context.without(coverage.setAside), coverage, mutants, {
      session,
      withSession,
    });
    return mutants.filter((mutant) => outcomes.get(mutant) === 'caught').map(keyOf);
  });
}

/** The keys of the caught mutants. The run that gathers the shards tries all the others. */
export async function catchShare(
  change: Change,
  earlier: Needs,
  shard: Shard,
  withSession: WithSession,
): Promise<string[]> {
  const isGreen = earlier.suite.every(
    ({ check, submitted }) => submitted.result.passed || check.preexisting === 'allow',
  );
  const seesTests = earlier.suite.some(({ submitted }) => submitted.result.runners.length > 0);
  if (depthOf(change) !== 'full' || !isGreen || !seesTests) return [];
  return tryShare(change, earlier, shard, withSession).catch(() => {
    change.request.signal?.throwIfAborted();
    return [];
  });
}
