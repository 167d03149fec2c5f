import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import pLimit from 'p-limit';
import type * as TreeSitter from 'web-tree-sitter';
import { builtFile, importBuilt } from '../lib/built-files.js';
import type { SyntaxNode } from './nodes.js';
import type { SourceFile, SyntaxRules } from './rules.js';

export const MOST_CHARACTERS = 1_000_000;
/** A node takes about 200 bytes. */
const MOST_NODES = 400_000;
const MOST_KEPT = { files: 32, nodes: MOST_NODES };
/** With this limit, code may recurse over a tree without overflowing the stack. */
const MOST_DEPTH = 500;
/** Recovering from errors can take quadratic time. Valid source never comes near this. */
const MOST_MILLISECONDS = 20_000;
/** Signals and timers get their turn this often. */
const SLICE_MILLISECONDS = 200;

const signals = new Set<AbortSignal>();
/** A parser holds the state of a paused file, so files are parsed one at a time. */
const inTurn = pLimit(1);

/** While `work` lasts, all parsing throws once the signal is aborted, so no caller need pass it on. */
export async function stopParsingOn<T>(
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (!signal) return work();
  signals.add(signal);
  try {
    return await work();
  } finally {
    signals.delete(signal);
  }
}

async function parseInSlices(
  parser: TreeSitter.Parser,
  source: string,
): Promise<TreeSitter.Tree | null> {
  // A parser that was stopped would otherwise resume the earlier file.
  parser.reset();
  for (let spent = 0; spent < MOST_MILLISECONDS; spent += SLICE_MILLISECONDS) {
    await setImmediate();
    for (const signal of signals) signal.throwIfAborted();
    const pause = performance.now() + SLICE_MILLISECONDS;
    const tree = parser.parse(source, null, { progressCallback: () => performance.now() > pause });
    if (tree) return tree;
  }
  return null;
}

/** The latest files, oldest first, since several stages look at the same edited ones. */
const kept: SourceFile[] = [];

/** Null for another language's file, and for a file that is too long, too deep or too slow to parse. */
export async function parseWith(
  rules: SyntaxRules,
  file: string,
  source: string,
): Promise<SourceFile | null> {
  const known = kept.find((it) => it.path === file && it.rules === rules && it.source === source);
  if (known) return known;
  const parsed = await parseAnew(rules, file, source);
  if (parsed) kept.push(parsed);
  const countNodes = (): number => kept.reduce((sum, { nodeCount }) => sum + nodeCount, 0);
  while (kept.length > MOST_KEPT.files || countNodes() > MOST_KEPT.nodes) kept.shift();
  return parsed;
}

async function parseAnew(
  rules: SyntaxRules,
  file: string,
  source: string,
): Promise<SourceFile | null> {
  const grammar = rules.grammars.find(({ files }) => files.test(file));
  if (!grammar || source.length > MOST_CHARACTERS) return null;
  const parser = await parserFor(grammar.name);
  const tree = await inTurn(() => parseInSlices(parser, source));
  if (!tree) return null;
  const cursor = tree.walk();
  try {
    const { hasError: hasErrors, descendantCount: nodeCount } = tree.rootNode;
    const root = nodeCount > MOST_NODES ? null : copyTree(cursor, source, tree.language);
    return root && { path: file, source, language: rules.name, rules, root, hasErrors, nodeCount };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

type OpenNode = { -readonly [Key in keyof SyntaxNode]: SyntaxNode[Key] };

const NONE: readonly SyntaxNode[] = [];
const isComment = ({ type }: SyntaxNode): boolean => type.endsWith('comment');
const endOf = (node: SyntaxNode | undefined): number => node?.end ?? 0;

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
  /** The nodes that the cursor is in, each with its parts so far. */
  const open: { node: OpenNode; children: SyntaxNode[]; tokens: SyntaxNode[] }[] = [];
  const enter = (): void => {
    const { nodeTypeId, startIndex: start, endIndex: end } = cursor;
    const type = language.types[nodeTypeId] || 'ERROR';
    const outer = open.at(-1);
    const node: OpenNode = {
      type,
      field: cursor.currentFieldName,
      text: source.slice(start, end),
      start,
      end,
      line: lines[start] ?? 0,
      endLine: lines[end] ?? 0,
      parent: outer?.node ?? null,
      children: NONE,
      tokens: NONE,
    };
    const isChild =
      language.nodeTypeIsNamed(nodeTypeId) && !/(comment|line_continuation)$/.test(type);
    outer?.[isChild ? 'children' : 'tokens'].push(node);
    open.push({ node, children: [], tokens: [] });
  };
  /** Whether the node that was left last is a comment, or had one cut from its end. */
  let endsInComment = false;
  const leave = (): SyntaxNode | null => {
    const { node, children = [], tokens = [] } = open.pop() ?? {};
    if (!node) return null;
    // An array that has grown keeps spare room, which would double the size of a tree.
    if (children.length > 0) node.children = children.slice();
    if (tokens.length > 0) node.tokens = tokens.slice();
    // A statement with no semicolon takes in the comment after it, which would swallow any text put there.
    const last = endsInComment && [children.at(-1), tokens.findLast((it) => !isComment(it))];
    const end = last && node.parent && node.type !== 'block' ? Math.max(...last.map(endOf)) : 0;
    if (end > 0 && !isComment(node)) {
      Object.assign(node, { end, endLine: lines[end], text: source.slice(node.start, end) });
    }
    endsInComment = end > 0 || isComment(node);
    return node;
  };

  enter();
  while (open.length <= MOST_DEPTH) {
    if (!cursor.gotoFirstChild()) {
      endsInComment = false;
      for (let node = leave(); !cursor.gotoNextSibling(); node = leave()) {
        if (!cursor.gotoParent()) return node;
      }
    }
    enter();
  }
  return null;
}

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

async function loadRuntime(): Promise<typeof TreeSitter> {
  // V8 would optimise each grammar's huge lexer, which gains little and delays the exit.
  setFlagsFromString('--liftoff-only');
  // Trees soon become garbage, and V8 would let the heap grow fourfold before it frees them.
  setFlagsFromString('--heap-growing-percent=30');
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
