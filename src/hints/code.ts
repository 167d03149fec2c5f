import type { HintRules } from '../languages/hint-rules.js';
import { parse } from '../languages/parse.js';
import { Names } from '../syntax/names.js';
import { descendants, type SyntaxNode } from '../syntax/nodes.js';
import type { SourceFile } from '../syntax/rules.js';
import { hintRulesOf, type TestFile } from './edit.js';

/** A parsed file of product code. */
export interface Code extends SourceFile {
  readonly hints: HintRules;
  readonly names: Names;
  /** The named nodes to scan, in source order. Those of inline tests are never among them. */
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
  const hints = hintRulesOf(path);
  const all = descendants(file.root);
  const inlineTests = all.filter((node) => hints.inlineTests?.isTest(node));
  const inTests = new Set(inlineTests.flatMap((test) => descendants(test)));
  const nodes = all.filter((node) => !inTests.has(node) && (!lines || touches(node, lines)));
  return { ...file, hints, names: new Names(file), nodes, tests };
}

/**
 * The full names that an expression may stand for, whatever alias it is written with. Once `assert`
 * is imported as `a`, `a.equal` is `assert.equal`. The file's own values have none.
 */
export function fullNames({ names, hints }: Code, node: SyntaxNode | undefined): string[] {
  return names.resolve(node).flatMap(({ module, name, isOwn }) => {
    if (isOwn) return [];
    const owner = module && (hints.prefixOf?.(module) ?? module);
    return [owner, name].filter(Boolean).join('.');
  });
}
