// What a language must say about its source. Every member is required, so that a new language cannot
// get another's behaviour by leaving one out.
import type { TestCode } from './assertions.js';
import type { Mutation } from './mutators.js';
import type { Definition, Names } from './names.js';
import type { SyntaxNode } from './nodes.js';
import type { SourceFile } from './parse.js';
import type { Revision } from './statements.js';
import type { FoundTests } from './test-outline.js';
import type { TextEdit, Wrap } from './text-edits.js';

export interface SyntaxRules {
  readonly name: string;
  /** Each name is that of a WebAssembly file in `dist/syntax`. */
  readonly grammars: readonly { readonly files: RegExp; readonly name: string }[];
  readonly statements: StatementRules;
  readonly names: NameRules;
  readonly tests: TestRules;
  readonly mutation: MutationRules;
  readonly instrumentation: Instrumentation;
  /** Null where tests have files of their own. */
  readonly inlineTests: InlineTests | null;
}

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
  /** Matches the condition by which a file asks whether it was started as a program. */
  readonly mainGuard: RegExp | null;
}

/** How names get their meaning. */
export interface NameRules {
  /** By type of node, the names that such a node defines. */
  readonly definers: Readonly<Record<string, (node: SyntaxNode) => Definition[]>>;
  /** Whether the names that are defined in this block stay inside it. */
  isScope(block: SyntaxNode): boolean;
  /** Matches the functions whose first argument names a module to load. */
  readonly importer: RegExp | null;
  /** The module that a call returns, if it returns one. Its name is null if that is computed. */
  moduleFrom(call: SyntaxNode): { module: string | null; path: readonly string[] } | null;
  /** The paths that this node loads. The empty ones are ignored. */
  importsOf(node: SyntaxNode, file: SourceFile): (string | null | undefined)[];
}

export interface TestRules {
  find(file: SourceFile, names: Names): FoundTests;
  /** The nodes of a test's function, and of the file's own functions and values that it names. */
  codeOf(callback: SyntaxNode, names: Names, file: SourceFile): SyntaxNode[];
  /** Whether a test with no plain assertion may check something in another way. */
  mayAssert(code: TestCode): boolean;
  /** Matches the failure of a test that calls code which does not exist. Null where that cannot build. */
  readonly missingCode: RegExp | null;
}

/** The details that the mutators need. */
export interface MutationRules {
  /** Conditions are strictly booleans, and a name that is no longer used may stop the build. */
  readonly isCompiled: boolean;
  /** Assigning to a plain name may be what declares it. */
  readonly assignmentDeclares: boolean;
  readonly words: Readonly<Record<'true' | 'false' | 'not', string>>;
  /** What the operators become that only this language has. */
  readonly swaps: Readonly<Record<string, string>>;
  /** Matches a question about the machine or the language's version. */
  readonly environment: RegExp;
  /** A statement that does nothing, to stand in the place of this one. */
  dropped(statement: SyntaxNode): string;
  /** Whether this is a value that a function returns, and that means something to its caller. */
  isResult(node: SyntaxNode): boolean;
  /** The type that the function declares for this result, as it is written, or an empty string. */
  typeOfResult(node: SyntaxNode): string;
  /** A wrong value for a result that is no boolean, number or string. */
  wrongResult(node: SyntaxNode, type: string): Mutation | null;
}

/** How coverage counters are written. `languages/shared/counters.ts` says what they must do. */
export interface Instrumentation {
  /** The call of a counter, for the place of `node`. */
  count(counter: number, node: SyntaxNode): string;
  /** Makes a call just before an expression. Null where no statement has such a placement. */
  readonly beforeExpression: ((call: string, expression: SyntaxNode) => Wrap) | null;
  /** Counts the times that a condition has the `wanted` value. */
  countBranch(counter: number, wanted: boolean, condition: SyntaxNode): Wrap;
  /** Adds the counters' runtime to a file, and a counter of its loading. `trace` is a string literal. */
  addRuntime(file: SourceFile, trace: string, loadCounter: number): Runtime;
  /** Makes a file fail whatever loads it. Null where a file has no moment of loading to count. */
  readonly failOnLoad: ((file: SourceFile) => TextEdit[]) | null;
  /** Plants a mutant that is on in some tests only. Null where the language or the place forbids it. */
  readonly addSwitch: ((site: SwitchSite) => Wrap | null) | null;
  /** The runners under which a counter knows which test file is running. */
  readonly knowsFileUnder: readonly string[];
}

interface Runtime {
  readonly edits: readonly TextEdit[];
  /** New files, each as its path and its text. */
  readonly files: readonly [string, string][];
}

interface SwitchSite {
  /** The expression or statement that `text` replaces while the mutant is on. */
  readonly node: SyntaxNode;
  readonly text: string;
  readonly isStatement: boolean;
  /** The arguments of the counter's call that says whether the mutant is on. */
  readonly args: string;
  readonly source: string;
}

/** For a language that keeps tests inside source files, where no glob can protect them. */
export interface InlineTests {
  /** One version's code with another version's inline tests. Null if they have the same tests. */
  graft(code: SourceFile, tests: SourceFile): string | null;
  /** What to write into the change's files for them to hold the base's inline tests. */
  restore(revisions: readonly InlineRevision[]): Promise<Restoration[]>;
}

export interface InlineRevision extends Revision {
  readonly path: string;
  /** The base's files, or the change's if the file is new. */
  readonly tree: { has(path: string): boolean; read(path: string): Promise<string> };
}

/** Replaces the change's test code, which is `submitted`, with the base's. */
export interface Restoration extends TextEdit {
  readonly path: string;
  readonly submitted: string;
}
