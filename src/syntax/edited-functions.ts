// Finds the functions that an edit lies in, so that only the tests which run them need run again.
import { groupBy, remember } from '../lib/collections.js';
import { ancestors, descendants, isFunction, type SyntaxNode } from './nodes.js';
import type { Binding, SourceFile } from './rules.js';
import { outlineOf } from './test-outline.js';

/** Owns the code that is in no function, and so runs when the file is loaded. */
const TOP_LEVEL = '';
/** The grammars leave parts of these out of the tree, spaces that matter among them. */
const VERBATIM = /string|template|regex|jsx_text/;

const isName = ({ type }: SyntaxNode): boolean => type.includes('identifier');
const isCall = ({ type }: SyntaxNode): boolean => /^(call|new_|decorator)/.test(type);

/** The last word of a function's name, by which other code calls it. */
export const wordOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** One version of a file, divided among those of its functions whose calls are known. */
export class Functions {
  readonly #file: SourceFile;
  readonly #owners = new Map<SyntaxNode, string>();
  readonly #unrun = new Set<SyntaxNode>();
  readonly #names: ReadonlyMap<string, readonly SyntaxNode[]>;
  readonly #testLines: ReadonlySet<number>;
  readonly bindings: readonly Binding[];

  constructor(file: SourceFile, wasRun: (name: string) => boolean, holdsTests: boolean) {
    const rules = file.rules.functions;
    const nodes = descendants(file.root);
    this.#file = file;
    this.#names = groupBy(nodes.filter(isName), ({ text }) => text);
    this.#testLines = new Set(holdsTests ? outlineOf(file).tests.map(({ line }) => line) : []);
    this.bindings = rules?.bindingsOf(file.root) ?? [];
    const named = groupBy(nodes.filter(isFunction), (node) => rules?.nameOf(node) ?? TOP_LEVEL);
    for (const [name, [node, namesake]] of named) {
      // A record of calls cannot tell namesakes apart.
      if (name === TOP_LEVEL || !node || namesake) continue;
      if (!wasRun(name)) this.#unrun.add(node);
      // A test that never ran was skipped, and an edit may bring it back.
      if (!wasRun(name) && (holdsTests || !rules?.keepsNames)) continue;
      const test = this.bindings.find((it) => it.name === name && this.#isTest(it.node));
      for (const part of test ? [test.node] : (rules?.partsRunOnCall(node) ?? []))
        this.#owners.set(part, name);
    }
  }

  #isTest(node: SyntaxNode): boolean {
    return this.#testLines.has(node.line);
  }

  holdsTest({ node }: Binding): boolean {
    return descendants(node).some((each) => this.#isTest(each));
  }

  mentions(word: string): boolean {
    return this.#names.has(word);
  }

  /** Whether a word stands anywhere but where it is defined or imported. */
  uses(word: string): boolean {
    const definitions = this.bindings.filter(({ name }) => wordOf(name) === word);
    return (this.#names.get(word)?.length ?? 0) > definitions.length;
  }

  /** The functions that name this word. Null if other code may call it, on loading too if that counts. */
  usersOf(word: string, countsLoading: boolean): string[] | null {
    const users: string[] = [];
    for (const node of this.#names.get(word) ?? []) {
      const isDefinition = node.field === 'name' && !!node.parent && isFunction(node.parent);
      const around = isDefinition ? [] : ancestors(node);
      if (around.some((each) => this.#unrun.has(each))) continue;
      const owner = around.map((each) => this.#owners.get(each)).find(Boolean);
      if (owner) users.push(owner);
      else if (around.some((each) => isFunction(each) || (countsLoading && isCall(each))))
        return null;
    }
    return users;
  }

  /** The tokens of each function, without those of the functions inside it. */
  tokensByOwner(omitted: ReadonlySet<Binding>): Map<string, string[]> {
    const tokens = new Map<string, string[]>([[TOP_LEVEL, []]]);
    const bound = new Map<SyntaxNode, Binding[]>();
    for (const each of this.bindings) remember(bound, each.node, () => []).push(each);
    const visit = (node: SyntaxNode, outer: string): void => {
      const kept = bound.get(node)?.filter((each) => !omitted.has(each));
      const owner = this.#owners.get(node) ?? outer;
      if (kept?.length === 0 || (owner === TOP_LEVEL && node.type.endsWith('comment'))) return;
      if (!tokens.has(owner)) tokens.get(outer)?.push(owner);
      const own = remember(tokens, owner, () => []);
      const parts = [...node.children, ...node.tokens].sort((a, b) => a.start - b.start);
      if (kept?.[0]?.origin !== undefined)
        own.push(...kept.flatMap(({ name, origin = '' }) => [name, origin]));
      else if (parts.length === 0 || VERBATIM.test(node.type)) own.push(node.text);
      else {
        own.push(node.type);
        for (const part of parts) visit(part, owner);
        own.push('');
      }
    };
    visit(this.#file.root, TOP_LEVEL);
    return tokens;
  }
}

export interface EditedFunctions {
  /** Those that the old version has. */
  readonly edited: readonly string[];
  /** Only one version gives these names. They are harmless unless other code looks for them. */
  readonly gone: readonly Binding[];
  readonly added: readonly Binding[];
}

/** Null if the edit is not confined to functions, new tests, and names that only one version has. */
export function findEditedFunctions(before: Functions, after: Functions): EditedFunctions | null {
  const onlyIn = (own: Functions, other: Functions): Binding[] => {
    const shared = new Set(other.bindings.map(({ name }) => name));
    return own.bindings.filter(({ name }) => !shared.has(name));
  };
  const split = (own: Functions, other: Functions): [tests: Binding[], others: Binding[]] => {
    const lone = onlyIn(own, other);
    const tests = lone.filter((each) => own.holdsTest(each));
    const isFree = (each: Binding): boolean =>
      each.isPassive && !tests.includes(each) && !other.mentions(wordOf(each.name));
    return [tests, lone.filter(isFree)];
  };
  const [[oldTests, gone], [newTests, added]] = [split(before, after), split(after, before)];
  const was = before.tokensByOwner(new Set([...oldTests, ...gone]));
  const is = after.tokensByOwner(new Set([...newTests, ...added]));
  const all = before.tokensByOwner(new Set());
  const differs = (name: string): boolean =>
    !was.has(name) || was.get(name)?.join('\0') !== is.get(name)?.join('\0');
  if (differs(TOP_LEVEL)) return null;
  const edited = [...all.keys()].filter(differs);
  // What is left is a comment, which a tool may heed.
  return [edited, gone, added, newTests].flat().length > 0 ? { edited, gone, added } : null;
}
