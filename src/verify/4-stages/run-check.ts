import type { Check } from '../../config/schema.js';
import { type CheckRun, failuresOf } from './evidence.js';
import { buildLedger, idsOf } from '../../model/ledger.js';
import type { Stage } from '../../model/receipt.js';
import type { Report, TestResult } from '../../model/test-report.js';
import { counts, type Finding } from '../../model/verdict.js';
import { type Focus, installObservers, observe } from '../../runners/observe.js';
import { maskSecrets } from '../../sandbox/mask.js';
import type { Copy } from '../../workspace/copy.js';
import { launch, type Launcher, workingFolder } from '../../workspace/launch.js';
import { watchFiles } from '../../workspace/watch.js';
import { expectBudget } from '../../checks/budget/check.js';
import { expectGolden } from '../../checks/golden/check.js';
import { describeRun, withoutRoot } from '../../checks/result.js';

export interface CheckContext {
  readonly stage: Stage;
  /** The tree that the copy was made from. */
  readonly tree: string;
  readonly copy: Copy;
  readonly launcher: Launcher;
  /** Protected files, to notice a rewrite. */
  readonly watched: readonly string[];
  readonly focus: Focus | null;
}

// Masking a value such as "1" in ids would make different tests look alike.
const SHORTEST_SECRET_IN_IDS = 4;

function cleanReport(report: Report, { copy, launcher }: CheckContext): Report {
  const secrets = launcher.secrets.filter((secret) => secret.length >= SHORTEST_SECRET_IN_IDS);
  const cleanName = (name: string): string =>
    withoutRoot(
      secrets.some((secret) => name.includes(secret)) ? maskSecrets(name, secrets) : name,
      copy,
    );
  const clean = (test: TestResult): TestResult => {
    const [id, file] = [cleanName(test.id), test.file && cleanName(test.file)];
    const message = test.message && maskSecrets(withoutRoot(test.message, copy), launcher.secrets);
    const isClean = id === test.id && file === test.file && message === test.message;
    return isClean ? test : { ...test, id, file, message };
  };
  return { ...report, tests: report.tests.map(clean), errors: report.errors.map(clean) };
}

async function attempt(
  check: Check,
  context: CheckContext,
): Promise<Pick<CheckRun, 'result' | 'ledger' | 'shortcomings'>> {
  const { stage, copy, launcher, focus } = context;
  const cwd = workingFolder(check, copy) ?? copy.root;
  const observation = observe(installObservers(launcher), copy, {
    scratch: launcher.scratch,
    report: check.report,
    cwd,
    focus,
  });
  const { store, secrets } = launcher;
  const owner = stage === 'submitted' ? 'the change' : 'the base';
  const site = { root: copy.root, tree: context.tree, store, owner, secrets } as const;
  const expectations = [
    ...(check.golden ? [expectGolden(check.golden, site)] : []),
    ...(check.budget ? [expectBudget(check.budget, launcher.secrets)] : []),
  ];
  const onOutput = (chunk: Buffer): void => {
    for (const expectation of expectations) expectation.onOutput?.(chunk);
  };
  const ran = await launch(check, copy, launcher, { ...observation, onOutput });
  const passed = ran.exitCode === 0;
  const ledger = buildLedger(
    observation.collect().map((report) => cleanReport(report, context)),
    passed,
  );
  const runners = [...(ledger?.runners ?? [])];
  const shortcomings: Finding[] = [];
  // After a plain failure, a missing output is no news.
  for (const expectation of passed || check.preexisting === 'allow' ? expectations : []) {
    shortcomings.push(...(await expectation.shortcomings()));
  }
  const result = {
    ...describeRun(check, stage, copy, ran),
    passed: passed && !shortcomings.some(counts),
    runners,
  };
  return { result, ledger, shortcomings };
}

export async function runCommandCheck(check: Check, context: CheckContext): Promise<CheckRun> {
  const rewritten = watchFiles(context.copy.root, context.watched);
  const failedBefore = new Set<string>();
  let duration = 0;
  for (let attempts = 1; ; attempts++) {
    const { result, ledger, shortcomings } = await attempt(check, context);
    duration += result.duration_ms;
    if (result.passed || attempts > check.retries) {
      const flaky = [...failedBefore].filter((id) => ledger?.tests.get(id)?.outcome === 'passed');
      return {
        result: { ...result, attempts, duration_ms: duration },
        ledger,
        shortcomings,
        rewritten: rewritten(),
        flaky,
      };
    }
    for (const id of idsOf(failuresOf({ ledger }))) failedBefore.add(id);
  }
}
