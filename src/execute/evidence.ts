import type { Inspection } from '../checks/result.js';
import type { Check } from '../config/schema.js';
import type { Affected } from '../findings/affected.js';
import { planterFor } from '../languages/table.js';
import type { PathTest } from '../lib/globs.js';
import { groupBy } from '../lib/collections.js';
import { type Comparison, localName } from '../model/comparison.js';
import type { Proof } from '../model/proof.js';
import type {
  CanaryResult,
  CheckResult,
  Review,
  SandboxFacts,
  StageRecord,
} from '../model/receipt.js';
import { seenIn } from '../model/run-result.js';
import { hasRun, idsOf, JUNIT, type TestResult } from '../model/test-report.js';
import type { Change } from './change.js';
import { type CheckRun, failuresOf, loadErrorsOf, reportedBy } from './job.js';
import type { InstallFacts } from './shared-install.js';

/** What the change did under one check. */
export interface SuiteRuns {
  readonly check: Check;
  /** Absent for a check that runs only as submitted. */
  readonly locked: CheckRun | undefined;
  readonly submitted: CheckRun;
  /** The two trees are the same, so one run serves as both. */
  readonly isOneRun: boolean;
  /** Tests of the locked run that the change still spells out, and no longer runs. */
  readonly shutOut?: readonly TestResult[];
  /** Tests that fail in the locked run, as their marks expect, and that pass as submitted. */
  readonly unmarked?: readonly TestResult[];
}

/** What the base did under one check, and how the change compares. */
export interface Baseline {
  readonly run: CheckRun;
  /** It ran just now, on the base's own dependencies, so a failure here can excuse the change's. */
  readonly canExcuse: boolean;
  /** It lacked a service, or failed on dependencies that are not its own, so nothing is said of how. */
  readonly isInconclusive: boolean;
  /** Ids that differed between two runs of the base. */
  readonly unstable: ReadonlySet<string>;
  readonly inLocked: Comparison | undefined;
  readonly inSubmitted: Comparison | undefined;
  /** Tests that the base's run never reached, and that do not run now, for no reason of their own. */
  readonly unexplained: readonly TestResult[];
  /** Protected files that a test which failed on the base now gets to write, with the same content. */
  readonly ownWrites: readonly string[];
  /** The change's tests are the base's, moved with their code, so the locked run shows nothing. */
  readonly isCarriedOver: boolean;
}

/** The runs of the change as submitted, and of the base, by the name of the check. */
export type Sides = Readonly<Record<'submitted' | 'base', ReadonlyMap<string, CheckRun>>>;

export interface CanaryTrial {
  readonly canary: CanaryResult;
  /** The run that decided its status. */
  readonly result: CheckResult | undefined;
  /** The planted tests did not run on the base either, so the change is not what kept them out. */
  readonly isUnreachable: boolean;
}

/** Changed source, and the tests of its project, none of which any check ran. */
export interface UnrunProject {
  readonly sources: readonly string[];
  readonly testFiles: readonly string[];
}

export interface Unrun {
  readonly projects: readonly UnrunProject[];
  /** The test steps of the project's CI, in words. */
  readonly steps: readonly string[];
}

/** What the runs of the change and of the base showed. */
export interface Compared {
  readonly suite: readonly SuiteRuns[];
  /** By the name of the check. */
  readonly baselines: ReadonlyMap<string, Baseline>;
  readonly stages: readonly StageRecord[];
}

/** All that a verdict rests on, but for the claim. It can be stored as JSON. */
export interface Evidence extends Compared {
  readonly sandbox: SandboxFacts;
  readonly setup: InstallFacts;
  readonly setupRuns: readonly CheckResult[];
  readonly inspections: readonly Inspection[];
  /** The edits that a person must accept, or has accepted. */
  readonly review: Review | null;
  /** The change's own check file was accepted, and the runs are of its checks. */
  readonly hasOwnRules: boolean;
  /** Edited files that only the base's run showed to be tests. The runs are of a plan that locks them. */
  readonly reportedTests?: readonly string[];
  readonly unrun?: Unrun;
  /** Only the tests that the change can reach were run. */
  readonly affected?: Affected;
  readonly canaries: readonly CanaryTrial[];
  /** Null unless the checks passed. */
  readonly proof: Proof | null;
  /** What differs in the proof if the claim says that something was fixed. */
  readonly proofOfFix?: Pick<Proof, 'status' | 'gaps' | 'not_measured'>;
}

export interface CheckEvidence extends SuiteRuns {
  readonly baseline: Baseline | undefined;
}

export function byCheck(evidence: Pick<Evidence, 'suite' | 'baselines'>): CheckEvidence[] {
  return evidence.suite.map((runs) => {
    const baseline = evidence.baselines.get(runs.check.name);
    return { ...runs, locked: baseline?.isCarriedOver ? undefined : runs.locked, baseline };
  });
}

/** The trees that the change's runs were on. */
export function sidesOf({ isOneRun }: SuiteRuns): ('locked' | 'submitted')[] {
  return isOneRun ? ['submitted'] : ['locked', 'submitted'];
}

/** Whether the runner, or else the language of a test file, is one that tests can be planted under. */
export function takesCanary({ rules }: Pick<Change, 'rules'>, run: CheckRun): boolean {
  const files = [...(seenIn(run.observed)?.runnerOfFile.keys() ?? [])];
  const isKnown = run.result.runners.some((runner) => runner !== JUNIT);
  return rules.file.canary && (isKnown || files.some((file) => planterFor(file)));
}

/** Whether a test's absence from this run means that it is gone, and not that the run broke off. */
export function reachedItsEnd(run: CheckRun, onBase: CheckRun | undefined): boolean {
  const { observed, result } = run;
  if (result.passed) return true;
  if (observed.status === 'complete') return failuresOf(run).length > 0;
  if (observed.status === 'exit-code-only' || observed.why !== 'did_not_load') return false;
  const oldErrors = new Set(idsOf(loadErrorsOf(onBase)));
  return loadErrorsOf(run).every(({ id }) => oldErrors.has(id));
}

/** Tests that run with the base's test files and are not seen to run with the change's. */
export function lostInSubmitted({ locked, submitted, isOneRun }: SuiteRuns): TestResult[] {
  if (isOneRun) return [];
  return reportedBy(locked, (test) => {
    const later = seenIn(submitted.observed)?.tests.get(test.id);
    return hasRun(test) && !(later && hasRun(later));
  });
}

/** How many fewer tests run as submitted. New tests and subtests make up for lost ones. */
export function shortfall(evidence: CheckEvidence): number {
  const { locked, submitted, baseline } = evidence;
  // A test that moves to a file which is not protected runs twice in the locked run.
  const copies = groupBy(baseline?.inLocked?.appeared.filter(hasRun) ?? [], localName);
  const moved = lostInSubmitted(evidence).filter((test) => copies.get(localName(test))?.pop());
  const before = reportedBy(locked, hasRun).length - moved.length;
  return Math.max(0, before - reportedBy(submitted, hasRun).length);
}

/** The change's new tests. One that another run merely never reached is not new. */
export function addedTests(evidence: CheckEvidence, isChanged: PathTest): TestResult[] {
  const { locked, submitted, isOneRun, baseline } = evidence;
  if (baseline?.isCarriedOver) {
    const moved = new Set(reportedBy(baseline.run).map(localName));
    return reportedBy(submitted, (test) => !moved.has(localName(test)));
  }
  const candidates = baseline?.inSubmitted?.appeared ?? reportedBy(submitted);
  if (baseline?.inSubmitted && baseline.run.result.passed) return candidates;
  const inLocked = !isOneRun && locked?.observed.status === 'complete' && locked.observed.tests;
  const knowsBase = baseline?.run.observed.status === 'complete';
  return candidates.filter(({ id, file }) => {
    const isEdited = file !== undefined && isChanged(file);
    return isEdited && (knowsBase || (inLocked && !inLocked.tests.has(id)));
  });
}
