// Counters can break a test that reads the source, as one of its size does. Such a test is set aside
// and named, and proof measures with the others.
import type { ExperimentResult, Session } from '../execute/session.js';
import { listSome, oneLine, truncate } from '../lib/text.js';
import type { Proof } from '../model/proof.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { applyEdits } from '../syntax/text-edits.js';
import { passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import type { Mutant, MutantOutcome } from './mutants.js';

/** The tests that failed with counters, if all the others passed. Otherwise the counters broke the build. */
export function findBroken(
  context: ProofContext,
  result: ExperimentResult | null,
  expected: readonly TestResult[],
): TestResult[] {
  if (!result) return [];
  const known = new Set(idsOf(context.passing));
  const failed = context.newFailuresIn(result).filter(({ id }) => known.has(id));
  return context.without(failed).isGreen(result, expected) ? failed : [];
}

/** It leaves no question open, so it does not lower the status. */
export function describeSetAside({ setAside }: Coverage): Proof['not_measured'] {
  const ids = [...new Set(idsOf(setAside))].map((id) => truncate(oneLine(id), 120));
  const reason = `set aside for failing with coverage counters in the source: ${listSome(ids)}`;
  return ids.length > 0 ? [{ path: null, reason }] : [];
}

/** A test that is set aside may be the one that holds a line, so survivors meet it with no counters. */
export async function retryWithoutCounters(
  context: ProofContext,
  session: Session,
  { setAside, reaches }: Coverage,
  outcomes: ReadonlyMap<Mutant, MutantOutcome>,
): Promise<Map<Mutant, MutantOutcome>> {
  const aside = new Set(idsOf(setAside));
  const settled = new Map(outcomes);
  for (const [mutant, outcome] of outcomes) {
    const { source, statement, node, text } = mutant;
    const reaching = [...(reaches.get(statement.counter)?.tests ?? [])];
    const tests = reaching.filter(({ id }) => aside.has(id));
    if (outcome !== 'survived' || tests.length === 0) continue;
    const passesWith = async (files: Map<string, string>): Promise<boolean | null> => {
      const result = await context.run(session, { files, select: context.select(tests) });
      return result && tests.every(({ id }) => passedIn(result).has(id));
    };
    const edit = { start: node.start, end: node.end, text };
    const passes = await passesWith(
      new Map([[source.file.path, applyEdits(source.file.source, [edit])]]),
    );
    if (passes) continue;
    const control = passes === null ? null : await passesWith(new Map());
    settled.set(mutant, control ? 'caught' : control === null ? 'untried' : 'unsteady');
  }
  return settled;
}
