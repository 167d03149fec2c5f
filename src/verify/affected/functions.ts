// Which tests ran the functions that an edit lies in. Where every test loads the whole application,
// these are far fewer than those that load its file. An edit that is in any doubt goes by its file.
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import { reportedBy } from '../../execute/job.js';
import { readEdits, readFiles } from '../../files/trees.js';
import { parse, syntaxOf } from '../../languages/parse.js';
import { ANYTHING, EVERY_TEST } from '../../languages/runner.js';
import { testsRunning } from '../../languages/shared/calls.js';
import { isolateFiles } from '../../languages/table.js';
import { remember } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, type TestResult } from '../../model/test-report.js';
import { type FileChange, isSameVersion } from '../../model/tree.js';
import { findEditedFunctions, Functions, wordOf } from '../../syntax/edited-functions.js';
import type { Binding } from '../../syntax/rules.js';
import { findBuildUsers, findReach, isBuiltFrom, type Reach, testFilesOf } from './reach.js';
import { type Known, MOST_EDITS } from './record.js';

/** A function that more files than this name is taken to serve every test. */
const MOST_PARSED = 40;

/** Some test files, without the tests in them that are `spared`. */
export interface Reached {
  readonly files: Reach;
  readonly spared: ReadonlySet<string>;
}

/** Whether the record was made with a version of the file that has passed against today's base. */
function isSettled({ snapshot }: Change, known: Known, { path, before }: FileChange): boolean {
  const edit = snapshot.changes.find((each) => each.path === path);
  return (
    !edit ||
    isSameVersion(edit.before, before) ||
    known.settled.includes(digestOf({ ...edit, after: before }))
  );
}

class Search {
  readonly #change: Change;
  readonly #known: Known;
  readonly #tests: ReadonlySet<string>;
  readonly #parsed = new Map<string, Promise<Functions | null>>();
  readonly #loaders = new Map<string, string[]>();
  #sources: Promise<Map<string, string>> | undefined;

  constructor(change: Change, known: Known, tests: readonly string[]) {
    this.#change = change;
    this.#known = known;
    this.#tests = new Set(tests);
  }

  async functionsOf(path: string, text: string): Promise<Functions | null> {
    const file = await parse(path, text);
    const wasRun = (name: string): boolean => this.#known.reads.calls.ranBy.has(`${path}:${name}`);
    return file && !file.hasErrors ? new Functions(file, wasRun, this.#tests.has(path)) : null;
  }

  /** For each of these files that names a function, those of its own functions that do, if that can be told. */
  async *#callersOf(
    key: string,
    isWanted: (path: string) => boolean,
  ): AsyncGenerator<[path: string, callers: string[] | null | undefined]> {
    const { trees, plan } = this.#change;
    const code = [...this.#known.reads.files].filter((path) => syntaxOf(path)?.functions);
    const word = wordOf(key.slice(key.lastIndexOf(':') + 1));
    if (!code.some(isWanted)) return;
    for (const [path, text] of await (this.#sources ??= readFiles(trees, plan.submitted, code))) {
      if (!isWanted(path) || !text.includes(word)) continue;
      const read = async (): Promise<Functions | null> =>
        this.#parsed.size > MOST_PARSED ? null : this.functionsOf(path, text);
      yield [path, (await remember(this.#parsed, path, read))?.usersOf(word)];
    }
  }

  /**
   * Null if any of these functions may serve every test. Where tests share a process, a result may be
   * kept for later ones: by the callers of a function that ran for one test alone, and by a module
   * that a test was the first to load.
   */
  async testsBehind(path: string, names: readonly string[]): Promise<Set<string> | null> {
    const { reads, run } = this.#known;
    const isIsolated = isolateFiles(run.result.runners);
    const keys = new Set(names.map((name) => `${path}:${name}`));
    const found = new Set(testsRunning(reads.calls, `${path}:${ANYTHING}`));
    for (const key of keys) {
      const tests = testsRunning(reads.calls, key);
      for (const test of tests) found.add(test);
      if (found.has(EVERY_TEST)) break;
      if (isIsolated) continue;
      const mayKeep = (file: string): boolean =>
        tests.length === 1 || this.#loadersOf(file).some((test) => tests.includes(test));
      for await (const [file, callers] of this.#callersOf(key, mayKeep)) {
        if (!callers) found.add(this.#tests.has(file) ? file : EVERY_TEST);
        else if (tests.length === 1) for (const name of callers) keys.add(`${file}:${name}`);
      }
    }
    return found.has(EVERY_TEST) ? null : found;
  }

  #loadersOf(path: string): string[] {
    return remember(this.#loaders, path, () => testsRunning(this.#known.reads.calls, `${path}:`));
  }
}

/** By the path of each edit that is confined to functions, the tests or test files that ran them. */
async function findRunners(
  change: Change,
  known: Known,
  edits: readonly FileChange[],
  search: Search,
): Promise<Map<string, Set<string>>> {
  const versions = [];
  for (const { path, before, after } of await readEdits(change, edits)) {
    const [was, is] = [
      await search.functionsOf(path, known.texts.get(path) ?? before),
      await search.functionsOf(path, after),
    ];
    if (was && is) versions.push({ path, was, is });
  }
  const all = versions.flatMap(({ was, is }) => [was, is]);
  const keys = [...known.reads.calls.ranBy.keys()];
  /** A name that no edit uses is there for a framework to find, and a method may override another. */
  const isCalledByEdits = (path: string, { name, origin }: Binding, own: Functions[]): boolean => {
    const word = wordOf(name);
    const isUsed = (origin ? own : all).some((each) => each.uses(word));
    const isNamesake = (key: string): boolean =>
      /[.:]/.test(key.at(-word.length - 1) ?? '') && key.endsWith(word) && !key.startsWith(path);
    return isUsed && (word === name || !keys.some(isNamesake));
  };
  const runners = new Map<string, Set<string>>();
  for (const { path, was, is } of versions) {
    const found = findEditedFunctions(was, is);
    if (!found?.unpaired.every((each) => isCalledByEdits(path, each, [was, is]))) continue;
    const tests = await search.testsBehind(path, found.edited);
    if (tests) runners.set(path, tests);
  }
  return runners;
}

/** What these edits reach: by function where that can be told, and otherwise by file. */
export async function findReached(
  change: Change,
  check: Check,
  known: Known,
  edits: readonly FileChange[],
): Promise<Reached> {
  const { calls, files: read } = known.reads;
  const testFiles = testFilesOf(check, known);
  const code = edits.filter(({ path }) => syntaxOf(path)?.functions);
  const blind = testsRunning(calls, ANYTHING);
  const keepsModules = seenIn(known.run.observed)?.traits.includes('shares-process');
  const isUnknown = keepsModules || calls.tests.length === 0 || blind.includes(EVERY_TEST);
  if (!testFiles || isUnknown || code.length > MOST_EDITS)
    return { files: findReach(check, known, edits), spared: new Set() };

  const isPlain = (edit: FileChange): boolean =>
    !edit.before ||
    (read.has(edit.path) &&
      !isBuiltFrom(check, known, edit.path) &&
      isSettled(change, known, edit));
  const search = new Search(change, known, testFiles);
  const runners = await findRunners(change, known, code.filter(isPlain), search);
  const [tests, traced] = [reportedBy(known.run), new Set(calls.tests)];
  const [reached, loaded] = [new Set<string>(), new Set<string>()];
  const byFile = edits.filter((edit) => {
    const own = edit.before && runners.get(edit.path);
    if (!own) return true;
    const near = findReach(check, { ...known, red: [] }, [edit]);
    const users = new Set(near === 'all' ? testFiles : near);
    if (testFiles.includes(edit.path)) for (const file of users) loaded.add(file);
    // Only a run can show that the file still loads, and no test may run a function that is new.
    else if (own.size === 0) return !addLoader(known, edit.path, reached);
    for (const test of own) reached.add(test);
    for (const { id, file = '' } of tests)
      if (users.has(file) && !traced.has(id) && !traced.has(file)) reached.add(id);
    return false;
  });
  const whole = findReach(check, known, byFile);
  if (whole === 'all') return { files: whole, spared: new Set() };

  if (edits.some((edit) => !byFile.includes(edit) && !testFiles.includes(edit.path)))
    for (const test of [...blind, ...findBuildUsers(known, testFiles)]) reached.add(test);
  for (const file of whole) reached.add(file);
  const isReached = ({ id, file = '' }: TestResult): boolean =>
    reached.has(id) || reached.has(file);
  const files = new Set([
    ...whole,
    ...loaded,
    ...tests.filter(isReached).flatMap((it) => it.file ?? []),
  ]);
  const spared = tests.filter(
    (test) =>
      files.has(test.file ?? '') && !hasFailed(test) && traced.has(test.id) && !isReached(test),
  );
  const isAll = spared.length === 0 && testFiles.every((file) => files.has(file));
  return { files: isAll ? 'all' : [...files], spared: new Set(spared.map(({ id }) => id)) };
}

/** Adds one test that runs some function of this file, if there is one. */
function addLoader({ reads: { calls } }: Known, path: string, reached: Set<string>): boolean {
  for (const key of calls.ranBy.keys()) {
    const test = key.startsWith(`${path}:`) && testsRunning(calls, key).find(Boolean);
    if (test) return !!reached.add(test);
  }
  return false;
}
