import { parse } from '../languages/parse.js';
import { isTestItem } from '../languages/rust/statements.js';
import { Names } from '../syntax/names.js';
import { descendants, type SyntaxNode } from '../syntax/nodes.js';
import type { SourceFile } from '../syntax/parse.js';
import type { TestFile } from './edit.js';

/** A parsed file of product code. */
export interface Code extends SourceFile {
  readonly names: Names;
  /** The named nodes to scan, in source order. Those of inline Rust tests are never among them. */
  readonly nodes: readonly SyntaxNode[];
  /** The project's tests, which it should know nothing about. */
  readonly tests: readonly TestFile[];
}

function touches({ line, endLine }: SyntaxNode, lines: ReadonlySet<number>): boolean {
  for (let at = line; at <= endLine; at++) if (lines.has(at)) return true;
  return false;
}

/** With `lines`, only the nodes that touch one of them are scanned. */
export async function readCode(
  path: string,
  source: string,
  tests: Code['tests'],
  lines?: ReadonlySet<number>,
): Promise<Code | null> {
  const file = source === '' ? null : await parse(path, source);
  if (!file) return null;
  const items = file.language === 'rust' ? descendants(file.root, 'mod_item', 'function_item') : [];
  const inTests = new Set(items.filter(isTestItem).flatMap((item) => descendants(item)));
  const nodes = descendants(file.root).filter(
    (node) => !inTests.has(node) && (!lines || touches(node, lines)),
  );
  return { ...file, names: new Names(file), nodes, tests };
}

/**
 * The full names that an expression may stand for, whatever alias it is written with. After
 * `const a = require('node:assert')`, `a.equal` is `assert.equal`. The file's own values have none.
 */
export function fullNames({ names, language }: Code, node: SyntaxNode | undefined): string[] {
  return names.resolve(node).flatMap(({ module, name, isOwn }) => {
    if (isOwn) return [];
    // A Python name already starts with its module.
    const owner = language === 'python' ? '' : module?.replace(/^node:(?!test)/, '');
    return [owner, name].filter(Boolean).join('.');
  });
}
