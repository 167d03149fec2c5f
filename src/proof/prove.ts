// A green run says that nothing known broke, and not that the work was done. This stage asks which
// tests went from red to green, whether they notice each edit being undone, which changed lines they
// run, and whether they notice a bug there.
import type { Change } from '../execute/change.js';
import type { Evidence } from '../execute/evidence.js';
import { skipped } from '../execute/journal.js';
import type { Session, WithSession } from '../execute/session.js';
import { type Finding, finding } from '../findings/finding.js';
import { errorMessage } from '../lib/errors.js';
import { oneLine, truncate } from '../lib/text.js';
import { PROOF_DEPTHS, type ProofDepth } from '../model/proof.js';
import type { StageRecord } from '../model/receipt.js';
import type { Edit } from '../syntax/edit.js';
import { ProofContext } from './context.js';
import { type Coverage, measureCoverage, NO_COVERAGE } from './coverage.js';
import { findHollowTests } from './hollow-tests.js';
import { findIdleAssertions } from './idle-assertions.js';
import {
  isNeedless,
  keyOf,
  type Mutant,
  type MutantOutcome,
  outcomesToTell,
  planMutants,
} from './mutants.js';
import { confirmRedToGreen, findRedToGreen, type RedToGreen } from './red-to-green.js';
import { retryWithoutCounters } from './set-aside.js';
import { findSources, type Sources } from './sources.js';
import { type Answers, notMeasured, summariseProof } from './summary.js';
import { describeSurvivors } from './survivors.js';
import { readTestEdits } from './test-edits.js';
import { tryMutants } from './try-mutants.js';
import { type EditOutcome, type Known, noticedOnBase, planUndoing, undoEdits } from './undo.js';
import { findUnrunTests } from './unrun-tests.js';

type ProofNeeds = Pick<Evidence, 'setup' | 'suite' | 'baselines'>;
type Proved = Pick<Evidence, 'proof' | 'proofOfFix'> & { readonly record: StageRecord };

/** Where the check file requires proof, a flag can raise the depth but not lower it. */
export function depthOf({ request, rules }: Change): ProofDepth {
  const { depth, require } = rules.file.proof;
  const asked = request.proof ?? depth;
  return require && PROOF_DEPTHS.indexOf(asked) < PROOF_DEPTHS.indexOf(depth) ? depth : asked;
}

export function whyNoProof(change: Change): string {
  return depthOf(change) === 'none' ? 'proof is switched off' : 'the checks did not all pass';
}

/** Undoes edits in the checks that may run altered code, in a new copy unless it `shares` one with the mutants. */
async function undo(
  context: ProofContext,
  known: Known,
  withSession: WithSession,
  shares?: { session: Session; plant: (session: Session) => Promise<void> },
): Promise<Map<Edit, EditOutcome>> {
  const contained = context.limitedTo('bugs');
  const open = planUndoing(known);
  const isFull = depthOf(context.change) === 'full';
  const isBarred = (context.seesTests ? contained.tests : contained.evidence).length === 0;
  const outcomes = new Map<Edit, EditOutcome>(
    open.map((edit) => [edit, isFull && isBarred ? 'held_back' : 'untried']),
  );
  if (!isFull || isBarred || open.length === 0) {
    await shares?.plant(shares.session);
    return outcomes;
  }
  const use = (own: Session): Promise<typeof outcomes> =>
    undoEdits(contained, own, open, known, shares?.plant);
  const job = { stage: 'proof', tree: context.change.plan.submitted } as const;
  const tried = await (shares ? use(shares.session) : withSession(job, use));
  return new Map([...outcomes, ...tried]);
}

/** Finds the lines that run, undoes edits and plants bugs, for the checks that may run those. */
async function measure(
  context: ProofContext,
  sources: Sources,
  { red, embedsProject }: { red: RedToGreen; embedsProject: boolean },
  withSession: WithSession,
): Promise<Pick<Answers, 'coverage' | 'mutants' | 'undone'>> {
  const known = { redToGreen: red.tests, embedsProject };
  const shown = { sources, red, mayRunElsewhere: embedsProject || sources.editsGenerated };
  if (sources.changed.length === 0) {
    const coverage = NO_COVERAGE;
    const undone = await undo(context, { ...shown, coverage, planned: [] }, withSession);
    return { coverage, mutants: [], undone };
  }
  const { change } = context;
  const job = { stage: 'proof', tree: change.plan.submitted } as const;
  const contained = context.limitedTo('bugs');
  const plantsBugs = depthOf(change) === 'full' && context.seesTests;
  const byShards = new Set(change.request.shards?.results?.flatMap(({ caught }) => caught));
  const outcomes = new Map<Mutant, MutantOutcome>();
  const isOpen = (mutant: Mutant): boolean =>
    plantsBugs && !outcomes.has(mutant) && !isNeedless(mutant, outcomes);
  const plant = async (session: Session, own: Coverage, open: Mutant[]): Promise<void> => {
    const others = contained.without(own.setAside);
    const counted = await tryMutants(others, own, open, { session, withSession });
    const tried = await retryWithoutCounters(contained, session, own, counted);
    for (const [mutant, outcome] of tried) outcomes.set(mutant, outcome);
  };

  const { coverage, planned, undone } = await withSession(job, async (session) => {
    const coverage = await measureCoverage(context, session, sources, known);
    const planned = planMutants(sources.changed, coverage);
    const found = { ...shown, coverage, planned };
    for (const mutant of plantsBugs ? planned : []) {
      if (byShards.has(keyOf(mutant))) outcomes.set(mutant, 'caught');
    }
    const shares = {
      session,
      plant: (own: Session) => plant(own, coverage, planned.filter(isOpen)),
    };
    const undone = contained.heldBack ? null : await undo(context, found, withSession, shares);
    return { coverage, planned, undone };
  });
  const outcomeOfEdit =
    undone ?? (await undo(context, { ...shown, coverage, planned }, withSession));
  if (contained.heldBack) {
    const open = planned.filter(isOpen);
    for (const mutant of open) outcomes.set(mutant, 'held_back');
    // A new copy holds nothing that a left-out check built, and shows what the others run without it.
    if (contained.seesTests && open.length > 0) {
      await withSession(job, async (session) => {
        const own = await measureCoverage(contained, session, sources, known);
        await plant(
          session,
          own,
          open.filter(({ statement }) => own.reaches.has(statement.counter)),
        );
      });
    }
    const isMarked = context.limitedTo('counters').leftOutTests.size === 0;
    for (const mutant of open.filter((each) => outcomes.get(each) === 'survived')) {
      const { isShared = true, tests = [] } = coverage.reaches.get(mutant.statement.counter) ?? {};
      const isKnown = isMarked && coverage.isWhole && !isShared;
      const mayNotice = isKnown
        ? [...tests].some(({ id }) => contained.leftOutTests.has(id))
        : contained.leftOutTests.size > 0;
      if (mayNotice) outcomes.set(mutant, 'held_back');
    }
  }
  const mutants = await describeSurvivors(context, coverage, outcomesToTell(planned, outcomes));
  return { coverage, mutants, undone: outcomeOfEdit };
}

/** The answers, without and with a claim that something was fixed. */
async function ask(
  change: Change,
  earlier: ProofNeeds,
  withSession: WithSession,
): Promise<[Answers, Answers]> {
  const context = new ProofContext(change, earlier);
  const sources = await findSources(context);
  const red = await findRedToGreen(context, sources, withSession);
  const written = await readTestEdits(context, sources);
  const idle = await findIdleAssertions(context, written, red, withSession);
  const known = { red, embedsProject: earlier.setup.embedsProject };
  const measured = await measure(context, sources, known, withSession);
  const redToGreen = await confirmRedToGreen(context, red, measured.coverage, withSession);
  const settled = noticedOnBase(sources, red);
  const outcome = noticedOnBase(sources, redToGreen) ? 'noticed' : 'unsteady';
  const unrun = await findUnrunTests(context, written);
  const answer = async (claimsFix: boolean): Promise<Answers> => ({
    ...measured,
    undone: settled ? new Map([[settled, outcome]]) : measured.undone,
    budgetMs: context.budgetMs,
    suiteMs: context.suiteMs,
    depth: depthOf(change),
    claimsFix,
    seesTests: context.seesTests,
    heldBack: context.limitedTo('bugs').heldBack,
    sources,
    redToGreen,
    testGaps: [
      ...unrun,
      ...idle,
      ...(await findHollowTests(context, written, redToGreen, claimsFix)),
    ],
  });
  return [await answer(false), await answer(true)];
}

/** The finding of a check file that requires more proof than there is. */
export function judgeProof(
  { rules }: Pick<Change, 'rules'>,
  { proof }: Pick<Evidence, 'proof'>,
): Finding[] {
  const { require } = rules.file.proof;
  if (!require || !proof) return [];
  if (['proven', 'nothing_to_prove', require].includes(proof.status)) return [];
  return [finding('proof_required', { required: require, proof })];
}

export async function prove(
  change: Change,
  earlier: ProofNeeds,
  isGreen: boolean,
  withSession: WithSession,
): Promise<Proved> {
  const depth = depthOf(change);
  if (!isGreen || depth === 'none')
    return { proof: null, record: skipped('proof', whyNoProof(change)) };
  const runsTests = earlier.suite.some(
    ({ check, submitted }) => check.tree === 'both' || submitted.result.runners.length > 0,
  );
  if (!runsTests) {
    const reason = 'no check runs tests';
    return { proof: notMeasured(depth, reason), record: skipped('proof', reason) };
  }
  const record = { name: 'proof', status: 'run', reason: null } as const;
  const startedAt = performance.now();
  try {
    const [plain, ofFix] = await ask(change, earlier, withSession);
    const { status, gaps, not_measured } = summariseProof(ofFix, 0);
    return {
      proof: summariseProof(plain, performance.now() - startedAt),
      proofOfFix: { status, gaps, not_measured },
      record,
    };
  } catch (error) {
    // A fault here costs the proof alone, and never the verdict.
    change.request.signal?.throwIfAborted();
    const cause = truncate(oneLine(errorMessage(error)), 300);
    return { proof: notMeasured(depth, `proof could not be completed (${cause})`), record };
  }
}
