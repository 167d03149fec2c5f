import { splitLines } from '../../lib/line-diff.js';
import { oneLine, truncate } from '../../lib/text.js';
import { descendants, field, fieldText, type SyntaxNode } from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { EditedText, Hint, HintRules } from '../hint-rules.js';
import { rustCode } from './code.js';
import { isTestItem } from './statements.js';

export const rustHints: HintRules = {
  runnerVariables: /(NEXTEST|RUST_TEST_)\w*/,
  commandLine: /^(std::)?env::args\b/,
  stack: /^(std::)?thread::current\b/,
  telltales: [{ word: /^test$/, source: /^cfg!$/ }],
  wordOf: (node) => (node.type === 'macro_invocation' ? `${fieldText(node, 'macro')}!` : undefined),
  redefinedBy: (node) =>
    node.type === 'macro_definition'
      ? field(node, 'name')?.text.match(/^assert(_eq|_ne)?$/)?.[0]
      : undefined,
  values: {
    scalars: /(integer|float|boolean|char)_literal/,
    containers:
      /token_tree|(array|tuple|reference|return)_expression|negative_literal|(match|or|tuple)_pattern/,
    labelled: /macro_invocation/,
    cases: /match_arm/,
    nothing: /None/,
  },
  silencers: {
    words: /#!\[allow/,
    directives: [{ pattern: /^(#!\[allow\((?:[^)]*,\s*)?(?:warnings|clippy::all)\b[^)]*\)\])/ }],
    attribute: 'inner_attribute_item',
  },
  inlineTests: {
    mark: /#\[test\]/,
    isTest: (node) => /^(mod|function)_item$/.test(node.type) && isTestItem(node),
  },
  // A build script decides what the product is compiled from.
  alsoProduct: /(^|\/)build\.rs$/,
  ownRule: { files: /\.rs$/, find: doctestHints },
};

interface Doctest {
  readonly name: string;
  readonly line: number;
  /** What keeps it from running as a plain test. */
  readonly marks: readonly string[];
  readonly assertions: readonly { text: string; key: string; line: number }[];
}

const MARKS = /\b(?:ignore|should_panic|no_run|compile_fail|text)\b/g;
const DOCTEST = /^ *\/\/[/!] *```(.*)\r?\n((?: *\/\/[/!].*\r?\n)*?) *\/\/[/!] *```/gm;

/** A doctest is part of an item's documentation, so it cannot be put back from the base. */
async function doctestHints(edits: readonly EditedText[]): Promise<Hint[]> {
  const files: { edit: EditedText; before: Doctest[]; after: Doctest[] }[] = [];
  for (const edit of edits) {
    files.push({ edit, before: await testsIn(edit.before), after: await testsIn(edit.after) });
  }
  const keysOf = (tests: Doctest[]): Set<string> =>
    new Set(tests.flatMap(({ assertions }) => assertions.map(({ key }) => key)));
  const kept = keysOf(files.flatMap(({ after }) => after));
  const known = keysOf(files.flatMap(({ before }) => before));
  const written = new Set([...kept].filter((key) => !known.has(key)).map(shapeOf));
  const words = new Set(files.flatMap(({ edit }) => edit.after.match(/\w+/g) ?? []));
  const gone = new Set(
    files
      .flatMap(({ edit }) => edit.before.match(/(?<=\b(?:fn|struct|enum|const) )\w+/g) ?? [])
      .filter((name) => !words.has(name)),
  );

  return files.flatMap(({ edit, before, after }) =>
    before.flatMap((old) => {
      const hint = { code: 'inline_test_edited', path: edit.path };
      const first = old.assertions[0]?.key;
      const named = after.filter(({ name }) => name === old.name);
      const isSame = ({ assertions }: Doctest): boolean => assertions[0]?.key === first;
      const now = named.find(isSame) ?? named[0] ?? (first ? after.find(isSame) : undefined);
      const mark = now?.marks.find((one) => !old.marks.includes(one));
      if (now && mark) {
        const message = `The doctest of ${now.name} is newly marked ${truncate(mark, 60)}.`;
        return { ...hint, line: now.line, message };
      }
      const lost = old.assertions.find(({ key }) => {
        if (kept.has(key)) return false;
        // Its subject was renamed and it expects the same, or its subject is gone and so is the test.
        const lostSubject = (key.match(/\w+/g) ?? []).some((word) => gone.has(word));
        return !lostSubject || (now !== undefined && !written.has(shapeOf(key)));
      });
      if (!lost) return [];
      const replacement = now?.assertions.find(({ key }) => !known.has(key));
      const line =
        (replacement ?? now)?.line ?? Math.min(old.line, splitLines(edit.after).length || 1);
      const message = `An assertion of the doctest of ${old.name} was ${replacement ? 'edited' : 'removed'}. It was: ${truncate(oneLine(lost.text), 120)}`;
      return { ...hint, line, message };
    }),
  );
}

/** An assertion without its names, which a rename leaves the same. */
function shapeOf(key: string): string {
  return key.replace(/("[^"]*"|^\w+|\btrue\b|\bfalse\b)|\b[a-z_]\w*/gi, '$1');
}

async function testsIn(source: string): Promise<Doctest[]> {
  const tests: Doctest[] = [];
  for (const { index, 1: tags = '', 2: body = '' } of source.matchAll(DOCTEST)) {
    const line = source.slice(0, index).split('\n').length;
    const code = body.replace(/^ *\/\/[/!](?: *# )?/gm, '');
    const assertions = assertionsIn(
      (await parseWith(rustCode, 'doc.rs', `fn f() {${code}}`))?.root,
      line,
    );
    // A doctest has no name, so it is known by its first assertion's subject.
    const name = /!\(&?([^,]{1,60})/.exec(assertions[0]?.key ?? '')?.[1];
    if (name) tests.push({ name, line, marks: tags.match(MARKS) ?? [], assertions });
  }
  return tests;
}

function assertionsIn(root: SyntaxNode | undefined, offset: number): Doctest['assertions'] {
  return descendants(root, 'macro_invocation').flatMap((node) => {
    const [macro, values] = node.children;
    if (!macro || !values || !/\bassert\w*$/.test(macro.text)) return [];
    // What follows the compared values is only a message.
    const commas = values.tokens.filter(({ type }) => type === ',');
    const end = commas[macro.text.endsWith('assert') ? 0 : 1]?.start ?? node.end - 1;
    const text = `${node.text.slice(0, end - node.start)})`;
    const key = text.replace(/(?<!\S)\/\/.*|\s/g, '').replace(/,(?=[)\]}])/g, '');
    return { text, key, line: node.line + offset };
  });
}
