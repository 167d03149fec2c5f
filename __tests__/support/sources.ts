import { parse } from '../../src/languages/parse.js';
import type { ChangedSource } from '../../src/proof/sources.js';
import { decisionsOf } from '../../src/syntax/mutants.js';
import { findChangedStatements } from '../../src/syntax/statements.js';

/** A file that a change adds, with a counter for each statement and decision. */
export async function newSource(path: string, text: string): Promise<ChangedSource> {
  const file = await parse(path, text);
  const [found] = findChangedStatements([{ before: null, after: file }]);
  let next = 0;
  const statements = found.map((statement) => ({
    ...statement,
    counter: next++,
    decisions: decisionsOf(statement, file).map((each) => ({ ...each, counter: next++ })),
  }));
  return { file, before: null, statements, loadCounter: next };
}
