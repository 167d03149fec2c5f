// A gap says what to write: the function, the bug, and the nearest test to extend.
import { readFiles } from '../files/trees.js';
import { truncate } from '../lib/text.js';
import type { TestResult } from '../model/test-report.js';
import { scopeOf } from '../syntax/statements.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import type { Mutant, MutantOutcome } from './mutants.js';

const MOST_FILES_READ = 50;
const LONGEST_TITLE = 80;

const titleOf = ({ id }: TestResult): string =>
  id
    .split(/::| > /)
    .at(-1)
    ?.replace(/^[\w./-]+\.(?=test)/i, '') ?? id;

/** A test's text, taken to reach from its title to the next. Under some runners counters know only its file. */
function textOf(test: TestResult, others: readonly TestResult[], file: string): string {
  const startOf = (each: TestResult): number => file.indexOf(titleOf(each).replace(/[[/].*/s, ''));
  const start = startOf(test);
  const later = others.filter((it) => it.file === test.file).map(startOf);
  return start < 0 ? '' : file.slice(start, Math.min(...later.filter((at) => at > start)));
}

/** Gives each survivor the whole sentence of its gap as its description. */
export async function describeSurvivors(
  { change }: ProofContext,
  { reaches }: Coverage,
  results: readonly { mutant: Mutant; outcome: MutantOutcome }[],
): Promise<{ mutant: Mutant; outcome: MutantOutcome }[]> {
  const edited = new Set(change.snapshot.changes.map(({ path }) => path));
  const isEdited = ({ file = '' }: TestResult): number => Number(edited.has(file));
  // New tests tend to come last, and to be about the change.
  const testsOf = ({ statement, counter = statement.counter }: Mutant): TestResult[] =>
    [...((reaches.get(counter) ?? reaches.get(statement.counter))?.tests ?? [])]
      .reverse()
      .sort((a, b) => isEdited(b) - isEdited(a))
      .slice(0, MOST_FILES_READ);
  const survivors = results.flatMap((it) => (it.outcome === 'survived' ? it.mutant : []));
  const files = new Set(survivors.flatMap(testsOf).flatMap(({ file }) => file ?? []));
  const texts = await readFiles(
    change.trees,
    change.plan.submitted,
    [...files].slice(0, MOST_FILES_READ),
  );
  return results.map(({ mutant, outcome }) => {
    if (outcome !== 'survived') return { mutant, outcome };
    const name = scopeOf(mutant.statement).replace(/(^anonymous)?:\d+$/, '');
    const tests = testsOf(mutant);
    const names = (test: TestResult): boolean =>
      textOf(test, tests, texts.get(test.file ?? '') ?? '').includes(`${name}(`);
    const nearest = tests.find(names) ?? tests[0];
    const description = [
      name && `in ${name}(): `,
      `no test notices ${mutant.description}`,
      nearest && `. Nearest test: "${truncate(titleOf(nearest), LONGEST_TITLE)}"`,
    ].join('');
    return { mutant: { ...mutant, description }, outcome };
  });
}
