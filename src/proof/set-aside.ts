// Counters can break a test that reads the source, as one of its size does. Such a test is set aside
// and named, and proof measures with the others.
import type { Session } from '../execute/session.js';
import { listSome, oneLine, truncate } from '../lib/text.js';
import type { Proof } from '../model/proof.js';
import { idsOf } from '../model/test-report.js';
import { applyEdits } from '../syntax/text-edits.js';
import { passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import type { Mutant, MutantOutcome } from './mutants.js';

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
    const { source, statement } = mutant;
    const reaching = [...(reaches.get(statement.counter)?.tests ?? [])];
    const tests = reaching.filter(({ id }) => aside.has(id));
    if (outcome !== 'survived' || tests.length === 0) continue;
    const passesWith = async (files: Map<string, string>): Promise<boolean | null> => {
      const result = await context.run(session, { files, select: context.select(tests) });
      return result && tests.every(({ id }) => passedIn(result).has(id));
    };
    // Some mutants call the counters' runtime. Another of the line then shows whether the test looks there.
    const plain = [mutant, ...mutant.siblings].find(({ witness }) => witness === statement.counter);
    settled.set(mutant, 'unsteady');
    if (!plain) continue;
    const edit = { start: plain.node.start, end: plain.node.end, text: plain.text };
    const passes = await passesWith(
      new Map([[source.file.path, applyEdits(source.file.source, [edit])]]),
    );
    if (passes !== false) settled.set(mutant, passes ? 'survived' : 'untried');
    else if (plain === mutant && (await passesWith(new Map()))) settled.set(mutant, 'caught');
  }
  return settled;
}
