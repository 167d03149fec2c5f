import { unifiedDiff } from '../core/line-diff.js';
import type { CheckResult, Review } from '../core/receipt.js';
import { digestOf } from '../core/seal.js';
import { decodeText, truncate } from '../core/text.js';
import { changeKind, type FileChange, type FileVersion } from '../core/tree.js';
import type { ObjectStore } from '../git/object-store.js';
import type { Run } from './run.js';

const DIGEST_LENGTH = 32;
const MOST_EDITS_SHOWN = 100;
const LARGEST_DIFFED_FILE = 1024 * 1024;
const ALL_DIFFS_LIMIT = 100_000;

async function describeEdits(
  store: ObjectStore,
  all: readonly FileChange[],
): Promise<Review['edits']> {
  // Old expectations matter most, so new files come last.
  const edits = all
    .toSorted((a, b) => Number(!a.before) - Number(!b.before))
    .slice(0, MOST_EDITS_SHOWN);
  const ids = edits.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());
  const blobs = await store.read(ids, LARGEST_DIFFED_FILE);
  const textOf = (version: FileVersion | null): string | undefined => {
    const bytes = version ? blobs.get(version.id) : Buffer.alloc(0);
    const text = bytes && decodeText(bytes);
    return text?.includes('\0') ? undefined : text;
  };
  const limit = Math.min(20_000, Math.floor(ALL_DIFFS_LIMIT / edits.length));
  return edits.map((edit) => {
    const [before, after] = [textOf(edit.before), textOf(edit.after)];
    const diff =
      before === undefined || after === undefined
        ? '(a binary or very large file)'
        : unifiedDiff(before, after) || '(only its mode or line endings changed)';
    return { path: edit.path, change: changeKind(edit), diff: truncate(diff, limit) };
  });
}

/** What a person would have to agree to, if their agreement could change the verdict. */
export async function buildReview(
  run: Run,
  results: readonly CheckResult[],
): Promise<Review | null> {
  const { plan, launcher, request } = run;
  const failed = results.filter((result) => !result.passed);
  const onlyBaseObjects =
    plan.locked !== plan.submitted &&
    failed.length > 0 &&
    failed.every((result) => result.stage === 'locked');
  if (plan.rulesChanges.length === 0 && !onlyBaseObjects) return null;

  const edits = [...new Set([...plan.rulesChanges, ...plan.protectedChanges])];
  const failingChecks = failed.filter(({ stage }) => stage === 'locked').map(({ name }) => name);
  const digest = digestOf({ edits, failingChecks }).slice(0, DIGEST_LENGTH);
  const acceptance = request.acceptances.find((offered) => offered.digest === digest);
  return {
    digest,
    accepted: acceptance !== undefined,
    accepted_by: acceptance?.by ?? null,
    edits: await describeEdits(launcher.store, edits),
    failing_checks: failingChecks,
  };
}
