import { descendants, field, type SyntaxNode } from '../../syntax/nodes.js';
import type { SourceFile } from '../../syntax/rules.js';
import { applyEdits, type TextEdit } from '../../syntax/text-edits.js';
import { attributesOf, isTestItem } from './statements.js';

export type Span = Pick<TextEdit, 'start' | 'end'>;

/** One item of Rust test code, with its attributes. A macro call counts as a test, as a table's row is one. */
export interface TestItem extends Span {
  readonly kind: 'test' | 'helper' | 'import';
  /** Its text without comments or layout, after the conditions of the modules around it. */
  readonly code: string;
  /** The modules between its block and itself. */
  readonly within: string;
  /** The names that it gives a meaning to. */
  readonly names: readonly string[];
  /** The macro that it calls, or `#!` for an inner attribute. What those do cannot be read. */
  readonly expands: string | undefined;
}

/** A `#[cfg(test)]` module, a file that is one, or a single test item among product code. */
export interface TestBlock extends Span {
  /** Without its tree, which would take too much memory to keep for every changed file. */
  readonly file: Pick<SourceFile, 'path' | 'source'>;
  /** The modules and `impl` blocks of product code around it. */
  readonly scope: string;
  /** Its scope and name, which are the same in each version of the file. */
  readonly id: string;
  /** What is between a module's braces. Null for a single item. */
  readonly body: Span | null;
  readonly items: readonly TestItem[];
}

export interface TestBlocks {
  readonly blocks: readonly TestBlock[];
  /** The ids of the product code's items. */
  readonly productIds: ReadonlySet<string>;
  /** Where an item can be added to each scope. */
  readonly scopeEnds: ReadonlyMap<string, number>;
}

const TEST_FUNCTION = /^#\[(\w+::)*(\w*test\w*|bench|quickcheck)\b/;
const IMPORTED_NAME = /\w+(?=\s*[,;}])/g;

const spanOf = (node: SyntaxNode): Span => ({
  start: (attributesOf(node)[0] ?? node).start,
  end: node.end,
});

const itemsIn = (parent: SyntaxNode): SyntaxNode[] =>
  parent.children.filter(({ type }) => !/^(attribute_item|empty_statement)$/.test(type));

function codeOf(node: SyntaxNode): string {
  const comments = descendants(node)
    .flatMap(({ tokens }) => tokens)
    .filter(({ type }) => type.endsWith('comment'))
    .map(({ start, end }) => ({ start, end, text: '' }));
  const literals = descendants(node, 'string_literal', 'raw_string_literal', 'char_literal').map(
    ({ start, end, text }) => ({ start, end, text: Buffer.from(text).toString('hex') }),
  );
  const edits = [...comments, ...literals].map((edit) => ({
    ...edit,
    start: edit.start - node.start,
    end: edit.end - node.start,
  }));
  return applyEdits(node.text, edits).replace(/\s+|,(?=\s*[)\]}])/g, '');
}

function flatten(node: SyntaxNode, within: string, conditions: string): TestItem[] {
  const attributes = attributesOf(node).map(codeOf);
  const before = conditions + attributes.filter((each) => each !== '#[cfg(test)]').join('');
  const name = field(node, 'name')?.text;
  const body = field(node, 'body');
  if (node.type === 'mod_item' && body) {
    return itemsIn(body).flatMap((item) => flatten(item, `${within}${name ?? ''}::`, before));
  }
  const isCall = /^(macro_invocation|expression_statement)$/.test(node.type);
  const isTest = isCall || attributes.some((each) => TEST_FUNCTION.test(each));
  const kind = node.type === 'use_declaration' ? 'import' : isTest ? 'test' : 'helper';
  const declared = [node, ...(body?.type === 'declaration_list' ? body.children : [])];
  const names =
    kind === 'import'
      ? (node.text.match(IMPORTED_NAME) ?? [])
      : declared.flatMap((each) => field(each, 'name')?.text ?? []);
  // The grammar puts the semicolon after a macro call beside it, as an empty statement.
  const next = node.parent?.children[node.parent.children.indexOf(node) + 1];
  const end = next?.type === 'empty_statement' ? next.end : node.end;
  const code = before + codeOf(node).replace(/;$/, '');
  const expands = isCall ? /\w+(?=\s*!)/.exec(node.text)?.[0] : /^#!/.exec(node.text)?.[0];
  return [{ ...spanOf(node), end, kind, code, within, names, expands }];
}

/** The test code of a Rust file. `isTestModule` says that a `#[cfg(test)] mod name;` leads to it. */
export function findTestBlocks(
  { path, root, source }: SourceFile,
  isTestModule: boolean,
): TestBlocks {
  const file = { path, source };
  const blocks: TestBlock[] = [];
  const productIds = new Set<string>();
  const scopeEnds = new Map([['', source.length]]);
  const visit = (parent: SyntaxNode, scope: string): void => {
    for (const node of itemsIn(parent)) {
      const inner = field(node, 'body');
      const head = source.slice(node.start, inner?.start ?? node.end);
      const name = field(node, 'name')?.text ?? head.replace(/\s/g, '').replace(/,.*/, '');
      const id = `${scope}${node.type} ${name}`;
      const isModule = node.type === 'mod_item' && inner !== undefined;
      if (!isTestItem(node)) {
        productIds.add(id);
        if (inner?.type !== 'declaration_list') continue;
        scopeEnds.set(`${id}/`, inner.end - 1);
        visit(inner, `${id}/`);
      } else if (node.type !== 'use_declaration') {
        const body = isModule ? { start: inner.start + 1, end: inner.end - 1 } : null;
        const items = flatten(node, '', '').map((item) => ({
          ...item,
          within: item.within.replace(/^\w+::/, ''),
        }));
        const { start, end } = body ? spanOf(node) : (items[0] ?? node);
        // Two items may share a name, each under a condition of its own.
        const number = blocks.filter((block) => block.id.replace(/#\d+$/, '') === id).length;
        blocks.push({ start, end, file, scope, id: number ? `${id}#${number}` : id, body, items });
      }
    }
  };
  if (isTestModule || root.children.some(({ text }) => text === '#![cfg(test)]')) {
    const whole = { start: 0, end: source.length };
    const items = itemsIn(root).flatMap((node) => flatten(node, '', ''));
    blocks.push({ ...whole, file, scope: '', id: '', body: whole, items });
  } else visit(root, '');
  return { blocks, productIds, scopeEnds };
}
