// Runs all that a verdict rests on. Nothing here sees the claim, so the evidence serves for any claim.
import { CHECK_FILE_PATH } from '../config/schema.js';
import type { Change } from '../execute/change.js';
import type { Compared, Evidence } from '../execute/evidence.js';
import { readBack, scanChange } from '../execute/inspections.js';
import type { Run } from '../execute/job.js';
import { withBuildFolders } from '../execute/install.js';
import { journaled, summariseJournal } from '../execute/journal.js';
import { type Executor, openExecutor } from '../execute/run.js';
import { cachedTasks, skippedIn } from '../execute/shortcuts/cached-tasks.js';
import { narrowing } from '../execute/shortcuts/narrow.js';
import { keepAsBaseline } from '../execute/shortcuts/run-cache.js';
import { settle } from '../execute/shortcuts/settle.js';
import { settleAlone } from '../execute/shortcuts/side-by-side.js';
import { storedBase } from '../execute/shortcuts/stored-base.js';
import { sourceOf } from '../files/tests.js';
import { counts, type Finding } from '../findings/finding.js';
import { ObjectStore } from '../git/object-store.js';
import { CountercheckError } from '../lib/errors.js';
import type { Review } from '../model/receipt.js';
import { seenIn } from '../model/run-result.js';
import { prove } from '../proof/prove.js';
import { runCanaries } from './canary/plant.js';
import { readChange } from './change/change.js';
import { readRules } from './change/rules.js';
import { findAll } from './conclude/conclude.js';
import { gatherFindings, judgeStages } from './conclude/findings.js';
import { maskTexts } from './conclude/mask.js';
import { buildReview, weighApprovals } from './conclude/review.js';
import { hasOwnFault, weighEdits } from './conclude/weigh-edits.js';
import { compareTests, runBothSides } from './tests/compare.js';
import { runOnOldCode } from './tests/old-code.js';
import { findUnrun } from './tests/unrun.js';

/** The change under its own check file, for once a person has accepted its edits to that. */
export async function underOwnRules(change: Change, store: ObjectStore): Promise<Change> {
  const { tree } = change.snapshot;
  const origin = change.rules.origin?.origin;
  // Rules that were given stay. Found ones stay unless the change brings a check file.
  const own =
    origin === 'given' ? null : await readRules(store, tree, `the change's ${CHECK_FILE_PATH}`);
  const rules = own ?? (origin && { ...change.rules, lockedTo: tree });
  if (rules) return readChange({ ...change, rules }, change.request, store);
  throw new CountercheckError(
    'no_check_file',
    `The change deletes ${CHECK_FILE_PATH}, so it has no checks of its own to be judged by. Put the file back.`,
  );
}

async function runChecks(
  change: Change,
  executor: Executor,
  hasOwnRules: boolean,
): Promise<Evidence> {
  const setup = executor.installs.facts;
  const known = {
    setup,
    hasOwnRules,
    sandbox: executor.launcher.sandbox.facts,
    inspections: await scanChange(change, executor),
    setupRuns: [],
    review: null,
    canaries: [],
    proof: null,
  };
  const shortcuts = [
    storedBase(change, executor),
    cachedTasks(change, executor),
    narrowing(change, (run) => runBothSides(change, setup, run)),
  ];
  const compare = (run: Run): Promise<Compared> =>
    compareTests(change, known, run, executor.jobs !== 1);
  const judge = (quick: Compared): Finding[] => judgeStages(change, { ...known, ...quick });
  const gather = (run: Run): Promise<Compared> => settle(shortcuts, run, compare, judge);
  const compared = await settleAlone(change, executor.run, gather, judge);
  const runs = compared.suite.flatMap(({ submitted, locked }) => [submitted, locked]);
  const { root } = executor.workspace.repository;
  return { ...known, ...compared, setup: withBuildFolders(setup, change, root, runs) };
}

async function withReadBacks(
  change: Change,
  evidence: Evidence,
  executor: Executor,
): Promise<Evidence> {
  const inspections = [...evidence.inspections, ...(await readBack(change, executor))];
  return { ...evidence, inspections };
}

async function withKind(
  change: Change,
  review: Review,
  evidence: Evidence,
  run: Run,
): Promise<Review> {
  const findings = gatherFindings(change, { judged: change, evidence, review: null });
  // The change fails as submitted, so only its edits to the rules are under review.
  if (hasOwnFault(findings)) return { ...review, kind: 'rules', approvable: false };
  const onOldCode = await runOnOldCode(change, evidence, run);
  return weighApprovals(change, { ...review, ...(await weighEdits(change, evidence, onOldCode)) });
}

/** Adds the stages that only a change with passing checks is worth: the canary, and then proof. */
async function confirm(
  change: Change,
  judged: Change,
  checked: Evidence,
  executor: Executor,
): Promise<Evidence> {
  const evidence = { ...checked, unrun: await findUnrun(judged, checked.suite, executor) };
  const stages = [...evidence.stages];
  const isGreen = (shown: Evidence): boolean => !findAll(change, judged, shown).some(counts);
  const skipped = skippedIn(evidence.suite);
  const canaries = await runCanaries(judged, evidence, isGreen(evidence), {
    run: journaled((job) => executor.run({ ...job, ...skipped }), stages),
    stages,
  });
  const mayProve = isGreen({ ...evidence, canaries });
  if (mayProve) await keepAsBaseline(judged, executor, evidence.suite);
  const { record, ...proved } = await prove(judged, evidence, mayProve, (job, use) =>
    executor.withSession({ ...job, ...skipped }, use),
  );
  // Evidence is stored, so what quotes the change's files must hold no secret.
  const quoted = maskTexts({ ...proved, review: evidence.review }, executor.launcher.secrets);
  return {
    ...evidence,
    ...quoted,
    canaries,
    setupRuns: executor.installs.results(),
    stages: summariseJournal([...stages, record]),
  };
}

/** The edited files that are not locked, although the base's run reported tests from them. */
async function findOpenTests(
  { plan, snapshot, trees }: Change,
  { baselines }: Evidence,
): Promise<string[]> {
  const files = await trees.list(plan.baseline);
  const reported = new Set(
    [...baselines.values()]
      .flatMap(({ run }) => [...(seenIn(run.observed)?.runnerOfFile.keys() ?? [])])
      .map((file) => sourceOf(file, files)),
  );
  return snapshot.changes.flatMap(({ path }) =>
    reported.has(path) && !plan.isProtected(path) ? path : [],
  );
}

/** Runs the checks, and again under a new plan if the base's run shows an edited test that was not locked. */
async function runLocked(planned: Change, executor: Executor): Promise<[Change, Evidence]> {
  const evidence = await runChecks(planned, executor, false);
  const reportedTests = await findOpenTests(planned, evidence);
  if (reportedTests.length === 0) return [planned, evidence];
  const change = await readChange(
    planned,
    planned.request,
    executor.workspace.store,
    reportedTests,
  );
  if (change.plan.locked === planned.plan.locked) return [planned, evidence];
  return [change, { ...(await runChecks(change, executor, false)), reportedTests }];
}

export async function examine(planned: Change, executor: Executor): Promise<Evidence> {
  const [change, first] = await runLocked(planned, executor);
  let evidence = first;
  let review = await buildReview(change, evidence, judgeStages(change, evidence));
  const editsRules = change.plan.rulesChanges.length > 0;
  // The base's read-backs have no more say once the change's own rules are accepted.
  if (!review?.accepted || !editsRules) evidence = await withReadBacks(change, evidence, executor);
  if (review && !review.accepted) review = await withKind(change, review, evidence, executor.run);
  if (!review?.accepted || !editsRules)
    return confirm(change, change, { ...evidence, review }, executor);

  const judged = await underOwnRules(change, executor.workspace.store);
  const own = await openExecutor(judged, executor.workspace);
  const again = await withReadBacks(judged, await runChecks(judged, own, true), own);
  const { sandbox, reportedTests = [] } = evidence;
  return confirm(change, judged, { ...again, review, sandbox, reportedTests }, own);
}
