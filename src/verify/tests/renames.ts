import type { Change } from '../../execute/change.js';
import { type CheckRun, outcomeOf, reportedBy } from '../../execute/job.js';
import {
  describeSourceEdits,
  readEdits,
  sourceChanges,
  wordsOf,
} from '../conclude/source-edits.js';

/** The new name of each name that the source replaces everywhere. Tests can take their ids from those. */
export async function findRenames(
  change: Change,
  onBase: CheckRun,
  locked: CheckRun | undefined,
): Promise<Map<string, string>> {
  if (!reportedBy(onBase).some(({ id }) => outcomeOf(locked, id) === 'absent')) return new Map();
  const source = await readEdits(change, sourceChanges(change));
  const kept = new Set(source.flatMap(({ after }) => wordsOf(after)));
  return new Map([...describeSourceEdits(source, []).renamed].filter(([old]) => !kept.has(old)));
}
