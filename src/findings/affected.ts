import { listSome, plural, truncate } from '../lib/text.js';
import { author, define } from './entry.js';

/** How much of the suite a run of the affected tests took in. */
export interface Affected {
  readonly ran: number;
  readonly notRun: number;
  readonly checksRun: number;
  /** The checks that did not run, and whose tests cannot be counted. */
  readonly otherChecks: readonly string[];
  /** It ended at a failure, with tests perhaps still to go. */
  readonly hasStopped: boolean;
}

function countRun({ ran, notRun, checksRun, otherChecks }: Affected): string {
  const names = listSome(
    otherChecks.map((name) => `"${truncate(name, 30)}"`),
    2,
  );
  if (ran + notRun === 0)
    return `${plural(checksRun, 'check')} ran, and ${otherChecks.length} did not`;
  return `${plural(ran, 'test')} ran, and ${notRun} did not${names && `, nor did ${names}`}`;
}

function causeOf({ checksRun, notRun, otherChecks, hasStopped }: Affected): string {
  if (hasStopped) return 'the run ended at its first failure';
  if (notRun + otherChecks.length === 0)
    return 'the change reaches every test, and they ran in parts, with no canary or proof';
  return checksRun === 0
    ? 'no check reads what has changed since it last ran'
    : 'only what the change can reach was run';
}

export const AFFECTED = {
  affected_only: define<Affected & { hasFailed: boolean }>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => f.hasFailed },
    traits: ['not-run'],
    says: (f) => `${causeOf(f)}: ${countRun(f)}`,
    next: author('run the whole suite for a verdict, with `countercheck verify`'),
    doc: 'A stop hook or `verify --affected` ran only the tests that the change can reach, since the suite takes longer than `[hooks] budget_secs`. Beside a failure, it is a note.',
  }),
};
