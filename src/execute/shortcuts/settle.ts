// A shortcut answers a job with less work than running it. It may be wrong only where its one
// assumption is false: once the runs are judged, an answer that is in question gives way to real runs.
import type { Finding } from '../../findings/finding.js';
import type { Compared } from '../evidence.js';
import type { Job, JobResult, Run } from '../job.js';

export interface Shortcut {
  appliesTo(job: Job): boolean;
  /** Its answer, or why it has none. `run` runs real jobs, and never runs one twice. */
  answer(job: Job, run: Run): Promise<JobResult | string | undefined>;
  /** Why its answer cannot stand, given all that the judge finds. */
  whyNot(compared: Compared, found: readonly Finding[], run: Run): Promise<string | undefined>;
}

/** Gathers with all the shortcuts, and again without each whose answer does not stand. */
export async function settle(
  shortcuts: readonly Shortcut[],
  run: Run,
  gather: (run: Run) => Promise<Compared>,
  judge: (compared: Compared) => Finding[],
): Promise<Compared> {
  const dropped = new Map<Shortcut, string>();
  for (;;) {
    const used = new Set<Shortcut>();
    const wrap =
      (inner: Run, shortcut: Shortcut): Run =>
      async (job) => {
        if (!shortcut.appliesTo(job)) return inner(job);
        const answer = dropped.get(shortcut) ?? (await shortcut.answer(job, inner));
        if (typeof answer !== 'object') return inner({ ...job, reason: answer });
        used.add(shortcut);
        return answer;
      };
    const compared = await gather(shortcuts.reduce(wrap, run));
    const found = judge(compared);
    const before = dropped.size;
    for (const shortcut of shortcuts.filter((each) => used.has(each))) {
      const why = await shortcut.whyNot(compared, found, run);
      if (!why) continue;
      dropped.set(shortcut, why);
      break;
    }
    if (dropped.size === before) return compared;
  }
}
