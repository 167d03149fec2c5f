// `doctor --run` puts the base through the stages that a change would meet, and says what they saw.
import { type Check, RULES_FOLDER } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Project } from '../../languages/shared/starter.js';
import { runCanaries } from '../../verify/canary/plant.js';
import type { CanaryTrial, Evidence, SuiteRuns } from '../../execute/evidence.js';
import { isFirstWholeRun, type Run } from '../../execute/job.js';
import type { VerifyRequest } from '../../execute/request.js';
import { openExecutor } from '../../execute/run.js';
import { withWorkspace } from '../../execute/workspace.js';
import { ECOSYSTEMS, isolateFiles } from '../../languages/table.js';
import type { Host } from '../../lib/host.js';
import { listSome } from '../../lib/text.js';
import type { CheckResult } from '../../model/receipt.js';
import { redo } from '../../model/tree.js';
import { formatDuration } from '../../render/wording.js';
import { captureChange, readChange } from '../../verify/change/change.js';
import { readUnlockedRules } from '../../verify/change/rules.js';
import { findUnobserved } from '../../verify/conclude/unobserved.js';
import { examine } from '../../verify/examine.js';
import { suiteJob } from '../../verify/tests/compare.js';
import { judgeSuite } from '../../verify/tests/judge-suite.js';
import type { Workspace } from '../../workspace/copy.js';
import { findChecks } from '../found.js';
import { type Diagnosis, ok, problem, type Tell, warning } from './diagnosis.js';
import { examineRun, examineSetup, examineTestFiles, type Trial } from './trial-checks.js';
import { tryProof } from './trial-proof.js';

export type TrialRequest = Pick<VerifyRequest, 'repo' | 'onProgress' | 'signal'>;

/** HEAD, with the working tree's rules, so that a remedy can be tried before it is committed. */
async function baseAsChange(request: VerifyRequest, workspace: Workspace): Promise<Change> {
  const { snapshot, commits, rules: committed } = await captureChange(workspace, request);
  const changes = snapshot.changes.filter(({ path }) => path.startsWith(`${RULES_FOLDER}/`));
  const tree = await workspace.store.edit(snapshot.baseTree, changes.map(redo));
  const isEdited = changes.length > 0 && !committed.origin;
  const rules = isEdited ? readUnlockedRules(workspace.repository.root) : committed;
  const check = rules.file.check.map((each) => ({ ...each, when: undefined }));
  // Only the commands are tried, so that nothing else keeps the canary from being planted.
  const only = { check, forbid: [], coverage: [], readback: [], require_clean: false };
  const file = { ...rules.file, ...only, proof: { ...rules.file.proof, require: undefined } };
  const capture = {
    rules: { ...rules, file, lockedTo: tree },
    snapshot: { ...snapshot, tree, changes: [] },
    commits,
  };
  return readChange(capture, request, workspace.store);
}

function examineCanary({ canary }: CanaryTrial): Diagnosis {
  const check = `the check "${canary.check}"`;
  const planted = `A failing test planted in ${listSome(canary.files)}`;
  switch (canary.status) {
    case 'caught':
      return ok(`${planted} fails ${check}, as it must.`);
    case 'passed':
    case 'passes_on_base':
      return problem(
        `${planted} does not fail ${check}, so broken code could pass. Take out of its "run" whatever hides the runner's exit code, such as \`|| true\` or a pipe.`,
      );
    case 'not_run':
      return warning(
        `${planted} never ran in ${check}, so a rigged runner would go unseen. If an earlier step rejects it, give that step a check of its own with tree = "submitted".`,
      );
    case 'not_planted':
      return warning(`No failing test can be planted in ${check}, so rigged assertions go unseen.`);
  }
}

function estimateTime({ change, suite }: Trial, setupMs: number, laterMs: number): Diagnosis {
  // The checks run as submitted, on the base, and unless narrowed with the base's tests put back.
  const { narrow, baseline } = change.rules.file;
  const checksMs = suite.reduce((sum, { check, submitted: { result } }) => {
    const isNarrowed = narrow && result.runners.length > 0 && isolateFiles(result.runners);
    const runs = check.tree === 'both' ? 1 + Number(!isNarrowed) + Number(baseline) : 1;
    return sum + result.duration_ms * runs;
  }, 0);
  const total = formatDuration(setupMs + checksMs + laterMs);
  const isInstallLeftOut = setupMs === 0 && change.rules.file.setup.length > 0;
  const more = [...(isInstallLeftOut ? ['the set-up'] : []), 'the bugs that proof plants'];
  return ok(
    `At these speeds, a pull request that adds a test takes about ${total}, plus ${more.join(' and ')}.`,
  );
}

/**
 * Plants a canary in one check, and runs only its package: no other check that runs tests, and no
 * other package of its command. Those join in only if the canary does not run without them.
 */
async function tryCanary(
  change: Change,
  evidence: Evidence,
  own: SuiteRuns,
  project: Project,
  run: Run,
): Promise<CanaryTrial[]> {
  const others = evidence.suite
    .filter((each) => each !== own && each.submitted.result.runners.length > 0)
    .map(({ check }) => check.name);
  const narrowed = (check: Check, paths: readonly string[]): Check => {
    const ecosystems = check.name === own.check.name && check.cwd === '.' ? ECOSYSTEMS : [];
    const command = ecosystems.reduce(
      (text, each) => each.narrow?.(project, text, paths) ?? text,
      check.run,
    );
    return { ...check, run: command };
  };
  const alone: Run = (job) => {
    const checks = job.checks.filter(({ name }) => !others.includes(name));
    return run({
      ...job,
      checks: checks.map((it) => narrowed(it, [...(job.edits?.keys() ?? [])])),
    });
  };
  const plant = (using: Run): Promise<CanaryTrial[]> =>
    runCanaries(change, { ...evidence, suite: [own] }, true, { run: using, stages: [] });
  const tried = await plant(alone);
  return tried.some(({ canary }) => canary.status === 'not_run') ? plant(run) : tried;
}

async function runBase(
  change: Change,
  workspace: Workspace,
  project: Project,
  tell: Tell,
): Promise<void> {
  const executor = await openExecutor(change, workspace);
  // The change is the base, so one run serves for both.
  const run: Run = async (job) => {
    const isOfBase = job.stage === 'baseline' && isFirstWholeRun(job);
    return isOfBase
      ? { ...(await executor.run(suiteJob(change, 'locked'))), job, hasBaseDependencies: true }
      : executor.run(job);
  };
  // The canaries wait until the checks' own results are told.
  const rules = { ...change.rules, file: { ...change.rules.file, canary: false } };
  const evidence = await examine({ ...change, rules }, { ...executor, run });
  const { setup, suite, setupRuns } = evidence;
  const trial: Trial = { change, executor, setup, suite, baselines: new Map() };
  if (setup.failed) {
    tell(examineSetup(setup.failed, trial));
    return;
  }
  const findings = [...judgeSuite(change, evidence), ...findUnobserved(change.plan, evidence)];
  const found = suite.flatMap((each) => examineRun(each, findings, setup.surroundings, project));
  found.forEach(tell);
  if (found.some(({ level }) => level === 'problem')) return;

  (await examineTestFiles(trial)).forEach(tell);
  const canaries: CanaryTrial[] = [];
  for (const each of suite) {
    const tried = await tryCanary(change, evidence, each, project, run);
    tried.map(examineCanary).forEach(tell);
    canaries.push(...tried);
  }
  const startedAt = performance.now();
  (await tryProof(trial, workspace.store)).forEach(tell);
  const total = (runs: readonly (CheckResult | undefined)[]): number =>
    runs.reduce((sum, each) => sum + (each?.duration_ms ?? 0), 0);
  // A change that edits a test gets a canary in two trees.
  const laterMs = performance.now() - startedAt + 2 * total(canaries.map(({ result }) => result));
  tell(estimateTime(trial, total(setupRuns), laterMs));
}

export function runTrial(
  given: TrialRequest,
  project: Project,
  host: Host,
  tell: Tell,
): Promise<void> {
  const request: VerifyRequest = {
    ...given,
    base: 'HEAD',
    findChecks,
    claim: null,
    agent: { name: null, model: null },
    cost: null,
    acceptances: [],
    sandbox: 'auto',
    requireClean: false,
    fresh: false,
    proof: 'none',
  };
  return withWorkspace(request, host, async (workspace) =>
    runBase(await baseAsChange(request, workspace), workspace, project, tell),
  );
}
