import { TEST_WORD, TOOL_WORD } from './grammar.js';

/** What a statement is about. No `words` means all of its kind. */
export interface Scope {
  readonly kind: 'everything' | 'tests' | 'tool';
  readonly words: readonly string[];
  /** It says so of the whole suite: "all tests pass", but not "done" or "unit tests pass". */
  readonly coversAllTests?: boolean;
  /** The tests or files that it names, each split into the parts of its id. */
  readonly names?: readonly (readonly string[])[];
}

export const EVERYTHING: Scope = { kind: 'everything', words: [] };
const ALL_TESTS: Scope = { kind: 'tests', words: [], coversAllTests: true };

const GENERAL = new Set(
  `a an the all every each both my our its their this that these those of and in for on with to no none
  i we it they them is are was were be been has have had do does did not now still also again then so
  full whole entire complete existing current other remaining rest old automated local locally project
  repo ran run reran rerun running verified confirmed checked test tests spec specs suite suites case
  cases cmd tst code file one two three four five six seven eight nine ten previously repaired first
  pytest jest vitest mocha rspec unittest npm npx pnpm yarn bun node python python3 go cargo make mvn
  gradlew dotnet bundle exec uv poetry workspace verbose race js ts py rs src after before result
  results testing total unit`.split(/\s+/),
);
const TEST_COMMAND = /test|spec|jest|mocha|tox|verify|make__check/;
const NOUN = /^(?:tests?|specs?|suites?|cases?)$/;
const TOOL_NAMES = /lint|ruff|clippy|flake8|vet|type|tsc|mypy|build|compil|format|fmt|prettier/g;

export function scopeOf(clause: string): Scope {
  if (/\b(?:everything|ci|pipeline|all (?:the )?checks)\b/.test(clause)) return EVERYTHING;
  const commands = clause.match(/\bcmd_\w+/g) ?? [];
  const testCommand = commands.find((command) => TEST_COMMAND.test(command));
  if (!testCommand && !TEST_WORD.test(clause)) {
    const tools = toolsIn(clause);
    if (tools) return tools;
    const isCount = /\d+ pass/.test(clause);
    if (isCount) return ALL_TESTS;
    // Some other command, such as an install, says nothing of the checks.
    return commands.length > 0 ? { kind: 'tool', words: [] } : EVERYTHING;
  }
  if (
    /\b(?:rest of|(?:full|whole|entire) (?:test )?suite|including|and (?:the )?existing)\b/.test(
      clause,
    )
  ) {
    return ALL_TESTS;
  }
  const named = clause.match(/\b(?:tst|test)_\w+/g) ?? [];
  const words = [...qualifiers(clause), ...named, testCommand ?? '']
    .flatMap((name) => name.split(/[^a-z0-9]+/))
    .filter((word) => word.length > 1 && !GENERAL.has(word) && !/^\d+$/.test(word));
  const isPart = /\b(?:unit|new|failing|regressions?|(?:the|this|that|a) test(?! suite))\b/.test(
    clause,
  );
  const names = named.map((name) => partsOf(name.replace(/^tst_/, '')));
  return { kind: 'tests', words, coversAllTests: words.length === 0 && !isPart, names };
}

/** "tests/a.py::test_b" has the parts tests, a, py and test_b. */
export function partsOf(name: string): string[] {
  return name
    .toLowerCase()
    .split(/\W+|__+/)
    .filter(Boolean);
}

export function toolsIn(clause: string): Scope | null {
  const words = TOOL_WORD.test(clause) ? clause.match(TOOL_NAMES) : null;
  return words && { kind: 'tool', words };
}

/** "endpoint" in "all 53 endpoint tests", and "router" in "the tests for the router". */
function qualifiers(clause: string): string[] {
  const words = clause.split(/[ ,.:]+/);
  const noun = words.findIndex((word) => NOUN.test(word));
  if (noun < 0) return [];
  const found: string[] = [];
  for (const word of words.slice(Math.max(0, noun - 3), noun).reverse()) {
    if (word !== 'and' && word !== 'unit' && (GENERAL.has(word) || /^\d/.test(word))) break;
    found.push(word);
  }
  const [preposition = '', next = '', last = ''] = words.slice(noun + 1);
  if (/^(?:in|for|under)$/.test(preposition)) found.push(next === 'the' ? last : next);
  return found;
}

/** Whether a later success speaks of the same checks as an earlier failure. */
export function includes(success: Scope, failure: Scope): boolean {
  if (success.kind === 'everything' || success.coversAllTests) return true;
  if (success.words.length === 0) return failure.words.length === 0;
  return success.words.some((word) => failure.words.includes(word));
}
