import { expectBudget } from '../checks/budget.js';
import { expectGolden } from '../checks/golden/check.js';
import { describeRun } from '../checks/result.js';
import type { Check } from '../config/schema.js';
import type { Shortcoming } from '../findings/expectations.js';
import { installObservers, observe, type Steering } from '../languages/shared/observe.js';
import type { StageName } from '../model/receipt.js';
import { describeResult, seenIn } from '../model/run-result.js';
import type { CommandResult } from '../sandbox/command.js';
import type { Copy } from '../workspace/copy.js';
import { type Attachments, launch, type Quarantine, workingFolder } from '../workspace/launch.js';
import { watchFiles } from '../workspace/watch.js';
import { cleanReport } from './clean-report.js';
import type { CheckRun, Job } from './job.js';
import { LEAST_MEASURED_MS, type Load } from './load.js';
import { describeRewrites } from './rewrites.js';
import type { ServedResult } from './services/services.js';
import { lendTasks } from './task-cache.js';
import type { Tools } from './tools.js';

/** Where and how one check runs. */
export interface CheckSite {
  readonly stage: StageName;
  /** The tree that the copy was made from. */
  readonly tree: string;
  readonly copy: Copy;
  /** The run then lists every tracked file that it wrote, protected or not. */
  readonly isWatched?: boolean;
  readonly steering: Steering;
  /** Default: true. */
  readonly endsWithTests?: boolean;
  /** The runners that the check's scripts may lead to. */
  readonly runners?: readonly string[] | undefined;
  readonly quarantine?: Quarantine;
  readonly isConfined?: boolean | undefined;
  readonly cachedTasks?: Job['cachedTasks'];
}

export type BoundedRun = CheckRun & Pick<CommandResult, 'overrun'>;

/** Measures a run of all of a check's tests. Until one has ended, its figures so far must serve. */
function measureLoad(
  { name }: Check,
  { loads }: Tools,
): Required<Pick<Attachments, 'onUsage'>> & { end(durationMs: number): Load | undefined } {
  const startedAt = performance.now();
  let load: Load | undefined;
  return {
    onUsage({ cpuMs, memoryMb }) {
      const elapsedMs = performance.now() - startedAt;
      load = { cores: cpuMs / elapsedMs, memoryMb };
      if (elapsedMs >= LEAST_MEASURED_MS && !loads.get(name)?.durationMs) loads.set(name, load);
    },
    end(durationMs) {
      if (!load || durationMs < LEAST_MEASURED_MS) return undefined;
      loads.set(name, { ...load, durationMs });
      return loads.get(name);
    },
  };
}

export async function runCheck(check: Check, site: CheckSite, tools: Tools): Promise<BoundedRun> {
  const { stage, tree, copy, steering, isWatched, endsWithTests = true, quarantine } = site;
  const { launcher, workspace, peaks } = tools;
  const { scratch, store } = workspace;
  const { secrets } = launcher;
  const cwd = workingFolder(check, copy) ?? copy.root;
  const observers = installObservers(scratch, launcher);
  const paths = [...(await store.list(tree)).keys()];
  const noteReads = await steering.watchReads?.(check.name, copy, paths);
  const touched = await watchFiles(copy.root, isWatched ? paths : [], scratch);
  const options = {
    scratch,
    report: check.report,
    cwd,
    paths,
    steering,
    named: site.runners ?? [],
  };
  const observation = observe(observers, copy, options);
  const owner = stage === 'submitted' ? 'the change' : 'the base';
  const expectations = [
    check.golden && expectGolden(check.golden, { root: copy.root, tree, store, owner, secrets }),
    check.budget && expectBudget(check.budget, secrets),
  ].filter((expectation) => expectation !== undefined);
  const onOutput = (chunk: Buffer): void => {
    // What a golden file is compared with is the program's own output.
    if (!check.golden) observation.onOutput?.(chunk);
    for (const expectation of expectations) expectation.onOutput?.(chunk);
  };
  const isMetered = stage === 'proof' ? !quarantine?.bounds : stage !== 'baseline';
  const isWhole = !quarantine && !steering.select && !steering.keepGoing;
  const cached = site.cachedTasks?.get(check.name);
  const meter = isWhole && !cached ? measureLoad(check, tools) : undefined;
  const tasks =
    tools.taskChecks.has(check.name) && (isWhole || cached)
      ? lendTasks(workspace, cached ?? [], isWhole)
      : undefined;
  const attachments = {
    ...(tasks?.attachTo(observation) ?? observation),
    ...(meter && { onUsage: meter.onUsage }),
    onOutput,
    quarantine,
    isMetered,
    isConfined: site.isConfined,
  };
  const ran: ServedResult = await launch(check, copy, tools.serve(check), attachments);
  if (isMetered && ran.peak && ran.exitCode !== null) {
    const { memoryMb, diskMb } = peaks.get(check.name) ?? ran.peak;
    peaks.set(check.name, {
      memoryMb: Math.max(memoryMb, ran.peak.memoryMb),
      diskMb: Math.max(diskMb, ran.peak.diskMb),
    });
  }
  await noteReads?.(observation.readUses());
  const reports = observation.collect().map((report) => cleanReport(report, copy, secrets));
  const observed = describeResult(reports, { ...ran, endsWithTests });
  const { exitCode, overrun, unserved } = ran;
  const passed = exitCode === 0;
  const shortcomings: Shortcoming[] = [];
  // After a plain failure, a missing output is no news.
  for (const expectation of passed || check.preexisting === 'allow' ? expectations : []) {
    shortcomings.push(...(await expectation.shortcomings()));
  }
  const result = {
    ...describeRun(check, stage, copy, ran),
    passed: passed && shortcomings.length === 0,
    runners: [...(seenIn(observed)?.runners ?? [])],
  };
  const rewritten = await describeRewrites(await touched(), { tree, root: copy.root }, store);
  const [load, taskRun] = [meter?.end(ran.durationMs), tasks?.collect()];
  const measured = { ...(load && { load }), ...(taskRun && { taskRun }) };
  const faults = { ...(overrun && { overrun }), ...(unserved && { unserved }) };
  return { result, observed, shortcomings, rewritten, ...faults, ...measured };
}
