import { type Check, passedVariables } from '../../../config/schema.js';
import { compareLedgers, type Comparison } from '../../../model/comparison.js';
import { sharedObstacle } from '../suite/cannot-run.js';
import { type BaselineRun, type CheckRun, type Evidence, failuresOf } from '../evidence.js';
import { compareWithBase } from './judge.js';
import { idsOf, testsOf } from '../../../model/ledger.js';
import { matrixOf } from '../../../config/matrix.js';
import { digestOf } from '../../../lib/digest.js';
import { counts } from '../../../model/verdict.js';
import { VERSION } from '../../../lib/version.js';
import { loadBaseline, saveBaseline } from './cache.js';
import {
  fingerprintDependencies,
  fingerprintEnvironment,
} from '../../../workspace/dependencies/fingerprint.js';
import type { Run } from '../../context/run.js';
import { runStage, withPrerequisites } from '../stages.js';

type Baseline = ReadonlyMap<string, BaselineRun>;

/** When tests can be told apart, or a failure needs explaining. */
function needsBaseline({ check, locked, submitted }: Evidence, { plan }: Run): boolean {
  if (locked && (plan.testChecks.has(check.name) || locked.rewritten.length > 0)) return true;
  return [locked, submitted].some((run) => run && (run.ledger !== null || !run.result.passed));
}

/** A key for each check. It covers the checks before it, since they share its copy. */
async function cacheKeys(run: Run, checks: readonly Check[]): Promise<Map<string, string>> {
  const { host, sandbox } = run.launcher;
  const { source, dependencies } = run.installs.change;
  const { file } = run.rules;
  let key = digestOf({
    version: VERSION,
    tree: run.plan.baseline,
    watched: [file.protected, file.frozen, file.unprotected, file.harness],
    dependencies:
      source === 'setup'
        ? [file.setup, file.link]
        : (await fingerprintDependencies(dependencies, run.launcher)).digest,
    environment: fingerprintEnvironment(host, passedVariables(file)),
    sandbox: [sandbox.facts.backend, sandbox.facts.enforced],
  });
  const jobs = (check: Check): number =>
    matrixOf(check) === undefined ? 1 : run.inTurn.concurrency;
  return new Map(checks.map((check) => [check.name, (key = digestOf([key, check, jobs(check)]))]));
}

function attach(
  run: Run,
  all: readonly Evidence[],
  { baseline, hasOwnDependencies }: Found,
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

interface Found {
  readonly baseline: Baseline;
  readonly hasOwnDependencies: boolean;
}

async function runAfresh(
  run: Run,
  checks: readonly Check[],
  { previous, mayExcuse }: { previous: Baseline; mayExcuse: boolean },
): Promise<Found> {
  const { installs, launcher, plan } = run;
  // A set-up runs the change's code, so what it installed must not be what excuses the change.
  const own = installs.differ || mayExcuse ? await installs.base() : null;
  const ofBase = (own && !own.failed ? own : installs.change).dependencies;
  const keys = await cacheKeys(run, checks);
  const baseline = new Map<string, BaselineRun>();
  const order = { stage: 'baseline', tree: plan.baseline, checks, ofBase } as const;
  for (const [name, ran] of await runStage(run, order)) {
    const earlier = previous.get(name)?.ledger?.tests;
    const unstable = earlier ? idsOf(testsOf(ran.ledger, ({ id }) => !earlier.has(id))) : null;
    baseline.set(name, { ...ran, unstable });
    if (ran.result.timed_out || own?.failed) continue;
    saveBaseline(launcher.host.cacheDir, keys.get(name) ?? '', { ...ran, unstable });
  }
  return { baseline, hasOwnDependencies: own ? !own.failed : !installs.differ };
}

async function storedOrFresh(
  run: Run,
  checks: readonly Check[],
  mayExcuse: boolean,
): Promise<Found> {
  const stored = new Map<string, BaselineRun>();
  for (const [name, key] of await cacheKeys(run, checks)) {
    const found = loadBaseline(run.launcher.host.cacheDir, key);
    if (found) stored.set(name, found);
  }
  if (stored.size === checks.length) return { baseline: stored, hasOwnDependencies: false };
  return runAfresh(run, checks, { previous: stored, mayExcuse });
}

/** With jobs to spare, the baseline of known test suites runs beside the change. */
export async function startBaseline(run: Run): Promise<Found | undefined> {
  const { plan, rules, installs, inTurn } = run;
  const isOfUse = rules.file.baseline && !installs.change.failed && !installs.differ;
  if (inTurn.concurrency === 1 || !isOfUse) return undefined;
  return storedOrFresh(run, withPrerequisites(plan.checks, plan.testChecks), false);
}

/** Adds what the base shows to the evidence of each check that needs it. */
export async function addBaseline(
  run: Run,
  all: readonly Evidence[],
  started: Found | undefined,
): Promise<readonly Evidence[]> {
  const wanted = all
    .filter((evidence) => needsBaseline(evidence, run))
    .map(({ check }) => check.name);
  if (!run.rules.file.baseline || wanted.length === 0) return all;
  const checks = withPrerequisites(run.plan.checks, new Set(wanted));
  const mayExcuse = all.some(mayBeExcused);
  const isOfUse =
    started &&
    checks.every(({ name }) => started.baseline.has(name)) &&
    !(mayExcuse && run.installs.change.source === 'setup');
  const first = isOfUse ? started : await storedOrFresh(run, checks, mayExcuse);
  const compared = attach(run, all, first);
  if (!compared.some(needsAnotherRun)) return compared;
  return attach(run, all, await runAfresh(run, checks, { previous: first.baseline, mayExcuse }));
}
