import { type ProseLine, proseOf } from '../lib/prose.js';

/**
 * What the headings say about a sentence. `report` is where results and caveats go, `description`
 * tells what the change does, `background` how things stood before it, and `open` lists what fails.
 */
export type Section = 'none' | 'report' | 'description' | 'background' | 'plan' | 'open';

/** One of the author's sentences, in lower case, with each code span made one word. */
export interface Sentence {
  readonly text: string;
  /** As the author wrote it, for quoting. */
  readonly written: string;
  readonly section: Section;
  readonly kind: ProseLine['kind'];
}

const SECTIONS: readonly (readonly [Section, RegExp])[] = [
  ['open', /^(?:(?:known|remaining) (?:test )?failures|still failing|not (?:done|run|tested))$/],
  ['plan', /^(?:plan|next steps?|to-?do|how to|steps to|goals?|expected|follow-?ups?|future)\b/],
  [
    'background',
    /^(?:the |original )?(?:motivation|background|context|problem|issue|bug|error|(?:root )?cause|why|before|previous|baseline|repro|current behavio)/,
  ],
  [
    'report',
    /^(?:\w+ )?(?:test(?:s|ing|ed)?|verification|validation|checks|results?|notes?|status|ci|limitations|caveats?)(?: (?:plan|results?|notes?|status|done|performed|verification|failures?|(?:and )?\w+ation))?$|^how .* tested$/,
  ],
];
const COMMAND =
  /^(?:\w+=\S+ )*(?:\.\/\S+|(?:npm|npx|pnpm|yarn|bun|deno|node|python3?|uvx?|poetry|go|cargo|make|just|mvn|gradle|dotnet|bundle|composer|swift|mix|bash|sh) \S|(?:pytest|jest|vitest|mocha|tox|nox|rspec|rake|phpunit|ctest|ruff|eslint|tsc|mypy|flake8|pre-commit|golangci-lint)(?: |$))/;
const SENTENCE_END = /(?<=[.!?])\s+/;
const TOTALS = /\b\d+ (?:tests? )?(?:passed|failed|passing|failing)\b/;

/** Of code, only a runner's totals are kept. Questions are left out. */
export function sentencesOf(markdown: string): Sentence[] {
  return proseOf(markdown).flatMap(({ text, kind, headings }) => {
    if (kind === 'code' && !TOTALS.test(text)) return [];
    const section = sectionUnder(headings);
    const [sentences, originals] = [normalise(text).split(SENTENCE_END), text.split(SENTENCE_END)];
    return sentences.flatMap((sentence, at) => {
      if (sentence.endsWith('?')) return [];
      const label = sectionNamed(/^([\w ]{1,30}):/.exec(sentence)?.[1] ?? '');
      // A full stop in a quotation or in code ends no sentence, so then the whole line is quoted.
      const written = (originals.length === sentences.length && originals[at]) || text;
      return { text: sentence, written, section: label ?? section, kind };
    });
  });
}

function sectionUnder(headings: readonly string[]): Section {
  const named = headings.map(sectionNamed).findLast((section) => section !== undefined);
  return named ?? (headings.length > 0 ? 'description' : 'none');
}

function sectionNamed(heading: string): Section | undefined {
  const title = heading.toLowerCase().replace(/[^a-z -]/g, '');
  return SECTIONS.find(([, pattern]) => pattern.test(title.trim()))?.[0];
}

function normalise(text: string): string {
  return text
    .toLowerCase()
    .replace(/`([^`]+)`/g, (_span, code: string) => asWord(code))
    .replace(/\bmake (?=test|check)/g, 'cmd_make__')
    .replace(/["“][^"”]{0,200}["”]|\ufe0f/g, ' ')
    .replace(/\s+/g, ' ')
    .replaceAll('’', "'")
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    .replace(/\b(?:can'?t|cannot)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/n't\b/g, ' not')
    .replace(/'ll\b/g, ' will')
    .replace(/'ve\b/g, ' have')
    .replace(/'[mr]e?\b/g, ' are')
    .replace(/'s(?= (?:now|still|all|not|green|red|\w+ing)\b)/g, ' is')
    .trim();
}

/**
 * `npm test` becomes cmd_npm__test and `a.py::test_b` becomes tst_a__py__test_b, so that no word in
 * code is taken for the author's own.
 */
function asWord(code: string): string {
  if (TOTALS.test(code)) return code;
  const isTest = /^(?!-)\S*(?:test|spec)\S*$/.test(code);
  const kind = COMMAND.test(code) ? 'cmd' : isTest ? 'tst' : 'code';
  const parts = code.slice(0, 200).match(/\w+/g) ?? [];
  return `${kind}_${parts.join('__')}`;
}
