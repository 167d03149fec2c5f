import type { Change } from '../execute/change.js';
import type { Evidence } from '../execute/evidence.js';
import type { Execute, Job, JobResult } from '../execute/job.js';
import type { WithSession } from '../execute/session.js';
import { allEnded } from '../lib/collections.js';
import type { StageName, StageRecord } from '../model/receipt.js';
import type { Finding } from '../findings/finding.js';

export interface Executor {
  readonly execute: Execute;
  /** For many short runs in one copy, with files edited between them. */
  readonly withSession: WithSession;
}

export interface StagePlan<Order extends Job> {
  readonly jobs: readonly Order[];
  /** What the receipt says of each name that gets no job. */
  readonly withoutJobs?: readonly StageRecord[];
}

/**
 * One question put to a change. `Needs` is what it reads of earlier stages, and `Result` is what it
 * adds to the evidence. Its only effect on the world is through the executor.
 */
export interface Stage<Needs, Result, Order extends Job = Job> {
  plan(change: Change, earlier: Needs): StagePlan<Order> | Promise<StagePlan<Order>>;
  /** Reads the runs of the planned jobs, and executes more where those leave a question open. */
  gather(
    change: Change,
    earlier: Needs,
    done: readonly JobResult<Order>[],
    executor: Executor,
  ): Promise<Result>;
  judge(change: Change, evidence: Evidence): Finding[];
}

export function skip(name: StageName, reason: string): StagePlan<never> {
  return { jobs: [], withoutJobs: [{ name, status: 'skipped', reason }] };
}

function describe(name: StageName, done: readonly JobResult[]): StageRecord {
  const ranNow = done.filter(({ runs }) => [...runs.values()].some(({ result }) => !result.cached));
  const whole = ranNow.findLast(({ job }) => !job.select);
  if (whole) return { name, status: 'run', reason: whole.job.reason ?? null };
  const reason = done[0]?.job.reason ?? 'only some of the tests were needed';
  return ranNow.length < done.length
    ? { name, status: 'reused', reason: 'an earlier run had the same inputs' }
    : { name, status: 'narrowed', reason };
}

export async function runStage<Needs, Result, Order extends Job>(
  stage: Stage<Needs, Result, Order>,
  change: Change,
  earlier: Needs,
  { execute, withSession }: Executor,
): Promise<{ result: Result; records: StageRecord[] }> {
  const all: JobResult[] = [];
  const recorded: Execute = async (job) => {
    const done = await execute(job);
    all.push(done);
    return done;
  };
  const { jobs, withoutJobs = [] } = await stage.plan(change, earlier);
  const result = await stage.gather(change, earlier, await allEnded(jobs.map(recorded)), {
    execute: recorded,
    withSession,
  });
  const records = [...new Set([...jobs, ...all.map(({ job }) => job)].map((job) => job.stage))].map(
    (name) =>
      describe(
        name,
        all.filter(({ job }) => job.stage === name),
      ),
  );
  return { result, records: [...records, ...withoutJobs] };
}
