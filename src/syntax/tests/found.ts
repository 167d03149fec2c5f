import type { SyntaxNode } from '../nodes.js';

/** A test as a language's finder sees it. `DeclaredTest` explains the fields that they share. */
export interface FoundTest {
  readonly name: string | null;
  readonly suites: readonly (string | null)[];
  readonly isConditional: boolean;
  /** The whole declaration. */
  readonly node: SyntaxNode;
  /** The attributes in front of the declaration, in a language where they are no part of it. */
  readonly attributes?: readonly SyntaxNode[];
  /** The function that the runner calls, if it is written in place. */
  readonly callback: SyntaxNode | undefined;
  /** The expressions that decide whether it is skipped. Null if nothing in the file skips it. */
  readonly skipConditions: readonly SyntaxNode[] | null;
  /** It is, or may be, marked as one that fails or panics. */
  readonly expectsFailure: boolean;
}

export interface FoundTests {
  readonly tests: readonly FoundTest[];
  readonly hasSharedSkip: boolean;
}
