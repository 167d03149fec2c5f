// The code that no test is expected to run: what says that it is never reached, and what the base's
// coverage settings exclude.
import { posix } from 'node:path';
import type { Change } from '../execute/change.js';
import { readFiles } from '../files/trees.js';
import { remember } from '../lib/collections.js';
import { ancestors, field, type SyntaxNode } from '../syntax/nodes.js';
import type { CoverageSettings, SourceFile } from '../syntax/rules.js';

export interface Exclusions {
  /** The settings leave the whole file out. It is still measured as far as tests run it. */
  readonly isOmitted: boolean;
  isExcluded(node: SyntaxNode): boolean;
  /** One side of this statement's condition is such code, so no test can be asked to take both. */
  guardsExcluded(statement: SyntaxNode): boolean;
}

/** These start on their first statement's line, and a match there is that statement's alone. */
const BARE = /^(module|block)$/;
const LEADS_IN = /(block|else_clause|statement_list)$/;

/** A match in a comment or a string does not count, or a change could excuse its own code. */
function matchingLines({ source, root }: SourceFile, patterns: readonly RegExp[]): Set<number> {
  const starts = patterns.flatMap((pattern) =>
    [...source.matchAll(pattern)].map(({ 0: text, index }) => index + text.search(/\S|$/)),
  );
  const lineAt = (offset: number, node: SyntaxNode): number[] => {
    if (/(comment|string)$/.test(node.type)) return [];
    const holds = ({ start, end }: SyntaxNode): boolean => start <= offset && offset < end;
    const inner = node.children.find(holds) ?? node.tokens.find(holds);
    return inner ? lineAt(offset, inner) : [node.line];
  };
  return new Set(starts.flatMap((offset) => lineAt(offset, root)));
}

function nextTo(node: SyntaxNode): SyntaxNode | undefined {
  const siblings = node.parent?.children ?? [];
  const isPart =
    node.field === 'alternative' || /^(else_clause|expression_)/.test(node.parent?.type ?? '');
  return (
    siblings[siblings.indexOf(node) + 1] ??
    (isPart && node.parent ? nextTo(node.parent) : undefined)
  );
}

export function exclusionsIn(file: SourceFile, settings: readonly CoverageSettings[]): Exclusions {
  const { statements: rules } = file.rules;
  const lines = matchingLines(
    file,
    settings.flatMap((each) => each.lines),
  );
  const startsExcluded = (node: SyntaxNode): boolean =>
    !BARE.test(node.type) &&
    [node, ...node.children.filter(({ type }) => type === 'decorator')].some(({ line }) =>
      lines.has(line),
    );
  const isExcluded = (node: SyntaxNode): boolean => {
    if (lines.size === 0) return false;
    const path = [node, ...ancestors(node)];
    // An excluded `if` does not take its other branches along.
    return path.some((each, at) => startsExcluded(each) && path[at - 1]?.field !== 'alternative');
  };
  const isOut = (node: SyntaxNode | undefined): boolean =>
    !!node &&
    (LEADS_IN.test(node.type)
      ? isOut(node.children[0])
      : rules.cannotRun(node) || isExcluded(node));
  return {
    isOmitted: settings.some((each) => each.omits(file.path)),
    isExcluded,
    guardsExcluded(statement) {
      const choice = field(statement, 'consequence') ? statement : statement.children[0];
      const consequence = field(choice, 'consequence');
      return (
        !!choice &&
        !!consequence &&
        [consequence, field(choice, 'alternative') ?? nextTo(choice)].some(isOut)
      );
    },
  };
}

/** Reads the base's settings in the folders above a file. */
export function openExclusions({
  trees,
  snapshot,
}: Change): (file: SourceFile) => Promise<Exclusions> {
  const known = new Map<string, Promise<CoverageSettings>>();
  return async (file) => {
    const { coverageSettings: rules } = file.rules.statements;
    if (!rules) return exclusionsIn(file, []);
    const read = async (path: string): Promise<CoverageSettings> => {
      const text = (await readFiles(trees, snapshot.baseTree, [path])).get(path) ?? '';
      const { lines, omits } = await rules.read(posix.basename(path), text);
      return { lines, omits: (each) => omits(posix.relative(posix.dirname(path), each)) };
    };
    const above = snapshot.basePaths.filter(
      (path) => rules.files.test(path) && file.path.startsWith(path.replace(/[^/]*$/, '')),
    );
    return exclusionsIn(
      file,
      await Promise.all(above.map((path) => remember(known, path, () => read(path)))),
    );
  };
}
