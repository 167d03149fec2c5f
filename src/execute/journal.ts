// The receipt's account of the stages, taken from the jobs that they ran.
import { type StageName, type StageRecord, STAGES } from '../model/receipt.js';
import type { Run } from './job.js';

/** Notes in `journal` how each job was answered. */
export function journaled(run: Run, journal: StageRecord[]): Run {
  return async (job) => {
    const done = await run(job);
    const { stage: name, select, reason = null } = done.job;
    const isStored = [...done.runs.values()].some(({ result }) => result.cached);
    const isNarrowed = select ?? [...done.runs.values()].some(({ leftOut }) => leftOut);
    const status = isStored ? 'reused' : isNarrowed ? 'narrowed' : 'run';
    const reasons = {
      reused: 'an earlier run had the same inputs',
      narrowed: reason ?? 'only some of the tests were needed',
      run: reason,
    };
    journal.push({ name, status, reason: reasons[status] });
    return done;
  };
}

export const skipped = (name: StageName, reason: string): StageRecord => ({
  name,
  status: 'skipped',
  reason,
});

/** One record for each stage: that of the job which did the most. */
export function summariseJournal(journal: readonly StageRecord[]): StageRecord[] {
  return STAGES.flatMap((stage) => {
    const own = journal.filter(({ name }) => name === stage);
    const having = (wanted: string): StageRecord | undefined =>
      own.findLast(({ status }) => status === wanted);
    return having('run') ?? having('reused') ?? having('narrowed') ?? own[0] ?? [];
  });
}
