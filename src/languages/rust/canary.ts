import { descendants, field, hasToken, type SyntaxNode } from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { FoundTest } from '../../syntax/rules.js';
import type { Canary, CanarySite, InnerCanary } from '../runner.js';
import {
  indentAt,
  insertInBlock,
  plantInside,
  withInsertions,
  withValues,
  writeTests,
  type Assertion,
} from '../shared/canary.js';
import { findRustTests, rustCode } from './code.js';

const ASSERT_EQ = 'assert_eq!($a.trim(), $b);';
const NO_PANIC = '$a.strip_prefix($a).unwrap();';
const STATEMENTS = new Map([
  ['assert_eq', ASSERT_EQ],
  ['assert_ne', 'assert_ne!($a.trim(), $a);'],
  ['assert', 'assert!($a.contains($b));'],
  ['should_panic', NO_PANIC],
]);

/** Plants failing tests beside the file's own, where the same macros are in scope. */
export async function plantCargoCanary(site: CanarySite): Promise<Canary | null> {
  const { source, randomWord } = site;
  const ids = site.tests.filter((id) => id.includes('.rs::'));
  const file = ids.length > 0 ? await parseWith(rustCode, site.path, source) : null;
  if (!file) return null;
  // A test that passed is in a scope that gets compiled.
  const last = findRustTests(file).tests.findLast((test) => ids.some((id) => reportsAs(test, id)));
  const anchor = last?.node ?? lastItemOfTests(file.root);
  // An async function under a plain #[test] means that the file has imported a runtime's `test`.
  const isPlain = last?.attributes?.some(({ text }) => text === '#[test]');
  const isAsync = isPlain && anchor.children.some((part) => hasToken(part, 'async'));

  const prefix = ids.every((id) => /::test_[^:]*$/.test(id)) ? 'test_' : '';
  const indent = indentAt(source, anchor.start);
  const { words, tests } = writeTests(site, {
    used: assertionsIn(file.root).map((use) => use.statement),
    expectsError: /unwrap/,
    fallback: ASSERT_EQ,
    write(word, kind) {
      const marks = kind === NO_PANIC ? '#[test]\n#[should_panic]' : '#[test]';
      const head = `${isAsync ? 'async ' : ''}fn ${prefix}yields_${word}()`;
      return `\n\n${marks}\n${head} {\n    ${withValues(kind, randomWord)}\n}`;
    },
  });
  const text = tests.join('').replace(/^(?=.)/gm, indent);
  return { source: withInsertions(source, [{ offset: anchor.end, text }]), words };
}

export async function plantInsideCargoTests(site: CanarySite): Promise<InnerCanary | null> {
  const file = await parseWith(rustCode, site.path, site.source);
  if (!file) return null;
  return plantInside(site, {
    tests: findRustTests(file).tests,
    assertions: assertionsIn(file.root).filter(({ statement }) => statement !== NO_PANIC),
    fallback: ASSERT_EQ,
    reportsAs,
    fits: () => true,
    insert(statement, callback) {
      const body = field(callback, 'body');
      if (!body) return null;
      const endsInStatement = /(statement|declaration|item)$/.test(
        body.children.at(-1)?.type ?? '',
      );
      const hasValue = field(callback, 'return_type') !== undefined || !endsInStatement;
      // The text is searched, because a macro's arguments are not parsed.
      return insertInBlock(site.source, body, statement, hasValue || /\breturn\b/.test(body.text));
    },
  });
}

/** An id also holds the modules that lead to the file, and for a parametrized test a case's name. */
function reportsAs({ suites, name, callback }: FoundTest, id: string): boolean {
  const hasCases = field(callback, 'parameters')?.children.length !== 0;
  const ids = hasCases ? [id, id.replace(/::\w+$/, '')] : [id];
  return ids.some((each) => each.endsWith(['', ...suites, name].join('::')));
}

function assertionsIn(root: SyntaxNode): Assertion[] {
  return descendants(root, 'identifier').flatMap((node) => {
    const statement = STATEMENTS.get(node.text);
    const isUse = root.text[node.end - root.start] === '!' || node.parent?.type === 'attribute';
    return statement && isUse ? [{ node, statement }] : [];
  });
}

/** For a file whose tests all come from macros. */
function lastItemOfTests(root: SyntaxNode): SyntaxNode {
  const module = root.children.find(
    (node, index) =>
      node.type === 'mod_item' &&
      root.children[index - 1]?.text === '#[cfg(test)]' &&
      field(node, 'body'),
  );
  return (field(module, 'body') ?? root).children.at(-1) ?? root;
}
