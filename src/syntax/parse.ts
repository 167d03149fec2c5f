import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import type * as TreeSitter from 'web-tree-sitter';
import { builtFile, importBuilt } from '../lib/built-files.js';
import type { SyntaxNode } from './nodes.js';
import type { SourceFile, SyntaxRules } from './rules.js';

export const MOST_CHARACTERS = 1_000_000;
/** With this limit, code may recurse over a tree without overflowing the stack. */
const MOST_DEPTH = 500;
/** Recovering from errors can take quadratic time. Valid source never comes near this. */
const MOST_MILLISECONDS = 20_000;

/** Null for another language's file, and for a file that is too long, too deep or too slow to parse. */
export async function parseWith(
  rules: SyntaxRules,
  file: string,
  source: string,
): Promise<SourceFile | null> {
  const grammar = rules.grammars.find(({ files }) => files.test(file));
  if (!grammar || source.length > MOST_CHARACTERS) return null;
  const parser = await parserFor(grammar.name);
  const deadline = performance.now() + MOST_MILLISECONDS;
  // A parser that was stopped would otherwise resume the earlier file.
  parser.reset();
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) return null;
  const cursor = tree.walk();
  try {
    const root = copyTree(cursor, source, tree.language);
    const hasErrors = tree.rootNode.hasError;
    return root && { path: file, source, language: rules.name, rules, root, hasErrors };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

interface OpenNode extends SyntaxNode {
  readonly parent: OpenNode | null;
  readonly children: SyntaxNode[];
  readonly tokens: SyntaxNode[];
}

/** The line of each offset in the text, counted from 1. */
function linesByOffset(source: string): Uint32Array {
  const lines = new Uint32Array(source.length + 1);
  for (let line = 1, start = 0; start < lines.length; line++) {
    const next = source.indexOf('\n', start) + 1 || lines.length;
    lines.fill(line, start, next);
    start = next;
  }
  return lines;
}

/**
 * Plain nodes need no freeing, and reach their parents without a search from the root. Each question
 * to the cursor is slow, so it is asked only what cannot be worked out here.
 */
function copyTree(
  cursor: TreeSitter.TreeCursor,
  source: string,
  language: TreeSitter.Language,
): SyntaxNode | null {
  const lines = linesByOffset(source);
  const copy = (parent: OpenNode | null): OpenNode => {
    const { nodeTypeId, startIndex: start, endIndex: end } = cursor;
    const type = language.types[nodeTypeId] || 'ERROR';
    const node: OpenNode = {
      type,
      field: cursor.currentFieldName,
      text: source.slice(start, end),
      start,
      end,
      line: lines[start] ?? 0,
      endLine: lines[end] ?? 0,
      parent,
      children: [],
      tokens: [],
    };
    const isChild =
      language.nodeTypeIsNamed(nodeTypeId) && !/(comment|line_continuation)$/.test(type);
    parent?.[isChild ? 'children' : 'tokens'].push(node);
    return node;
  };

  let node = copy(null);
  for (let depth = 0; depth < MOST_DEPTH;) {
    if (cursor.gotoFirstChild()) {
      node = copy(node);
      depth++;
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (!node.parent) return node;
      cursor.gotoParent();
      node = node.parent;
      depth--;
    }
    node = copy(node.parent);
  }
  return null;
}

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

async function loadRuntime(): Promise<typeof TreeSitter> {
  // V8 would optimise each grammar's huge lexer, which gains little and delays the exit.
  setFlagsFromString('--liftoff-only');
  // The runtime finds its WebAssembly beside its own file, so it cannot be bundled.
  const loaded = await importBuilt<typeof TreeSitter>('syntax', 'web-tree-sitter.mjs');
  await loaded.Parser.init();
  return loaded;
}

async function loadGrammar(grammar: string): Promise<TreeSitter.Parser> {
  const { Language, Parser } = await (runtime ??= loadRuntime());
  const language = await Language.load(await readFile(builtFile('syntax', `${grammar}.wasm`)));
  return new Parser().setLanguage(language);
}

function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  const parser = parsers.get(grammar) ?? loadGrammar(grammar);
  parsers.set(grammar, parser);
  return parser;
}
