import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import path from 'node:path';
import { withoutRoot } from '../checks/result.js';
import type { Check } from '../config/schema.js';
import { writableFolders } from '../config/writes.js';
import { declaringUtf8 } from '../languages/parse.js';
import type { TestSelection } from '../languages/shared/observe.js';
import type { CommandResult, Usage } from '../sandbox/command.js';
import { readPlainFile } from '../workspace/copy-files.js';
import { ResettableCopy, StandIns } from '../workspace/reset.js';
import { type CheckRun, hitLimit, type Job, withoutExpectations } from './job.js';
import { type BoundedRun, type CheckSite, runCheck } from './run-check.js';
import type { Tools } from './tools.js';

/** One run in a session. */
export interface Experiment {
  /** The text of the files that differ from the session's tree, by path. */
  readonly files: ReadonlyMap<string, string>;
  /** The counters to switch on. The code in the copy reads them from the trace file's first line. */
  readonly switches?: readonly number[];
  readonly checks: readonly Check[];
  readonly select: TestSelection | undefined;
  /** For all of its checks together. */
  readonly limitMs: number;
  /** Its memory and disk are bounded by what its checks used on the change's own code. */
  readonly isBounded: boolean;
  /** It may build on what earlier runs compiled. */
  readonly keepsBuilds: boolean;
}

export interface ExperimentResult {
  readonly runs: readonly CheckRun[];
  /** What was written to the session's trace file. Null if that cannot be read. */
  readonly trace: string | null;
  /** A run that ran out of memory or disk counts as one that ran out of time. */
  readonly timedOut: boolean;
  readonly overrun: CommandResult['overrun'];
  readonly durationMs: number;
}

/** A copy that is kept for many runs, which share what they compile and nothing else. */
export interface Session {
  /** A file that code in the copy may append to. */
  readonly traceFile: string;
  run(experiment: Experiment): Promise<ExperimentResult>;
}

export type WithSession = <T>(
  job: Pick<Job, 'stage' | 'tree' | 'treeEdits' | 'cachedTasks'>,
  use: (session: Session) => Promise<T>,
) => Promise<T>;

const LARGEST_FILE = 64 * 1024 * 1024;

const HEADROOM = { factor: 3, memoryMb: 200, diskMb: 100 };

/** With shards, a check may not have run on this machine yet. The machine's size then stands in. */
function boundsFor(peak: Usage | undefined): Usage {
  const halfMachineMb = totalmem() / 2 ** 21;
  if (!peak) return { memoryMb: halfMachineMb, diskMb: halfMachineMb };
  const { factor, memoryMb, diskMb } = HEADROOM;
  return {
    memoryMb: Math.min(factor * peak.memoryMb, peak.memoryMb + halfMachineMb) + memoryMb,
    diskMb: factor * peak.diskMb + diskMb,
  };
}

export async function useSession<T>(
  site: Pick<CheckSite, 'stage' | 'tree' | 'copy' | 'cachedTasks'>,
  tools: Tools,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const { workspace, peaks } = tools;
  const copy = new ResettableCopy(site.copy, workspace, await workspace.store.list(site.tree));
  const traceFolder = mkdtempSync(`${workspace.scratch}/trace-`);
  const traceFile = path.join(traceFolder, 'trace');
  const standIns = new StandIns(workspace);

  async function run(experiment: Experiment): Promise<ExperimentResult> {
    const { files, checks, select, limitMs, isBounded, keepsBuilds } = experiment;
    const writes = checks.flatMap((check) => writableFolders(check, workspace));
    const folders = await standIns.renew(writes);
    await copy.reset(declaringUtf8(files), keepsBuilds);
    const startedAt = performance.now();
    rmSync(traceFile, { force: true, recursive: true });
    const { switches } = experiment;
    writeFileSync(traceFile, switches ? `on ${switches.join(' ')}\n` : '', { flag: 'wx' });
    const steering = { select, keepGoing: true, traceFolder };
    const runs: BoundedRun[] = [];
    for (const check of checks) {
      const left = Math.max(1, limitMs - (performance.now() - startedAt)) / 1000;
      const limited = { ...check, timeout_secs: Math.min(check.timeout_secs, left) };
      const bounds = isBounded ? boundsFor(peaks.get(check.name)) : undefined;
      const quarantine = { bounds, standIns: folders };
      runs.push(
        await runCheck(withoutExpectations(limited), { ...site, steering, quarantine }, tools),
      );
      if (runs.some(hitLimit)) break;
    }
    const trace = readPlainFile(traceFile, LARGEST_FILE);
    return {
      runs,
      trace: typeof trace === 'string' ? null : withoutRoot(trace.toString(), site.copy),
      timedOut: runs.some(hitLimit),
      overrun: runs.at(-1)?.overrun,
      durationMs: performance.now() - startedAt,
    };
  }

  try {
    return await use({ traceFile, run });
  } finally {
    await Promise.all([copy.reset(new Map()), standIns.remove()]);
  }
}
