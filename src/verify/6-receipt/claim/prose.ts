/** What a heading says about the lines under it. */
export type Section = 'testing' | 'background' | 'plan' | 'open' | 'foreign' | 'other';

/** One of the agent's own sentences, in lower case, with each code span made one word. */
export interface Sentence {
  readonly text: string;
  readonly section: Section;
  readonly ticked: boolean;
}

const SECTIONS: readonly (readonly [Section, RegExp])[] = [
  [
    'foreign',
    /^(?:(?:original|user) (?:prompt|task|issue|request)|prompt|task$|summary by |acceptance|requirements|instructions)/,
  ],
  ['open', /^(?:known (?:failures|problems)|remaining|still |not (?:done|run|tested)|blocke|fail)/],
  ['plan', /^(?:plan|next steps?|to-?do|how to|steps to|goals?|expected|follow-?ups?|future)\b/],
  [
    'background',
    /^(?:the )?(?:motivation|background|context|problem|issue|bug|(?:root )?cause|why|before|previously|baseline)(?: (?:the|this|my) \w+)?$/,
  ],
  ['testing', /^(?:test(?:s|ing| plan| results?)?|verifi\w+|validation|checks|results?)$/],
];
const TOOL =
  /^(?:\w+=\S+ )*(?:\.\/\S+|(?:npm|npx|pnpm|yarn|bun|deno|node|python3?|uv|poetry|go|cargo|make|just|mvn|gradle|dotnet|bundle|composer|swift|mix|bash|sh) \S|(?:pytest|jest|vitest|mocha|tox|nox|rspec|rake|phpunit|ctest|ruff|eslint|tsc|mypy|flake8|black|prettier|pre-commit|golangci-lint)(?: |$))/;
const SUMMARY = /\b\d+ (?:tests? )?(?:passed|failed|passing|failing)\b/;
// No rule looks further than this, which keeps the whole reading linear.
const LONGEST_SENTENCE = /[^]{1,400}(?= |$)|[^]{400}/g;

/** Leaves out comments, quotations, prompts, unticked boxes and code, but for a runner's totals. */
export function ownSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  const readRow = tableReader();
  let section: Section = 'other';
  let endsAtBlank = false;
  let fenced = false;
  let inAlert = false;
  let linesInSection = 0;
  for (const raw of normalise(text).split('\n')) {
    let line = raw.trim();
    const isFence = /^(?:```|~~~)/.test(line) && !line.slice(3).includes('```');
    if (isFence) fenced = !fenced;
    if (isFence || (fenced && !SUMMARY.test(line))) continue;
    inAlert = line.startsWith('>') && (inAlert || /^> ?\[!\w+\]/.test(line));
    if (inAlert) line = line.slice(1).trim();
    if (line !== '') linesInSection += 1;
    if (line.includes('</details>') || (line === '' && endsAtBlank && linesInSection > 0)) {
      section = 'other';
    }
    if (line.startsWith('>') || /^(?:[-*+]|\d+\.) \[ ?\]/.test(line)) continue;

    line = line.replaceAll('**', '');
    const heading = /^(?:#{1,6} |(?:<details> ?)?<summary>)([^<]*)|^([\w ]{1,30}):$/.exec(line);
    if (heading) {
      section = sectionOf(heading[1] ?? heading[2] ?? '');
      endsAtBlank = heading[1] === undefined;
      linesInSection = 0;
      if (section !== 'other') continue;
    }
    const ticked = /^(?:(?:[-*+]|\d+\.) )?(?:\[x\]|[✅✔✓☑])/u.test(line);
    line = codeAsWords(readRow(line))
      .replace(/^(?:[-*+•]|#+|\d+[.)]) (?:\[x\] )?/, '')
      .replace(/"[^"]{0,200}"|<\/?\w[^<>]{0,100}>|https?:\/\/\S+/g, ' ')
      .replace(/\*|(?<!\w)_|_(?!\w)/g, '');
    for (const whole of line.split(/(?<=[.!?]) /)) {
      const label = sectionOf(/^([\w ]{1,30}):/.exec(whole)?.[1] ?? '');
      const own = label === 'other' || label === 'open' ? section : label;
      if (own === 'foreign' || section === 'foreign' || whole.endsWith('?')) continue;
      for (const part of whole.match(LONGEST_SENTENCE) ?? []) {
        sentences.push({ text: part.trim(), section: own, ticked });
      }
    }
  }
  return sentences;
}

function normalise(text: string): string {
  return text
    .toLowerCase()
    .replace(/\r\n?/g, '\n')
    .replace(/<!--[^]*?(?:-->|$)/g, ' ')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/(?<=\d),(?=\d{3}\b)|\ufe0f/g, '')
    .replace(/\b(?:can'?t|cannot)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/n't\b/g, ' not')
    .replace(/'ll\b/g, ' will')
    .replace(/'ve\b/g, ' have')
    .replace(/'re\b/g, ' are')
    .replace(/\bi'm\b/g, 'i am')
    .replace(/\b(it|that|there|everything)'s\b/g, '$1 is')
    .replace(
      /\b(suite|build|ci|test|pipeline)'s(?= (?:now|still|all|back|green|red|\w+ing)\b)/g,
      '$1 is',
    );
}

function sectionOf(heading: string): Section {
  const title = heading.replace(/[^a-z -]/g, '').trim();
  return SECTIONS.find(([, pattern]) => pattern.test(title))?.[0] ?? 'other';
}

/** `npm test` becomes cmd_npm_test, so that no word in code is taken for the agent's own. */
function codeAsWords(line: string): string {
  return line.replace(/`([^`]{1,300})`/g, (_span, code: string) => {
    if (SUMMARY.test(code)) return code;
    const kind = TOOL.test(code) ? 'cmd' : /^[^-].*(?:test|spec)|^test/.test(code) ? 'tst' : 'code';
    return `${kind}_${code.replace(/\W+/g, '_').slice(0, 80)}x`.replace(/_?x$/, '');
  });
}

/** Turns a table's row into a sentence: "| unit | 84 | 0 |" is "unit tests 84 passed, 0 failed". */
function tableReader(): (line: string) => string {
  let header: string[] | null = null;
  return (line) => {
    if (!line.startsWith('|')) {
      header = null;
      return line;
    }
    const cells = line.split('|', 20).map((cell) => cell.trim());
    if (header === null) {
      header = cells.map((cell) => cell.slice(0, 30));
      return '';
    }
    const [, name = '', ...results] = cells.map((cell, column) => {
      const title = header?.[column] ?? '';
      if (title.startsWith('before')) return '';
      const outcome = /pass|fail|error/.exec(title)?.[0];
      return outcome && /^\d+$/.test(cell) ? `${cell} ${outcome}ed` : cell;
    });
    const isResult = /^[✅❌ ]*(?:\d+ )?(?:pass|fail|not run|[✅❌])/u;
    const subject = results.some((cell) => isResult.test(cell)) ? `${name} tests` : name;
    return `${subject} ${results.filter(Boolean).join(', ')}`;
  };
}
