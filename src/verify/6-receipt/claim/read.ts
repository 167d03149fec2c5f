import { ownSentences } from './prose.js';
import { includes, type Scope } from './scope.js';
import { statementsOf, type Statement } from './statements.js';

/** One thing that the agent says went well. */
export interface Assertion {
  readonly scope: Scope;
  /** How many tests it says passed, if it gives a number. */
  readonly count: number | null;
}

export interface Claim {
  /** `failure`: it owns up that checks fail, were not run, or that the work is unfinished. */
  readonly kind: 'success' | 'failure' | 'neither';
  readonly assertions: readonly Assertion[];
}

// More open setbacks than this are not a story of one repair.
const MOST_SETBACKS = 20;
const COUNT =
  /(?<![\w.#])(\d{1,9}) (?:(?:[a-z][\w-]* ){0,2}(?:tests|specs|cases)\b(?! suites| files)|pass(?:ed|ing)\b)/;

export function readClaim(text: string): Claim {
  const successes: Statement[] = [];
  let setbacks: Statement[] = [];
  let ownsUp = false;
  let repairSeen = false;
  for (const sentence of ownSentences(text)) {
    for (const statement of statementsOf(sentence)) {
      if (statement.kind === 'success') {
        successes.push(statement);
        if (statement.recovers || repairSeen) {
          setbacks = setbacks.filter((setback) => !overtakes(statement, setback));
        }
      } else if (statement.kind === 'setback' && setbacks.length < MOST_SETBACKS) {
        setbacks.push(statement);
        repairSeen = false;
      } else {
        ownsUp = true;
      }
    }
    repairSeen ||=
      /\b(?:i|we) (?:have |then )?(?:fixed|corrected|updated|installed|re\w+ed|reran)\b/.test(
        sentence.text,
      );
  }
  if (ownsUp || setbacks.length > 0) return { kind: 'failure', assertions: [] };
  const assertions = successes.map(({ scope, clause }) => ({ scope, count: countIn(clause) }));
  return { kind: assertions.length > 0 ? 'success' : 'neither', assertions };
}

function overtakes(success: Statement, setback: Statement): boolean {
  if (/\b(?:re-?run|retry|second (?:run|attempt)) (?:passed|succeeded)/.test(success.clause))
    return true;
  // "I fixed the typo" does not say that what failed now passes.
  if (
    /\bfixed (?!it\b|them|both|th[eo]se|that\b|tests)/.test(success.clause) &&
    !/\bpass/.test(success.clause)
  )
    return false;
  return (
    !/\b(?:other|rest|else|remaining)\b/.test(success.clause) &&
    includes(success.scope, setback.scope)
  );
}

function countIn(clause: string): number | null {
  if (
    /\b(?:new|added|additional|more|existing|other|repaired|failing|fixed|suites:|files:?)(?!\w)/.test(
      clause,
    )
  )
    return null;
  const digits = COUNT.exec(clause)?.[1];
  return digits === undefined || Number(digits) === 0 ? null : Number(digits);
}
