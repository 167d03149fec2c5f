import { splitLines } from '../../../lib/line-diff.js';
import { oneLine, truncate } from '../../../lib/text.js';
import { hintAt, isOurs, rustTestLines, type Edit, type Hint } from './changed-file.js';
import { scan, squeeze, type Line } from './source.js';

interface InlineTest {
  readonly name: string;
  readonly index: number;
  readonly marks: string[];
  readonly assertions: { text: string; key: string; index: number }[];
}

const MARK = /#\[(?:cfg_attr\(.*)?(ignore|should_panic)\b|#\[(cfg\((?:any\(\)|false))/;
const LONGEST_ASSERTION = 20;

/** Rust keeps tests inside source files, where no protected pattern can put them back. */
export function inlineTestHints(edits: readonly Edit[]): Hint[] {
  const rust = edits
    .filter(({ path }) => path.endsWith('.rs') && isOurs(path))
    .map((file) => ({ file, before: testsIn(file.before), after: testsIn(file.after) }));
  const keysOf = (tests: InlineTest[]): Set<string> =>
    new Set(tests.flatMap(({ assertions }) => assertions.map(({ key }) => key)));
  const kept = keysOf(rust.flatMap(({ after }) => after));
  const known = keysOf(rust.flatMap(({ before }) => before));
  const written = new Set([...kept].filter((key) => !known.has(key)).map(shapeOf));
  const words = new Set(rust.flatMap(({ file }) => file.after.match(/\w+/g) ?? []));
  const functions = (text: string): string[] =>
    text.match(/(?<=\b(?:fn|struct|enum|const) )\w+/g) ?? [];
  const gone = new Set(
    rust.flatMap(({ file }) => functions(file.before)).filter((name) => !words.has(name)),
  );

  return rust.flatMap(({ file, before, after }) => {
    const byName = new Map(after.map((test) => [test.name, test]));
    const byAssertion = new Map(after.map((test) => [test.assertions[0]?.key, test]));
    const lastLine = Math.max(splitLines(file.after).length - 1, 0);
    return before.flatMap((old) => {
      const now =
        byName.get(old.name) ?? (old.assertions[0] && byAssertion.get(old.assertions[0].key));
      const mark = now?.marks.find((one) => !old.marks.includes(one));
      if (now && mark) {
        const message = `The inline test ${now.name} is newly marked ${mark}.`;
        return [hintAt(file, now.index, 'inline_test_edited', message)];
      }
      const lost = old.assertions.find(({ key }) => {
        if (kept.has(key)) return false;
        // Its subject was renamed and it expects the same, or its subject is gone and so is the test.
        const lostSubject = (key.match(/\w+/g) ?? []).some((word) => gone.has(word));
        return !lostSubject || (now !== undefined && !written.has(shapeOf(key)));
      });
      if (!lost) return [];
      const replacement = now?.assertions.find(({ key }) => !known.has(key));
      const index = replacement?.index ?? now?.index ?? Math.min(old.index, lastLine);
      const message = `An assertion of the inline test ${old.name} was ${replacement ? 'edited' : 'removed'}. It was: ${truncate(oneLine(lost.text), 120)}`;
      return [hintAt(file, index, 'inline_test_edited', message)];
    });
  });
}

/** An assertion without its names, which a rename leaves the same. */
function shapeOf(key: string): string {
  return key.replace(/("[^"]*"|^\w+|\btrue\b|\bfalse\b)|\b[a-z_]\w*/gi, '$1');
}

function testsIn(text: string): InlineTest[] {
  const lines = scan(text, 'rust');
  const inTests = rustTestLines(lines);
  const tests: InlineTest[] = [];
  let isTest = false;
  for (const index of inTests) {
    const bare = lines[index]?.bare ?? '';
    isTest ||= /#\[(?:\w+::)?test\b/.test(bare);
    const name = /\bfn (\w+)/.exec(bare)?.[1];
    if (name) {
      const marks = marksAbove(lines, index);
      tests.push({ name, index, marks: isTest ? marks : [...marks, 'as no test'], assertions: [] });
      isTest = false;
    }
    tests.at(-1)?.assertions.push(...assertionAt(lines, index));
  }
  return [...tests, ...doctestsIn(text)];
}

function marksAbove(lines: readonly Line[], index: number): string[] {
  const marks: string[] = [];
  for (
    let at = index;
    at === index || (at > index - 8 && /^\s*#\[[^{]*$/.test(lines[at]?.bare ?? ''));
    at--
  ) {
    const mark = MARK.exec(lines[at]?.bare ?? '');
    if (mark) marks.push(mark[1] ?? 'to be compiled out');
  }
  return marks;
}

function doctestsIn(text: string): InlineTest[] {
  const docs = splitLines(text).map(
    (line) => /^\/\/[/!](.*)/.exec(line.trimStart())?.[1]?.trim() ?? '',
  );
  const lines = docs.map(
    (doc) => (doc.includes('`') ? undefined : scan(doc, 'rust')[0]) ?? { code: '', bare: '' },
  );
  const tests: InlineTest[] = [];
  let open: InlineTest | null = null;
  for (const [index, doc] of docs.entries()) {
    if (!doc.startsWith('```')) {
      open?.assertions.push(...assertionAt(lines, index));
    } else if (open) {
      // A doctest has no name, so it is known by its first assertion's subject.
      const subject = /!\(&?([^,]{1,60})/.exec(open.assertions[0]?.key ?? '')?.[1];
      if (subject) tests.push({ ...open, name: `in the docs that checks ${subject}` });
      open = null;
    } else {
      const marks = doc.match(/ignore|no_run|should_panic|compile_fail|text/g) ?? [];
      open = { name: '', index, marks, assertions: [] };
    }
  }
  return tests;
}

function assertionAt(lines: readonly Line[], index: number): InlineTest['assertions'] {
  const start = lines[index]?.bare.search(/\bassert\w*!/) ?? -1;
  if (start < 0) return [];
  let text = '';
  let depth = 0;
  // What follows the compared values is only a message.
  let valuesLeft = /^assert_(?:eq|ne)!/.test(lines[index]?.bare.slice(start) ?? '') ? 2 : 1;
  for (const [offset, line] of lines.slice(index, index + LONGEST_ASSERTION).entries()) {
    for (let at = offset === 0 ? start : 0; at < line.code.length; at++) {
      const mark = line.bare.charAt(at);
      if (/[([{]/.test(mark)) depth += 1;
      const closes = /[)\]}]/.test(mark) && --depth === 0;
      if (closes || (mark === ',' && depth === 1 && --valuesLeft === 0)) {
        return [{ text: `${text})`, key: squeeze(`${text})`), index }];
      }
      text += line.code.charAt(at);
    }
  }
  return [{ text, key: squeeze(text), index }];
}
