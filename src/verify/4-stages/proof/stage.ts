// A green run says that nothing known broke, and not that the work was done. This stage asks which
// tests went from red to green, which changed lines they run, and whether they notice a bug there.
import { errorMessage } from '../../../lib/errors.js';
import { oneLine, truncate } from '../../../lib/text.js';
import { type Proof, PROOF_DEPTHS, type ProofDepth } from '../../../model/proof.js';
import { doubt, type Finding } from '../../../model/verdict.js';
import type { Change } from '../../3-plan/change.js';
import type { Evidence } from '../evidence.js';
import type { WithSession } from '../session.js';
import { skip, type Stage } from '../stage.js';
import { claimsFix } from './claims-fix.js';
import { ProofContext } from './context.js';
import { type Coverage, measureCoverage } from './coverage.js';
import { findHollowTests } from './hollow-tests.js';
import { keyOf, planMutants } from './mutants.js';
import { findRedToGreen } from './red-to-green.js';
import { findSources } from './sources.js';
import { type Answers, notMeasured, summariseProof } from './summary.js';
import { readTestEdits } from './test-edits.js';
import { tryMutants } from './trials.js';
import { findUnrunTests } from './unrun-tests.js';

export interface ProofNeeds extends Pick<Evidence, 'setup' | 'suite' | 'baselines'> {
  /** Nothing so far stands in the way of `verified`. */
  readonly isGreen: boolean;
}

const CHECKS_FAILED = 'the checks did not all pass';
const NO_COVERAGE: Coverage = {
  reaches: new Map(),
  isGreen: true,
  isWhole: true,
  hasProbes: false,
  isTraced: () => true,
  spared: [],
  notMeasured: [],
};

/** Where the check file requires proof, a flag can raise the depth but not lower it. */
export function depthOf({ request, rules }: Change): ProofDepth {
  const { depth, require } = rules.file.proof;
  const asked = request.proof ?? depth;
  return require && PROOF_DEPTHS.indexOf(asked) < PROOF_DEPTHS.indexOf(depth) ? depth : asked;
}

function reasonToSkip(change: Change, { isGreen, suite }: ProofNeeds): string | null {
  if (depthOf(change) === 'none') return 'proof is switched off';
  if (!isGreen) return CHECKS_FAILED;
  const runsTests = suite.some(
    ({ check, submitted }) => check.tree === 'both' || submitted.result.runners.length > 0,
  );
  return runsTests ? null : 'no check runs tests';
}

async function ask(
  change: Change,
  earlier: ProofNeeds,
  withSession: WithSession,
): Promise<Answers> {
  const context = new ProofContext(change, earlier);
  const sources = await findSources(context);
  const redToGreen = await findRedToGreen(context, sources, withSession);
  const written = await readTestEdits(context, sources);
  const answers = {
    depth: depthOf(change),
    claimsFix: claimsFix(change.request.claim),
    seesTests: context.seesTests,
    sources,
    redToGreen,
    testGaps: [
      ...(await findUnrunTests(context, written)),
      ...(await findHollowTests(context, written, redToGreen)),
    ],
  };
  if (sources.changed.length === 0) return { ...answers, coverage: NO_COVERAGE, mutants: [] };
  return withSession({ stage: 'proof', tree: change.plan.submitted }, async (session) => {
    const known = { redToGreen: redToGreen.tests, embedsProject: earlier.setup.embedsProject };
    const coverage = await measureCoverage(context, session, sources, known);
    const planned = planMutants(sources.changed, coverage);
    const plantsBugs = answers.depth === 'full' && context.seesTests;
    const byShards = new Set(change.request.shards?.results?.flatMap(({ caught }) => caught));
    const open = new Set(planned.filter((mutant) => !plantsBugs || !byShards.has(keyOf(mutant))));
    const outcomes = plantsBugs
      ? await tryMutants(context, coverage, [...open], { session, withSession })
      : undefined;
    const mutants = planned.map((mutant) => ({
      mutant,
      outcome: open.has(mutant) ? (outcomes?.get(mutant) ?? 'untried') : 'caught',
    }));
    return { ...answers, coverage, mutants };
  });
}

/** The finding of a check file that requires more proof than there is. */
export function judgeProof(
  { rules }: Pick<Change, 'rules'>,
  { proof }: Pick<Evidence, 'proof'>,
): Finding[] {
  const { require } = rules.file.proof;
  if (!require || !proof || proof.not_measured[0]?.reason === CHECKS_FAILED) return [];
  if (['proven', 'nothing_to_prove', require].includes(proof.status)) return [];
  const why = proof.gaps[0]?.message ?? proof.not_measured[0]?.reason ?? '';
  const message = `the check file requires a proof that is ${require}, and this one is ${proof.status.replace('_', ' ')}: ${why}`;
  return [doubt('proof_required', message)];
}

export const proofStage: Stage<ProofNeeds, Proof> = {
  plan(change, earlier) {
    const reason = reasonToSkip(change, earlier);
    // Each of its runs depends on the last, so none can be planned ahead.
    return reason
      ? skip('proof', reason)
      : { jobs: [], withoutJobs: [{ name: 'proof', status: 'run', reason: null }] };
  },
  async gather(change, earlier, _, { withSession }) {
    const reason = reasonToSkip(change, earlier);
    if (reason) return notMeasured(depthOf(change), reason);
    const startedAt = performance.now();
    try {
      const answers = await ask(change, earlier, withSession);
      return summariseProof(answers, performance.now() - startedAt);
    } catch (error) {
      // A fault here costs the proof alone, and never the verdict.
      change.request.signal?.throwIfAborted();
      const cause = truncate(oneLine(errorMessage(error)), 300);
      return notMeasured(depthOf(change), `proof could not be completed (${cause})`);
    }
  },
  judge: judgeProof,
};
