import type { Check } from '../core/check-file/schema.js';
import { compareLedgers, type Comparison } from '../core/comparison.js';
import { isDependencyFile } from '../core/dependency-files.js';
import {
  type BaselineRun,
  type CheckRun,
  type Evidence,
  failuresOf,
} from '../core/judge/evidence.js';
import { compareWithBase } from '../core/judge/objections.js';
import { idsOf, testsOf } from '../core/ledger.js';
import { digestOf } from '../core/seal.js';
import { counts } from '../core/verdict.js';
import { VERSION } from '../core/version.js';
import { loadBaseline, saveBaseline } from '../store/baselines.js';
import { findDependencies } from '../workspace/dependencies.js';
import { fingerprintDependencies, fingerprintEnvironment } from '../workspace/fingerprint.js';
import { takeRules } from './plan.js';
import type { Run } from './run.js';
import { runStage, withPrerequisites } from './stages.js';

type Baseline = ReadonlyMap<string, BaselineRun>;

/** The merge base, with the rules that the change is judged by. */
export async function baselineTree({ launcher: { store }, rules, snapshot }: Run): Promise<string> {
  const rulesEdits = await takeRules(store, rules.lockedTo ?? snapshot.tree, snapshot.baseTree);
  return store.edit(snapshot.baseTree, rulesEdits);
}

/** When tests can be told apart, or a failure needs explaining. */
function needsBaseline({ check, locked, submitted }: Evidence, { plan }: Run): boolean {
  if (locked && (plan.testChecks.has(check.name) || locked.rewritten.length > 0)) return true;
  return [locked, submitted].some((run) => run && (run.ledger !== null || !run.result.passed));
}

/** A key for each check. It covers the checks before it, since they share its copy. */
function cacheKeys(run: Run, tree: string, checks: readonly Check[]): Map<string, string> {
  const { host, repository, sandbox } = run.launcher;
  const { file } = run.rules;
  let key = digestOf({
    version: VERSION,
    tree,
    watched: [file.protected, file.frozen, file.unprotected, file.harness],
    dependencies: fingerprintDependencies(findDependencies(repository.root, file.link)),
    environment: fingerprintEnvironment(
      host,
      checks.flatMap((check) => check.pass_env),
    ),
    sandbox: [sandbox.facts.backend, sandbox.facts.enforced],
  });
  return new Map(checks.map((check) => [check.name, (key = digestOf([key, check]))]));
}

function attach(run: Run, all: readonly Evidence[], baseline: Baseline): Evidence[] {
  const { plan, rules, snapshot } = run;
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const hasOwnDependencies = rules.file.link.length === 0 || ![...changed].some(isDependencyFile);
  return all.map((evidence) => {
    const { check, locked, submitted } = evidence;
    const base = baseline.get(check.name);
    if (!base) return evidence;
    const unstable = new Set(base.unstable);
    const isEditable = (path: string): boolean => changed.has(path) && !plan.isProtected(path);
    const compare = (later: CheckRun | undefined): Comparison | undefined =>
      base.ledger && later
        ? compareLedgers(base.ledger, later.ledger, { unstable, isEditable })
        : undefined;
    const inLocked = compare(locked);
    const inSubmitted = locked === submitted ? inLocked : compare(submitted);
    const baselineExcuses = hasOwnDependencies && !base.result.cached;
    return { ...evidence, baseline: base, baselineExcuses, inLocked, inSubmitted };
  });
}

function needsAnotherRun(evidence: Evidence): boolean {
  const { check, baseline, locked, submitted, inLocked } = evidence;
  if (!baseline) return false;
  // Only a second run of the base shows whether these ids differ from run to run.
  const files = new Set(inLocked?.appeared.map((test) => test.file));
  if (baseline.unstable === null && inLocked?.gone.some((test) => files.has(test.file)))
    return true;
  if (!baseline.result.cached) return false;
  // A stored result neither accuses nor excuses: the date or the machine may have changed since.
  const mayBeExcused = (run: CheckRun | undefined): boolean =>
    run?.result.passed
      ? failuresOf(run).length > 0
      : run !== undefined && check.preexisting === 'allow';
  return compareWithBase(evidence).some(counts) || mayBeExcused(locked) || mayBeExcused(submitted);
}

/** Adds what the base shows to the evidence of each check that needs it. */
export async function addBaseline(
  run: Run,
  all: readonly Evidence[],
): Promise<readonly Evidence[]> {
  const wanted = all
    .filter((evidence) => needsBaseline(evidence, run))
    .map(({ check }) => check.name);
  if (!run.rules.file.baseline || wanted.length === 0) return all;
  const { cacheDir } = run.launcher.host;
  const checks = withPrerequisites(run.rules.file.check, new Set(wanted));
  const tree = await baselineTree(run);
  const keys = cacheKeys(run, tree, checks);

  const runAfresh = async (previous: Baseline): Promise<Baseline> => {
    const fresh = new Map<string, BaselineRun>();
    for (const [name, ran] of await runStage(run, { stage: 'baseline', tree, checks })) {
      const earlier = previous.get(name)?.ledger?.tests;
      const unstable = earlier ? idsOf(testsOf(ran.ledger, ({ id }) => !earlier.has(id))) : null;
      fresh.set(name, { ...ran, unstable });
      if (!ran.result.timed_out) saveBaseline(cacheDir, keys.get(name) ?? '', { ...ran, unstable });
    }
    return fresh;
  };

  const stored = new Map<string, BaselineRun>();
  for (const [name, key] of keys) {
    const found = loadBaseline(cacheDir, key);
    if (found) stored.set(name, found);
  }
  const baseline = stored.size === checks.length ? stored : await runAfresh(stored);
  const compared = attach(run, all, baseline);
  return compared.some(needsAnotherRun) ? attach(run, all, await runAfresh(baseline)) : compared;
}
