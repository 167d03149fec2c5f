import { CHECK_FILE_PATH } from '../config/schema.js';
import type { Change } from '../execute/change.js';
import { byCheck, type Evidence } from '../execute/evidence.js';
import { readBack } from '../execute/inspections.js';
import { createExecutor } from '../execute/run.js';
import { keepAsBaseline } from '../execute/shortcuts/run-cache.js';
import { openTools, type Tools } from '../execute/tools.js';
import { CountercheckError } from '../lib/errors.js';
import type { CheckResult, Review, SandboxFacts } from '../model/receipt.js';
import { counts, type Finding } from '../findings/finding.js';
import type { Workspace } from '../workspace/copy.js';
import { planChange } from './change/change.js';
import { readRules } from './change/rules.js';
import { hasOwnFault, isApprovable } from './conclude/approvable.js';
import { onlyFollowsRenames } from './conclude/edits.js';
import { gatherFindings } from './conclude/findings.js';
import { buildReview, reviewProof, weighApprovals, withoutApprovals } from './conclude/review.js';
import { confirmChecks, judgeStages, runChecks } from './run-stages.js';
import type { Executor } from './stage.js';
import { runOnOldCode } from './tests/old-code.js';

/** What the stages showed, and what was found in it. */
export interface Trial {
  /** What the evidence is about: once edits to the check file are accepted, the change under its own. */
  readonly judged: Change;
  readonly evidence: Evidence;
  readonly review: Review | null;
  /** Without the objections that a person has set aside. */
  readonly findings: readonly Finding[];
  readonly setupRuns: readonly CheckResult[];
  readonly sandbox: SandboxFacts;
  readonly secrets: readonly string[];
}

interface Checked {
  readonly judged: Change;
  readonly tools: Tools;
  readonly executor: Executor;
  readonly evidence: Evidence;
}

async function check(judged: Change, workspace: Workspace, hasOwnRules: boolean): Promise<Checked> {
  const tools = await openTools(judged, workspace);
  const executor = createExecutor(judged, tools);
  return {
    judged,
    tools,
    executor,
    evidence: await runChecks(judged, tools, executor, hasOwnRules),
  };
}

async function underOwnRules(change: Change, { store }: Workspace): Promise<Change> {
  const rules = await readRules(store, change.snapshot.tree, `the change's ${CHECK_FILE_PATH}`);
  if (rules) return planChange({ ...change, rules }, change.request, store);
  throw new CountercheckError(
    'no_check_file',
    `The change deletes ${CHECK_FILE_PATH}, so it has no checks of its own to be judged by. Put the file back.`,
  );
}

async function withReadBacks(checked: Checked): Promise<Checked> {
  const { judged, tools, evidence } = checked;
  const inspections = [...evidence.inspections, ...(await readBack(judged, tools))];
  return { ...checked, evidence: { ...evidence, inspections } };
}

async function mayApprove({ judged, evidence, executor }: Checked): Promise<boolean> {
  const findings = gatherFindings(judged, { judged, evidence, review: null });
  if (hasOwnFault(findings)) return false;
  const onOldCode = await runOnOldCode(judged, evidence, executor.execute);
  const edits = { moves: judged.plan.moves, onlyRenames: await onlyFollowsRenames(judged) };
  return isApprovable(findings, byCheck(evidence), onOldCode, edits);
}

export async function runTrial(change: Change, workspace: Workspace): Promise<Trial> {
  const ran = await check(change, workspace, false);
  const offered = await buildReview(change, ran.evidence, judgeStages(change, ran.evidence));
  const editsRules = change.plan.rulesChanges.length > 0;
  // The base's read-backs have no more say once the change's own rules are accepted.
  const first = offered?.accepted && editsRules ? ran : await withReadBacks(ran);
  const review =
    offered && !offered.accepted
      ? weighApprovals(change, offered, await mayApprove(first))
      : offered;
  const isAccepted = review?.accepted ?? false;
  const {
    judged,
    tools,
    executor,
    evidence: soFar,
  } = isAccepted && editsRules
    ? await withReadBacks(await check(await underOwnRules(change, workspace), workspace, true))
    : first;
  // An approval that may not accept these edits is not one of other edits.
  const heard = review?.approvable ? change : withoutApprovals(change);
  const findingsIn = (evidence: Evidence): Finding[] =>
    gatherFindings(heard, { judged, evidence, review });
  const isGreen = !findingsIn(soFar).some(counts);
  const evidence = await confirmChecks(judged, soFar, { isGreen, isAccepted }, executor);
  const reviewed = reviewProof(change, review, findingsIn(evidence));
  if (!reviewed.findings.some(counts)) await keepAsBaseline(judged, tools, evidence.suite);
  return {
    judged,
    evidence,
    ...reviewed,
    setupRuns: tools.installs.results(),
    sandbox: first.tools.launcher.sandbox.facts,
    secrets: [...first.tools.launcher.secrets, ...tools.launcher.secrets],
  };
}
