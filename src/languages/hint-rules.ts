import type { Receipt } from '../model/receipt.js';
import type { SyntaxNode } from '../syntax/nodes.js';

export type Hint = Receipt['hints'][number];

export interface EditedText {
  readonly path: string;
  /** Empty when the file is absent. */
  readonly before: string;
  readonly after: string;
}

/** Code that looks for this `word` in this `source` of facts is asking whether it is under test. */
export interface Telltale {
  /** Both patterns read names as they are, and strings with an opening quote. */
  readonly word: RegExp;
  readonly source: RegExp;
  /** The word is common, so it only counts where it is compared with something. */
  readonly mustCompare?: true;
}

/**
 * What the rules in `hints/` look for in one language. Patterns of names are tried on full names,
 * in which imports and aliases have been followed.
 */
export interface HintRules {
  /** Its runners, as a command line or a stack would name them. */
  readonly runnerNames?: RegExp;
  /** The variables that its runners set. A program in any language may read them. */
  readonly runnerVariables?: RegExp;
  /** The variables that are set to `test` by convention. */
  readonly modeVariables?: RegExp;
  /** Where a program reads its own command line, and its own stack. */
  readonly commandLine?: RegExp;
  readonly stack?: RegExp;
  readonly telltales?: readonly Telltale[];
  /** The word that a node stands for, where it is neither a name nor a literal. */
  wordOf?(node: SyntaxNode): string | undefined;
  /** What the full names of a module's members start with, if not with the module as written. */
  prefixOf?(module: string): string;

  /** A member of a runner or an assertion library. What their functions return is the caller's own. */
  readonly runnerMember?: RegExp;
  /** Functions and errors that steer a runner. */
  readonly runnerControl?: RegExp;
  /** Text that shows a file to be a plug-in or a test library, which works on the runner by trade. */
  readonly servesRunner?: RegExp;
  /** Functions that write to their first argument. */
  readonly setter?: RegExp;
  /** The name of the assertion that this node defines anew. */
  redefinedBy?(node: SyntaxNode): string | undefined;
  /** Functions and tables that load a module or a file. */
  readonly loader?: RegExp;
  /** Modules that belong to the tests, though their names do not say so. */
  readonly testModule?: RegExp;
  /** The variables of a calling function, which in a test run are the test's own. */
  readonly callerData?: RegExp;
  /** The methods that assertions compare with, and the values that equal everything. */
  readonly equalityMethod?: RegExp;
  readonly wildcard?: RegExp;
  /** The error that this statement raises, where an error can steer a runner. */
  raisedBy?(node: SyntaxNode): SyntaxNode | undefined;

  readonly values?: ValueSyntax;
  /** The condition or key of a branch that has no `condition` field, and what it leads to. */
  branchOf?(node: SyntaxNode): readonly (SyntaxNode | undefined)[] | false;
  readonly silencers?: Silencers;
  readonly handlers?: Handlers;
  /** For tests that lie inside source files: text that such a file holds, and the tests' nodes. */
  readonly inlineTests?: { readonly mark: RegExp; isTest(node: SyntaxNode): boolean };
  /** Files that are scanned as product code, although they are tooling. */
  readonly alsoProduct?: RegExp;
  /** A rule that only this language has, and the files that it is given. */
  readonly ownRule?: {
    readonly files: RegExp;
    find(edits: readonly EditedText[]): Hint[] | Promise<Hint[]>;
  };
}

/** How fixed values are written. Each pattern matches the whole type of a node, or a whole name. */
export interface ValueSyntax {
  readonly scalars: RegExp;
  /** Nodes that are fixed if all their children are, and those whose first child is only a label. */
  readonly containers: RegExp;
  readonly labelled?: RegExp;
  /** The cases of a switch, and the entries of a table. */
  readonly cases: RegExp;
  readonly entries?: RegExp;
  /** The name of the value that stands for nothing, and of functions that only convert a value. */
  readonly nothing: RegExp;
  readonly conversions?: RegExp;
}

/** Directives that switch a checker off for a whole file. One that names rules does not. */
interface Silencers {
  /** A file without this text holds none, and so is not parsed. */
  readonly words: RegExp;
  readonly directives: readonly Directive[];
  /** The type of the nodes that hold directives, besides comments. */
  readonly attribute?: string;
}

interface Directive {
  /** Its first group is what the hint quotes. */
  readonly pattern: RegExp;
  /** A later comment that switches the checker on again. */
  readonly endedBy?: RegExp;
  /** It covers the whole file only before the first statement. */
  readonly mustLead?: true;
}

/** How the failure of an assertion can be caught. */
export interface Handlers {
  /** A file without this text catches none, and so is not parsed. */
  readonly words: RegExp;
  /** Whether this part of a `try` catches a failed assertion. */
  catches(clause: SyntaxNode): boolean;
  /** Whether this statement drops a failed assertion with no handler at all. */
  suppresses?(statement: SyntaxNode): boolean;
  /** Functions that are given an error without reporting a failure. */
  readonly logs: RegExp;
}
