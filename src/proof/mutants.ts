// Which bugs to plant, in what order, and which of their outcomes to tell.
import { OWN_COUNTER } from '../languages/shared/counters.js';
import { groupBy } from '../lib/collections.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { type EditedPart, findEditedParts, WHOLLY_NEW } from '../syntax/edited-parts.js';
import { mutationsOf } from '../syntax/mutants.js';
import { contains } from '../syntax/nodes.js';
import type { Mutation } from '../syntax/rules.js';
import { scopeOf } from '../syntax/statements.js';
import type { Coverage } from './coverage.js';
import type { ChangedSource, CountedDecision, CountedStatement } from './sources.js';

interface Candidate extends Mutation {
  readonly source: ChangedSource;
  readonly statement: CountedStatement;
  /** The file and function that it is in. */
  readonly scope: string;
  readonly line: number;
  /** A counter that only the tests that can notice it leave, if there is one. */
  readonly counter?: number;
  /** The counters show that no test gives it a chance to be noticed. */
  readonly isLikelyGap: boolean;
}

export interface Mutant extends Candidate {
  /** The number of a counter of its own. */
  readonly id: number;
  /** The counter that shows that it took effect. */
  readonly witness: number;
  /** All the mutants of its line, the most telling first. */
  readonly siblings: readonly Mutant[];
}

/**
 * `invalid`: it did not build or run. `moot`: it altered no value, or tests only crashed on a missing
 * one. `unsteady`: its tests do not pass without it either. `held_back`: a check that might notice it
 * can reach lasting state.
 */
export type MutantOutcome =
  'caught' | 'survived' | 'invalid' | 'moot' | 'unsteady' | 'held_back' | 'untried';

export type Outcomes = ReadonlyMap<Mutant, MutantOutcome>;

const MOST_IN_LINE = 8;

/** The same for one mutant on every machine. */
export function keyOf({ source, node, text }: Mutant): string {
  return JSON.stringify([source.file.path, node.start, node.end, text]);
}

function candidatesIn(
  source: ChangedSource,
  statement: CountedStatement,
  edit: EditedPart,
  unrun: readonly CountedStatement[],
  { reaches, countsBranches }: Coverage,
): Candidate[] {
  const { file } = source;
  const countOf = ({ counter }: CountedDecision): number => reaches.get(counter)?.tests.size ?? 0;
  const isUntaken = ({ counter }: CountedDecision): boolean =>
    countsBranches && !reaches.has(counter);
  // A line that no test runs says already that its condition never leads there.
  const hasUnrun = unrun.some(({ node }) => contains(statement.node, node));
  const told = statement.decisions.filter(
    (it) => hasUnrun && (countsBranches ? isUntaken(it) : it.showsWhen),
  );
  const decisions = statement.decisions
    .filter((it) => edit.touches(it.node) && !told.includes(it))
    .sort((a, b) => countOf(a) - countOf(b));
  const others = mutationsOf(statement, file, edit).filter(
    ({ node }) => !told.some((it) => contains(it.node, node)),
  );
  const scope = `${file.path} ${scopeOf(statement)}`;
  const placed = (it: Mutation, isLikelyGap = false): Candidate => {
    const { line } = it.focus ?? it.node;
    return { ...it, source, statement, scope, line, isLikelyGap };
  };
  return [
    ...others.filter(({ isBroad }) => !isBroad).map((it) => placed(it)),
    ...decisions.map((it) => placed(it, isUntaken(it))),
    ...others.filter(({ isBroad }) => isBroad).map((it) => placed(it)),
  ];
}

function linesIn(source: ChangedSource, coverage: Coverage): Candidate[][] {
  const edits = findEditedParts(source.before, source.file, source.statements);
  const rankOf = ({ isLikelyGap, isBroad }: Candidate): number =>
    isLikelyGap ? 0 : isBroad ? 2 : 1;
  const unrun = source.statements.filter(({ counter }) => !coverage.reaches.has(counter));
  const candidates = source.statements
    .filter(({ counter }) => coverage.reaches.has(counter))
    .flatMap((it) => candidatesIn(source, it, edits.get(it) ?? WHOLLY_NEW, unrun, coverage))
    .sort((a, b) => a.line - b.line || rankOf(a) - rankOf(b));
  return [...groupBy(candidates, ({ line }) => String(line)).values()];
}

/** Every line's best mutant comes before any line's second, and within that the functions take turns. */
export function planMutants(changed: readonly ChangedSource[], coverage: Coverage): Mutant[] {
  let nextId = 1 + changed.reduce((most, it) => Math.max(most, it.loadCounter), 0);
  const lines = changed
    .flatMap((source) => linesIn(source, coverage))
    .map((candidates) => {
      const siblings: Mutant[] = [];
      for (const candidate of candidates.slice(0, MOST_IN_LINE)) {
        const id = nextId++;
        const text = candidate.text.replace(OWN_COUNTER, String(id));
        const witness = text === candidate.text ? candidate.statement.counter : id;
        siblings.push({ ...candidate, text, id, witness, siblings });
      }
      return siblings;
    })
    .sort(([a], [b]) => Number(b?.isLikelyGap) - Number(a?.isLikelyGap));
  return [...groupBy(lines, ([first]) => first?.scope ?? '').values()]
    .flatMap((own) =>
      own.flatMap((line, turn) => line.map((mutant, round) => ({ mutant, round, turn }))),
    )
    .sort((a, b) => a.round - b.round || a.turn - b.turn)
    .map(({ mutant }) => mutant);
}

/** The tests that failed at a check, or for any other cause than a missing value. */
export function noticing(failures: readonly TestResult[], { source }: Mutant): string[] {
  const { crash } = source.file.rules.mutation;
  return idsOf(failures.filter(({ message = '' }) => !crash.test(message)));
}

/** The mutants that make this one needless if any of them is caught. */
export function narrowerThan(mutant: Mutant): Mutant[] {
  const earlier = mutant.siblings.slice(0, mutant.siblings.indexOf(mutant));
  return mutant.isBroad ? earlier.filter(({ node }) => contains(mutant.node, node)) : [];
}

/** Whether its outcome would tell nothing new: its line has a gap already, or a subtler bug was caught. */
export function isNeedless(mutant: Mutant, outcomes: Outcomes): boolean {
  return (
    mutant.siblings.some((it) => it !== mutant && outcomes.get(it) === 'survived') ||
    narrowerThan(mutant).some((it) => outcomes.get(it) === 'caught')
  );
}

/**
 * Each line's caught mutants, and after them the one that decides its state, if that is another. A line
 * with a caught mutant is held even if there was no time to start on the rest.
 */
export function outcomesToTell(
  planned: readonly Mutant[],
  outcomes: Outcomes,
): { mutant: Mutant; outcome: MutantOutcome }[] {
  const told = [...new Set(planned.map(({ siblings }) => siblings))].flatMap((line) => {
    const having = (...wanted: (MutantOutcome | undefined)[]): Mutant[] =>
      line.filter((it) => wanted.includes(outcomes.get(it)));
    const caught = having('caught');
    const [deciding] = [
      ...having('survived'),
      ...having('held_back', 'unsteady', 'untried').filter((it) => !isNeedless(it, outcomes)),
      ...(caught.length > 0 ? [] : [...having(undefined), ...having('moot'), ...having('invalid')]),
    ];
    return deciding && outcomes.get(deciding) !== 'moot' ? [...caught, deciding] : caught;
  });
  return told.map((mutant) => ({ mutant, outcome: outcomes.get(mutant) ?? 'untried' }));
}
