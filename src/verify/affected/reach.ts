// Which of a check's test files the edits since its record can reach.
// Whatever is in doubt is reached.
import { posix } from 'node:path';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import { reportedBy } from '../../execute/job.js';
import {
  holdsTests,
  isCodePath,
  isConfigName,
  isManifest,
  isProse,
  isTestPath,
  languageOfCode,
} from '../../files/paths.js';
import { ANYTHING, EVERY_TEST, type ReadLinks } from '../../languages/runner.js';
import { remember } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { tidyPattern } from '../../lib/globs.js';
import { seenIn } from '../../model/run-result.js';
import { JUNIT } from '../../model/test-report.js';
import { FILE_MODE, type FileChange, isSameVersion, SYMLINK_MODE } from '../../model/tree.js';
import type { Known, Listing } from './record.js';

/** The edits since the record, and those in it that have not passed against today's base. */
export function editsSince(
  known: Known,
  now: Listing,
  changes: readonly FileChange[],
): FileChange[] {
  const settled = new Set(known.settled);
  const open = new Set(changes.flatMap((edit) => (settled.has(digestOf(edit)) ? [] : edit.path)));
  return [...new Set([...known.listing.keys(), ...now.keys(), ...open])].flatMap((path) => {
    const [before = null, after = null] = [known.listing.get(path), now.get(path)];
    return open.has(path) || !isSameVersion(before, after) ? { path, before, after } : [];
  });
}

export const isNewTest = ({ path, before, after }: FileChange): boolean =>
  !before && !!after && holdsTests(path) && isCodePath(path);

/** Reads do not show who looks for a file's name or mode, nor what a set-up or a runner makes of it. */
export function reachesEverything(edit: FileChange, { plan }: Pick<Change, 'plan'>): boolean {
  const { path, before, after } = edit;
  if (isNewTest(edit)) return false;
  // Plain text is as often data, or a marker that a program looks for.
  if (!before && isProse(path) && after?.mode === FILE_MODE) return /\.txt$/i.test(path);
  if (!before || before.mode !== after?.mode || before.mode === SYMLINK_MODE) return true;
  const isHarness = plan.isProtected(path) && !isTestPath(path, 'possible') && !isProse(path);
  return isHarness || isManifest(path) || isConfigName(path);
}

/** The files that a check's tests came from. Undefined if it cannot run just some of them. */
export function testFilesOf(check: Check, { run, listing }: Known): string[] | undefined {
  const results = seenIn(run.observed);
  if (!results || check.golden || check.budget || results.runners.includes(JUNIT)) return undefined;
  const files = new Set(reportedBy(run).map(({ file }) => file ?? ''));
  return files.size > 0 && [...files].every((file) => listing.has(file)) ? [...files] : undefined;
}

function closure(links: ReadLinks, starts: Iterable<string>): Set<string> {
  const found = new Set(starts);
  for (const from of found) for (const to of links.get(from) ?? []) found.add(to);
  return found;
}

/** What every test may depend on: the runner's own files, and those that no test file leads to. */
export function findShared(links: ReadLinks, tests: readonly string[]): Set<string> {
  const owned = closure(links, tests);
  const others = [...links.keys()].filter(
    (from) => !owned.has(from) && !isNote(from) && !holdsTests(from),
  );
  return closure(links, [EVERY_TEST, ...others]);
}

/** A link may pass through a name that is no file, such as a package's. */
const isNote = (name: string): boolean => name.startsWith('#');

function importersIn(links: ReadLinks): ReadLinks {
  const importers = new Map<string, Set<string>>();
  for (const [from, targets] of links)
    for (const to of targets) remember(importers, to, () => new Set()).add(from);
  return importers;
}

/** A file that git does not hold was built, from sources that are not known. */
const isBuilt = ({ listing }: Known, name: string): boolean =>
  name !== ANYTHING && !listing.has(name) && !isNote(name);

export function findBuildUsers(known: Known, tests: readonly string[]): readonly string[] {
  const importers = importersIn(known.reads.links);
  const built = [...importers.keys()].filter((name) => isBuilt(known, name));
  const [shared, above] = [findShared(known.reads.links, tests), closure(importers, built)];
  return built.some((name) => shared.has(name)) ? tests : tests.filter((test) => above.has(test));
}

/** Gives the test files that depend on a file which the check read. */
function usersIn(known: Known, tests: readonly string[]): (path: string) => readonly string[] {
  const { links } = known.reads;
  // The runner was set to keep modules from one test file for the next.
  if (seenIn(known.run.observed)?.traits.includes('shares-process')) return () => tests;
  const importers = importersIn(links);
  const shared = findShared(links, tests);
  const unknown = [...importers.keys()].filter((to) => to === ANYTHING || isBuilt(known, to));
  const leadsAnywhere = closure(importers, unknown);
  const blind = tests.filter((test) => leadsAnywhere.has(test) || !links.get(test)?.has(test));
  const areAllBlind = unknown.some((name) => shared.has(name));
  return (path) => {
    const above = closure(importers, [path]);
    const users = tests.filter((test) => above.has(test));
    if (users.length === 0 || shared.has(path)) return tests;
    if (tests.includes(path) && isTestPath(path, 'possible')) return users;
    return areAllBlind ? tests : [...users, ...blind];
  };
}

const kindOf = (path: string): unknown => languageOfCode(path) ?? posix.extname(path);

/** Whether the check depends on a file through an earlier one, or as the golden file that Countercheck reads. */
export const isBuiltFrom = ({ golden }: Check, { reads }: Known, path: string): boolean =>
  reads.builtFrom.has(path) || (!!golden && tidyPattern(golden.expected) === path);

/** The test files to run, or all of the check. */
export type Reach = readonly string[] | 'all';

export function findReach(check: Check, known: Known, edits: readonly FileChange[]): Reach {
  const { files, builtFrom, seesUnread } = known.reads;
  const tests = testFilesOf(check, known);
  const usersOf = tests && usersIn(known, tests);
  const kinds = new Set([...files, ...builtFrom].map(kindOf));
  const reachOf = (edit: FileChange): Reach => {
    const { path } = edit;
    if (isNewTest(edit)) {
      if (!kinds.has(kindOf(path))) return seesUnread ? 'all' : [];
      return tests ? [path] : 'all';
    }
    // A linter, or a test of the docs, goes through every file of its kind.
    if (!edit.before && (!tests || isProse(path)) && kinds.has(kindOf(path))) return 'all';
    if (isBuiltFrom(check, known, path)) return 'all';
    // A command may ask only for the size of a file that it names.
    const isNamed = check.run.includes(posix.relative(check.cwd, path));
    if (!files.has(path)) return isNamed || (seesUnread && !isProse(path)) ? 'all' : [];
    return usersOf?.(path) ?? 'all';
  };
  const each = [known.red, ...edits.map(reachOf)];
  const reached = new Set(each.flatMap((reach) => (reach === 'all' ? [] : reach)));
  const isAll =
    each.includes('all') || (reached.size > 0 && (tests ?? []).every((test) => reached.has(test)));
  return isAll ? 'all' : [...reached];
}
