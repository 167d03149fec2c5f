import { Names } from '../../syntax/names.js';
import { argumentsOf, descendants, field, hasToken, stringValue } from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { FoundTest } from '../../syntax/test-outline.js';
import type { CanarySite, InnerCanary } from '../runner.js';
import { canReturn, insertInBlock, plantInside } from '../shared/plant-inside.js';
import { assertionsIn, headOf, meansTheSame, takenFrom, type TestContext } from './assertions.js';
import { javascriptCode } from './code.js';
import { findJavaScriptTests, hasParameter } from './find-tests.js';

/** What a runner replaces in the title of a parametrized test. */
const PLACEHOLDER = /%[\w#$%]|\$[\w#.]+/;

export async function plantInsideJavaScriptTests(
  site: CanarySite,
  context?: TestContext,
): Promise<InnerCanary | null> {
  const file = await parseWith(javascriptCode, site.path, site.source);
  if (!file) return null;
  const names = new Names(file);
  const { tests } = findJavaScriptTests(file, names);
  return plantInside(site, {
    // An id with no fixed part could as well belong to a test that another file's helper declares.
    tests: tests.map((test) =>
      titleParts(test).join('').trim() ? test : { ...test, callback: undefined },
    ),
    assertions: assertionsIn(file.root, names, context),
    // TypeScript can refuse the unreachable code after a plain `throw`.
    fallback: 'if ($a.length > 0) throw new Error($b)',
    reportsAs,
    fits: ({ node, statement }, callback) =>
      meansTheSame(node, field(callback, 'body') ?? callback, names) &&
      (!takenFrom(node) || hasParameter(callback, headOf(node))) &&
      (!statement.startsWith('await ') || hasToken(callback, 'async')),
    insert(template, callback) {
      const body = field(callback, 'body');
      if (!body || hasToken(callback, '*')) return null;
      const statement = template.includes('\n')
        ? `{ ${template.replace('\n', '; ')}; }`
        : `${template};`;
      if (body.type !== 'statement_block') {
        return [
          { offset: body.start, text: `{ ${statement} return ` },
          { offset: body.end, text: '; }' },
        ];
      }
      // A test that takes `done` may be over before its body is.
      const callsBack = descendants(body, 'identifier').some(
        ({ text, field: role }) =>
          (role === 'function' || text === 'done') &&
          text !== 'expect' &&
          hasParameter(callback, text),
      );
      return insertInBlock(site.source, body, statement, callsBack || canReturn(callback));
    },
  });
}

/** The fixed pieces of a test's title. What lies between them is computed. */
function titleParts({ name, node }: FoundTest): string[] {
  if (name !== null) return [name];
  const [title] = argumentsOf(node);
  if (!title?.type.endsWith('string')) return ['', ''];
  const text = title.children.map((part) => stringValue(part) ?? '%s').join('');
  return text.split(PLACEHOLDER);
}

/** Reads `file > suite > title`, where the second test of that name has ` #2` at the end. */
function reportsAs(test: FoundTest, id: string): boolean {
  const [, ...titles] = id.split(' > ');
  const suites = test.suites.flatMap((suite) => suite?.split(' > ') ?? [null]);
  if (!suites.every((suite, index) => suite === null || suite === titles[index])) return false;
  const title = titles.slice(suites.length).join(' > ');
  if (test.name !== null) return test.name === title || test.name === title.replace(/ #\d+$/, '');

  const [first = '', ...others] = titleParts(test);
  let at = title.startsWith(first) && titles.length === suites.length + 1 ? first.length : -1;
  for (const part of others) {
    const found = at < 0 ? -1 : title.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && title.endsWith(others.at(-1) ?? '');
}
