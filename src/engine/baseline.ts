import { type Check, passedVariables } from '../core/check-file/schema.js';
import { compareLedgers, type Comparison } from '../core/comparison.js';
import { sharedObstacle } from '../core/judge/cannot-run.js';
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
import { fingerprintDependencies, fingerprintEnvironment } from '../workspace/fingerprint.js';
import type { Run } from './run.js';
import { runStage, withPrerequisites } from './stages.js';

type Baseline = ReadonlyMap<string, BaselineRun>;

/** When tests can be told apart, or a failure needs explaining. */
function needsBaseline({ check, locked, submitted }: Evidence, { plan }: Run): boolean {
  if (locked && (plan.testChecks.has(check.name) || locked.rewritten.length > 0)) return true;
  return [locked, submitted].some((run) => run && (run.ledger !== null || !run.result.passed));
}

/** A key for each check. It covers the checks before it, since they share its copy. */
function cacheKeys(run: Run, checks: readonly Check[]): Map<string, string> {
  const { host, sandbox } = run.launcher;
  const { source, dependencies } = run.installs.change;
  const { file } = run.rules;
  let key = digestOf({
    version: VERSION,
    tree: run.plan.baseline,
    watched: [file.protected, file.frozen, file.unprotected, file.harness],
    dependencies:
      source === 'setup' ? [file.setup, file.link] : fingerprintDependencies(dependencies),
    environment: fingerprintEnvironment(host, passedVariables(file)),
    sandbox: [sandbox.facts.backend, sandbox.facts.enforced],
  });
  return new Map(checks.map((check) => [check.name, (key = digestOf([key, check]))]));
}

function attach(
  run: Run,
  all: readonly Evidence[],
  baseline: Baseline,
  hasOwnDependencies: boolean,
): Evidence[] {
  const { plan, snapshot } = run;
  const changed = new Set(snapshot.changes.map(({ path }) => path));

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
    const isWhole = snapshot.lfsMissingFromBase.length === 0;
    const baselineExcuses = hasOwnDependencies && isWhole && !base.result.cached;
    return { ...evidence, baseline: base, baselineExcuses, inLocked, inSubmitted };
  });
}

/** Whether the verdict may come to rest on the base failing too. */
function mayBeExcused({ check, locked, submitted }: Evidence): boolean {
  return [locked, submitted].some((run) =>
    run?.result.passed ? failuresOf(run).length > 0 : run && check.preexisting === 'allow',
  );
}

function needsAnotherRun(evidence: Evidence): boolean {
  const { baseline, locked, submitted, inLocked } = evidence;
  if (!baseline) return false;
  // Only a second run of the base shows whether these ids differ from run to run.
  const files = new Set(inLocked?.appeared.map((test) => test.file));
  if (baseline.unstable === null && inLocked?.gone.some((test) => files.has(test.file)))
    return true;
  if (!baseline.result.cached) return false;
  // A stored result neither accuses nor excuses: the date or the machine may have changed since.
  const isBlocked = [locked, submitted].some((run) => run && sharedObstacle(run, evidence));
  return isBlocked || mayBeExcused(evidence) || compareWithBase(evidence).some(counts);
}

/** Adds what the base shows to the evidence of each check that needs it. */
export async function addBaseline(
  run: Run,
  all: readonly Evidence[],
): Promise<readonly Evidence[]> {
  const { installs, launcher, plan, rules } = run;
  const wanted = all
    .filter((evidence) => needsBaseline(evidence, run))
    .map(({ check }) => check.name);
  if (!rules.file.baseline || wanted.length === 0) return all;
  const { cacheDir } = launcher.host;
  const checks = withPrerequisites(plan.checks, new Set(wanted));
  const keys = cacheKeys(run, checks);
  let hasOwnDependencies = false;

  const runAfresh = async (previous: Baseline): Promise<Baseline> => {
    // A set-up runs the change's code, so what it installed must not be what excuses the change.
    const own = installs.differ || all.some(mayBeExcused) ? await installs.base() : null;
    hasOwnDependencies = own ? !own.failed : !installs.differ;
    const ofBase = (own && !own.failed ? own : installs.change).dependencies;
    const fresh = new Map<string, BaselineRun>();
    for (const [name, ran] of await runStage(run, {
      stage: 'baseline',
      tree: plan.baseline,
      checks,
      ofBase,
    })) {
      const earlier = previous.get(name)?.ledger?.tests;
      const unstable = earlier ? idsOf(testsOf(ran.ledger, ({ id }) => !earlier.has(id))) : null;
      fresh.set(name, { ...ran, unstable });
      if (ran.result.timed_out || own?.failed) continue;
      saveBaseline(cacheDir, keys.get(name) ?? '', { ...ran, unstable });
    }
    return fresh;
  };

  const stored = new Map<string, BaselineRun>();
  for (const [name, key] of keys) {
    const found = loadBaseline(cacheDir, key);
    if (found) stored.set(name, found);
  }
  const baseline = stored.size === checks.length ? stored : await runAfresh(stored);
  const compared = attach(run, all, baseline, hasOwnDependencies);
  if (!compared.some(needsAnotherRun)) return compared;
  const again = await runAfresh(baseline);
  return attach(run, all, again, hasOwnDependencies);
}
