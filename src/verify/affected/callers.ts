// Which tests depend on some functions. Where tests share a process, that is more than those that ran
// them: a caller may have kept the result from its first call, and served it to all later tests.
import type { Change } from '../../execute/change.js';
import { readFiles } from '../../files/trees.js';
import { parse, syntaxOf } from '../../languages/parse.js';
import { ANYTHING, EVERY_TEST } from '../../languages/runner.js';
import { findFirstCalls, testsRunning } from '../../languages/shared/calls.js';
import { isolateFiles } from '../../languages/table.js';
import { remember } from '../../lib/collections.js';
import { Functions, wordOf } from '../../syntax/edited-functions.js';
import type { Known } from './record.js';

/** A function whose callers lie in more files than this is taken to serve every test. */
const MOST_PARSED = 40;

const pathOf = (key: string): string => key.slice(0, key.lastIndexOf(':'));

export class Callers {
  readonly #change: Change;
  readonly #known: Known;
  readonly #testFiles: ReadonlySet<string>;
  readonly #parsed = new Map<string, Promise<Functions | null>>();
  #sources: Promise<Map<string, string>> | undefined;
  #firstCalls: Map<string, string[]> | undefined;

  constructor(change: Change, known: Known, testFiles: readonly string[]) {
    this.#change = change;
    this.#known = known;
    this.#testFiles = new Set(testFiles);
  }

  async functionsOf(path: string, text: string): Promise<Functions | null> {
    const file = await parse(path, text);
    const wasRun = (name: string): boolean => this.#known.reads.calls.ranBy.has(`${path}:${name}`);
    return file && !file.hasErrors ? new Functions(file, wasRun, this.#testFiles.has(path)) : null;
  }

  /** The code that the check reads and that holds this word, as the change has it. */
  async filesNaming(word: string): Promise<[path: string, text: string][]> {
    const { trees, plan } = this.#change;
    const isCode = (path: string): boolean => !!syntaxOf(path)?.functions;
    this.#sources ??= readFiles(trees, plan.submitted, [...this.#known.reads.files].filter(isCode));
    return [...(await this.#sources)].filter(([, text]) => text.includes(word));
  }

  /** Tests, or whole test files. Null if any of these functions may serve every test. */
  async testsBehind(path: string, names: readonly string[]): Promise<Set<string> | null> {
    const { reads, run } = this.#known;
    const found = new Set(testsRunning(reads.calls, `${path}:${ANYTHING}`));
    for (const key of names.map((name) => `${path}:${name}`)) {
      const tests = testsRunning(reads.calls, key);
      if (tests.includes(EVERY_TEST)) return null;
      const later = isolateFiles(run.result.runners) ? [] : await this.#findServed(key, tests);
      for (const test of [...tests, ...later]) found.add(test);
    }
    return found.has(EVERY_TEST) ? null : found;
  }

  /** Only a caller whose own first test ran the function can have kept its result. */
  async #findServed(start: string, tests: readonly string[]): Promise<string[]> {
    const { calls } = this.#known.reads;
    const firstCalls = (this.#firstCalls ??= findFirstCalls(calls));
    const suspects = new Set(tests.flatMap((test) => firstCalls.get(test) ?? []));
    const files = new Set([...suspects].map(pathOf));
    const [keys, served] = [new Set([start]), new Set<string>()];
    for (const key of keys) {
      const word = wordOf(key.slice(pathOf(key).length + 1));
      for (const [path, text] of await this.filesNaming(word)) {
        if (!files.has(path)) continue;
        if (this.#parsed.size > MOST_PARSED) return [EVERY_TEST];
        const parsed = await remember(this.#parsed, path, () => this.functionsOf(path, text));
        const callers = parsed?.usersOf(word, suspects.has(`${path}:`));
        if (!callers && !this.#testFiles.has(path)) return [EVERY_TEST];
        if (!callers) served.add(path);
        for (const caller of callers?.map((name) => `${path}:${name}`) ?? [])
          if (suspects.has(caller)) keys.add(caller);
      }
    }
    return [...served, ...[...keys].flatMap((key) => testsRunning(calls, key))];
  }
}
