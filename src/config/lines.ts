import type { AST } from 'toml-eslint-parser';
import { loadParser } from '../lib/parsers.js';

type KeyPath = readonly PropertyKey[];
type Located = readonly [path: KeyPath, line: number];

function* locateValue(value: AST.TOMLContentNode, path: KeyPath): Generator<Located> {
  if (value.type === 'TOMLInlineTable') yield* locatePairs(value.body, path);
  if (value.type !== 'TOMLArray') return;
  for (const [index, element] of value.elements.entries()) {
    yield [[...path, index], element.loc.start.line];
    yield* locateValue(element, [...path, index]);
  }
}

function* locatePairs(
  body: readonly (AST.TOMLKeyValue | AST.TOMLTable)[],
  parent: KeyPath,
): Generator<Located> {
  const { getStaticTOMLValue } = loadParser('toml-eslint-parser');
  for (const node of body) {
    const isTable = node.type === 'TOMLTable';
    const path = isTable ? node.resolvedKey : [...parent, ...getStaticTOMLValue(node.key)];
    yield [path, node.loc.start.line];
    yield* isTable ? locatePairs(node.body, path) : locateValue(node.value, path);
  }
}

/** The line of a key, or of the nearest table that should hold it. smol-toml keeps no positions. */
export function findLine(source: string, path: KeyPath): number {
  const { parseTOML } = loadParser('toml-eslint-parser');
  let best = { depth: 0, line: 1 };
  try {
    const { body } = parseTOML(source, { tomlVersion: '1.1' }).body[0];
    for (const [found, line] of locatePairs(body, [])) {
      const differs = path.findIndex((key, index) => found[index] !== key);
      const depth = differs === -1 ? path.length : differs;
      if (depth > best.depth) best = { depth, line };
    }
  } catch {
    // The two parsers may differ on a rare form; the problem is still worth reporting.
  }
  return best.line;
}
