// Which bugs to plant, and in what order.
import { groupBy } from '../lib/collections.js';
import { mutationsOf } from '../syntax/mutants.js';
import { contains } from '../syntax/nodes.js';
import type { Mutation } from '../syntax/rules.js';
import { scopeOf } from '../syntax/statements.js';
import type { Coverage } from './coverage.js';
import type { ChangedSource, CountedDecision, CountedStatement } from './sources.js';

export interface Mutant extends Mutation {
  readonly source: ChangedSource;
  readonly statement: CountedStatement;
  /** The file and function that it is in. */
  readonly scope: string;
  /** A counter that only the tests that can notice it leave, if there is one. */
  readonly counter?: number;
  /** The counters show that no test gives it a chance to be noticed. */
  readonly isLikelyGap: boolean;
}

/**
 * `invalid`: it did not build or run. `unsteady`: its tests do not pass without it either.
 * `held_back`: a check that might notice it can reach lasting state.
 */
export type MutantOutcome =
  'caught' | 'survived' | 'invalid' | 'unsteady' | 'held_back' | 'untried';

/** The same for one mutant on every machine. */
export function keyOf({ source, node, text }: Mutant): string {
  return JSON.stringify([source.file.path, node.start, node.end, text]);
}

/** Decisions that never went the other way, unless a line that no test runs already says so. */
function oneSided(
  statement: CountedStatement,
  unrun: readonly CountedStatement[],
  { reaches, countsBranches }: Coverage,
): CountedDecision[] {
  if (!countsBranches || unrun.some(({ node }) => contains(statement.node, node))) return [];
  return statement.decisions.filter(({ counter }) => !reaches.has(counter));
}

/**
 * Negating a choice between two values is noticed if either side is checked, so the side that fewer
 * tests take is dropped instead. An `if` is not treated so, as it may be a shortcut that changes nothing.
 */
function rarestChoice({ decisions }: CountedStatement, { reaches }: Coverage): CountedDecision[] {
  const countOf = ({ counter }: CountedDecision): number => reaches.get(counter)?.tests.size ?? 0;
  return decisions
    .filter((decision) => decision.choosesValue && countOf(decision) > 0)
    .sort((a, b) => countOf(a) - countOf(b));
}

function mutantsIn(source: ChangedSource, coverage: Coverage): Mutant[] {
  const { file } = source;
  const hasRun = ({ counter }: CountedStatement): boolean => coverage.reaches.has(counter);
  const unrun = source.statements.filter((statement) => !hasRun(statement));
  const candidates = source.statements.filter(hasRun).flatMap((statement) => {
    const site = { source, statement, scope: `${file.path} ${scopeOf(statement)}` };
    const others = [...rarestChoice(statement, coverage), ...mutationsOf(statement, file)];
    return [
      ...oneSided(statement, unrun, coverage).map((it) => ({ ...it, ...site, isLikelyGap: true })),
      ...others.map((it) => ({ ...it, ...site, isLikelyGap: false })),
    ];
  });
  return [...groupBy(candidates, ({ node }) => String(node.line)).values()].flatMap(
    (line) => line.find(({ isLikelyGap }) => isLikelyGap) ?? line.slice(0, 1),
  );
}

/** One mutant for each changed line that ran: every function's first, then every function's second. */
export function planMutants(changed: readonly ChangedSource[], coverage: Coverage): Mutant[] {
  const likelyFirst = (a: Mutant, b: Mutant): number =>
    Number(b.isLikelyGap) - Number(a.isLikelyGap);
  const all = changed.flatMap((source) => mutantsIn(source, coverage)).sort(likelyFirst);
  return [...groupBy(all, ({ scope }) => scope).values()]
    .flatMap((mutants) => mutants.map((mutant, turn) => ({ mutant, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ mutant }) => mutant);
}
