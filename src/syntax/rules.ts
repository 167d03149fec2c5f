import { Names } from './names.js';
import type { SyntaxNode } from './nodes.js';
import type { Language, SourceFile } from './parse.js';
import type { FoundTests } from './test-outline.js';

/** How code can be put where it runs just before a statement. */
export type Placement =
  /** In a list of statements. */
  | { readonly kind: 'before' | 'after'; readonly at: number }
  /** Where only one statement fits, so braces are needed. */
  | { readonly kind: 'block' | 'expression'; readonly around: SyntaxNode }
  /** Nowhere: it is worked out when the program is compiled, or before any of it runs. */
  | { readonly kind: 'none' };

/** What one language counts as an executable statement. */
export interface StatementRules {
  /** Nothing under this node is executable source: imports, types, or tests. */
  isLeftOut(node: SyntaxNode): boolean;
  /** Null if the node is only a part of another statement. */
  placementOf(node: SyntaxNode): Placement | null;
  /** The statement only gives a name to something, such as a function or a module. */
  isDeclaration(node: SyntaxNode): boolean;
}

export interface SyntaxRules {
  readonly name: Language;
  /** Each name is that of a WebAssembly file in `dist/syntax`. */
  readonly grammars: readonly { readonly files: RegExp; readonly name: string }[];
  readonly statements: StatementRules;
  findTests(file: SourceFile, names: Names): FoundTests;
}
