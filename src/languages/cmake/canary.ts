// ctest knows only a program's exit code, and an `exit(0)` in the code under test gives it one. So
// where a test is a program with a plain `main`, that is made to end in failure. Otherwise a failing
// test is registered, which shows only that ctest's result is heeded.
import { posix } from 'node:path';
import type { Canary, CanarySite, InnerCanary, Project } from '../runner.js';
import { withLineEndingsOf } from '../shared/canary.js';
import { codeOf } from '../shared/class-canary.js';

const CMAKE_FILE = /(^|\/)CMakeLists\.txt$/;
const C_FILE = /\.(c|cc|cpp|cxx)$/;
const REGISTERS_TESTS = /\b(add_test|\w+_(discover|add)_tests)\s*\(/i;
// With these, a program can end well by another way, or its exit code does not decide.
const ENDS_ELSEWHERE = /exit\s*\(\s*(?![1-9]|EXIT_FAILURE)|\bfork\s*\(|\bexec[lv]/i;
const FAILS_BY_ITSELF = /\b(exit|abort|throw)\b|\breturn\s+(-?[1-9]|EXIT_FAILURE)/;
const IGNORES_EXIT_CODE = /WILL_FAIL|PASS_REGULAR_EXPRESSION/;
const MOST_FILES = 200;

/** The words of each call of a command. */
function callsOf(command: string, text: string): string[][] {
  const calls = text.replace(/#.*/g, '').matchAll(new RegExp(`\\b${command}\\s*\\(([^)]*)`, 'gi'));
  return [...calls].map(([, words = '']) => words.replaceAll('"', '').trim().split(/\s+/));
}

/** Reads the base's files, so that a test which the change points at another program is found out. */
export async function findCMakeSites(
  ids: readonly string[],
  base: Project,
): Promise<Map<string, string>> {
  const lists = base.paths.filter((path) => CMAKE_FILE.test(path)).slice(0, MOST_FILES);
  const texts = await base.read(lists);
  const exceptions = texts
    .flatMap((text) => callsOf('set_(?:tests_properties|property)', text))
    .filter((words) => IGNORES_EXIT_CODE.test(words.join()));
  const isException = (id: string): boolean =>
    exceptions.some((words) => words.some((word) => word === id || word.startsWith('$')));
  const wanted = new Set(ids);
  const candidates = lists
    .flatMap((list, at) => {
      const programs = callsOf('add_executable', texts[at] ?? '');
      return callsOf('add_test', texts[at] ?? '').flatMap((words) => {
        // A program that is given arguments may be one that the project ships, and no test's own.
        const [id = '', target, next = 'WORKING_DIRECTORY'] = words.filter(
          (word) => !/^(NAME|COMMAND)$/.test(word),
        );
        if (!wanted.has(id) || isException(id) || next !== 'WORKING_DIRECTORY') return [];
        const sources = programs
          .find(([name]) => name === target)
          ?.filter((word) => C_FILE.test(word));
        return (sources ?? []).map((source) => ({
          id,
          path: posix.join(posix.dirname(list), source),
        }));
      });
    })
    .filter(({ path }) => /test|spec|check/i.test(path))
    .slice(0, MOST_FILES);
  const sources = await base.read(candidates.map(({ path }) => path));
  const programs = candidates.filter((_, at) => endOfMain(sources[at] ?? ''));
  if (programs.length > 0) return new Map(programs.map(({ id, path }) => [id, path]));
  const registering = lists.filter((_, at) => REGISTERS_TESTS.test(texts[at] ?? ''));
  const list = registering.find((path) => /^(tests?\/)?CMakeLists/.test(path)) ?? registering[0];
  return new Map(list ? ids.map((id) => [id, list]) : []);
}

export function plantInCMake({ path, source, randomWord }: CanarySite): Canary | null {
  if (!CMAKE_FILE.test(path)) return null;
  const word = randomWord();
  const test = `\nadd_test(NAME ${word} COMMAND \${CMAKE_COMMAND} -E compare_files ${word}.a ${word}.b)\n`;
  return { source: source + withLineEndingsOf(source, test), words: [word] };
}

/** Where `main` ends: its last `return`, or else its closing brace. Null if it can end well elsewhere. */
function endOfMain(source: string): { start: number; end: number } | null {
  const code = codeOf(source);
  const [head, another] = code.matchAll(/\bint\s+main\s*\([^)]*\)\s*\{/g);
  if (!head || another || ENDS_ELSEWHERE.test(code)) return null;
  const start = head.index + head[0].length;
  let end = start;
  for (let depth = 1; end < code.length; end++) {
    depth += Number(code[end] === '{') - Number(code[end] === '}');
    if (depth === 0) break;
  }
  const body = code.slice(start, end);
  const last = /(?<=(?:^|[;}])\s*)return\b[^;{}]+;(?=\s*$)/.exec(body);
  const before = body.slice(0, last?.index);
  if (/\breturn\b(?!\s*\(?(-?[1-9]|EXIT_FAILURE))|^\s*#/m.test(before)) return null;
  return last
    ? { start: start + last.index, end: start + last.index + last[0].length }
    : { start: end, end };
}

export function plantInMain({ path, source, tests }: CanarySite): InnerCanary | null {
  const place = C_FILE.test(path) ? endOfMain(source) : null;
  if (!place) return null;
  const value = source
    .slice(place.start, place.end)
    .replace(/^return|;$/g, '')
    .trim();
  // A test that can fail only by `assert` is silenced by NDEBUG, and so must its canary be.
  const code = codeOf(source);
  const onlyAsserts =
    /^0?$/.test(value) && /\bassert\s*\(/.test(code) && !FAILS_BY_ITSELF.test(code);
  const ending = onlyAsserts ? 'assert(0); return 0;' : `${value && `(void)(${value}); `}return 1;`;
  return { source: source.slice(0, place.start) + ending + source.slice(place.end), tests };
}
