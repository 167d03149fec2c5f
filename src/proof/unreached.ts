// A counter that did not run shows that no test runs its statement, unless there is a reason here.
import type { Session } from '../execute/session.js';
import type { TestResult } from '../model/test-report.js';
import { ancestors, isFunction, type SyntaxNode } from '../syntax/nodes.js';
import { forAnotherPlatformIn, isNamedForAnotherPlatform } from '../syntax/platforms.js';
import { OUT_OF_TIME, type ProofContext } from './context.js';
import { countStatement, hasLoadCounter, instrument, withLoadCheck } from './instrument.js';
import type { ChangedSource, CountedStatement } from './sources.js';
import type { Reach } from './trace.js';

type Reaches = ReadonlyMap<number, Reach>;
/** The reason for each counter that shows nothing. */
export type Doubts = Map<number, string>;

const RUNS_ELSEWHERE = 'it runs where coverage counters cannot be used';
/** A test stops at its first failure, so each run may show one function only. */
const MOST_CALL_CHECKS = 3;

export function doubtAll(statements: readonly CountedStatement[], reason: string): Doubts {
  return new Map(statements.map(({ counter }) => [counter, reason]));
}

export function hasRun({ statements, loadCounter }: ChangedSource, reaches: Reaches): boolean {
  return reaches.has(loadCounter) || statements.some(({ counter }) => reaches.has(counter));
}

/** The statements that no test here is expected to run, and that none did. */
export function findExcused(changed: readonly ChangedSource[], reaches: Reaches): Doubts {
  const excused: Doubts = new Map();
  for (const source of changed) {
    const { file, statements, isOmitted } = source;
    const isForAnotherPlatform = forAnotherPlatformIn(file);
    const isForeignFile = !hasRun(source, reaches) && isNamedForAnotherPlatform(file.path);
    for (const { node, counter } of statements.filter((it) => !reaches.has(it.counter))) {
      if (isOmitted) excused.set(counter, "the base's coverage settings leave it out");
      else if (isForeignFile || isForAnotherPlatform(node))
        excused.set(counter, 'some of its code is for another platform');
    }
  }
  return excused;
}

/** A file whose counters never ran is either not loaded, or loaded where they cannot write. A load check tells which. */
export async function doubtUnloaded(
  context: ProofContext,
  session: Session,
  silent: readonly ChangedSource[],
  mayRunElsewhere: boolean,
): Promise<Doubts> {
  const unloaded = silent.filter(hasLoadCounter);
  const because = (reason: string): Doubts =>
    doubtAll(
      unloaded.flatMap((it) => it.statements),
      reason,
    );
  if (unloaded.length === 0) return new Map();
  if (mayRunElsewhere) return because('the tests may run a built copy of it');
  // A load check is a planted bug.
  const { heldBack } = context.limitedTo('bugs');
  if (heldBack) return because(heldBack);
  const files = new Map(unloaded.map(withLoadCheck));
  const result = await context.run(session, { files, select: undefined });
  if (!result) return because(OUT_OF_TIME);
  return context.isGreen(result, context.passing) ? new Map() : because(RUNS_ELSEWHERE);
}

interface SilentFunction {
  readonly source: ChangedSource;
  readonly statements: readonly CountedStatement[];
}

/** The outermost functions in which no counter ran. */
function silentIn(source: ChangedSource, reaches: Reaches, known: Doubts): SilentFunction[] {
  const reached = source.statements.filter(({ counter }) => reaches.has(counter));
  const entered = new Set(reached.flatMap(({ node }) => ancestors(node)));
  const isSilent = (node: SyntaxNode): boolean => isFunction(node) && !entered.has(node);
  const byFunction = new Map<SyntaxNode, CountedStatement[]>();
  for (const statement of source.statements) {
    if (reaches.has(statement.counter) || known.has(statement.counter)) continue;
    const own = ancestors(statement.node).findLast(isSilent);
    if (own) byFunction.set(own, [...(byFunction.get(own) ?? []), statement]);
  }
  return [...byFunction.values()].map((statements) => ({ source, statements }));
}

/**
 * A function can be turned into text and run in a page or a worker, where its counters do nothing.
 * A call check makes each silent function throw, which tests then notice wherever it runs.
 */
export async function doubtUncalled(
  context: ProofContext,
  session: Session,
  loaded: readonly ChangedSource[],
  { reaches, known, tests }: { reaches: Reaches; known: Doubts; tests: readonly TestResult[] },
): Promise<Doubts> {
  const doubts: Doubts = new Map();
  if (context.limitedTo('bugs').heldBack) return doubts;
  let open = loaded
    .filter(({ file }) => file.rules.instrumentation.failOnCall)
    .flatMap((source) => silentIn(source, reaches, known));
  const markOf = ({ statements: [first] }: SilentFunction): string =>
    `countercheck-call-${first?.counter ?? 0}-`;
  for (let turn = 1; open.length > 0; turn++) {
    const plans = open.map((each) => {
      const { source, statements } = each;
      const call = source.file.rules.instrumentation.failOnCall?.(markOf(each));
      return { source, wraps: statements.flatMap((it) => countStatement(it, source.file, call)) };
    });
    const files = instrument(plans, session.traceFile);
    const result = await context.run(session, { files, select: context.select(tests) });
    if (!result || context.isGreen(result, tests)) break;
    const said = context
      .newFailuresIn(result)
      .map(({ message = '' }) => message)
      .join();
    const named = turn < MOST_CALL_CHECKS ? open.filter((each) => said.includes(markOf(each))) : [];
    const called = named.length > 0 ? named : open;
    for (const { counter } of called.flatMap((it) => it.statements))
      doubts.set(counter, RUNS_ELSEWHERE);
    open = open.filter((each) => !called.includes(each));
  }
  return doubts;
}
