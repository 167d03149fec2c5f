// What a language must say about its source. Leaving out a member means that the language has no
// such thing, and never gives it another's behaviour.
import type { NameRules, Names } from './names.js';
import type { SyntaxNode } from './nodes.js';
import type { TextEdit, Wrap } from './text-edits.js';

export interface SourceFile {
  readonly path: string;
  readonly source: string;
  readonly language: string;
  readonly rules: SyntaxRules;
  readonly root: SyntaxNode;
  /** Some of the text fits no rule of the grammar. The tree may then hold `ERROR` nodes. */
  readonly hasErrors: boolean;
  readonly nodeCount: number;
}

export interface Revision {
  readonly before: SourceFile | null;
  /** Null for a deleted file, whose statements may have moved to another. */
  readonly after: SourceFile | null;
}

export interface SyntaxRules {
  readonly name: string;
  /** Each name is that of a WebAssembly file in `dist/syntax`. */
  readonly grammars: readonly { readonly files: RegExp; readonly name: string }[];
  readonly statements: StatementRules;
  readonly names: NameRules;
  readonly exports: {
    /** Whether other files may use the definition of this name at `node`. */
    isPublic(name: string, node: SyntaxNode, file: SourceFile): boolean;
    /** Matches the text that makes names public, or hands on those of another module. */
    lists?(path: string): RegExp | undefined;
    /** Matches the paths of modules whose names reach other packages only through another module. */
    readonly innerModule?: RegExp;
    /** The file, from its manifest, without which a package is only a program. */
    readonly libraryRoot?: string;
  };
  readonly tests: TestRules;
  readonly mutation: MutationRules;
  readonly instrumentation: Instrumentation;
  /** For a language whose observers note which functions each test runs. */
  readonly functions?: FunctionRules;
  /** Where a file names its own encoding: its text, with UTF-8 named instead. */
  declareUtf8?(text: string): string;
  /** Null where tests have files of their own. */
  readonly inlineTests: InlineTests | null;
}

/** A name that a file, or a class in it, gives. A method's is `CLASS.NAME`. */
export interface Binding {
  readonly name: string;
  /** The whole statement, with its decorators. */
  readonly node: SyntaxNode;
  /** Where an import takes it from. One statement may then give several names. */
  readonly origin?: string;
  /** It does nothing until other code names it. */
  readonly isPassive: boolean;
}

export interface FunctionRules {
  /** The name under which a function's calls are noted. Null if it has none of its own. */
  nameOf(node: SyntaxNode): string | null;
  /** No compiler renames a function, so one with no noted call did not run. */
  readonly keepsNames?: true;
  /** The parts of a function that only matter to a test which runs it. */
  partsRunOnCall(node: SyntaxNode): readonly SyntaxNode[];
  bindingsOf(root: SyntaxNode): Binding[];
}

/** How code can be put where it runs just before a statement. */
export type Placement =
  /** In a list of statements. */
  | { readonly kind: 'before' | 'after'; readonly at: number }
  /** Where only one statement fits, so braces are needed. */
  | { readonly kind: 'block' | 'expression'; readonly around: SyntaxNode }
  /** Nowhere: it is worked out when the program is compiled, or before any of it runs. */
  | { readonly kind: 'none'; readonly holdsLogic?: boolean };

/** What one language counts as an executable statement. */
export interface StatementRules {
  /** Nothing under this node is executable source: imports, types, or tests. */
  isLeftOut(node: SyntaxNode): boolean;
  /** The code itself says that this is never reached, or is only a signature. */
  cannotRun(node: SyntaxNode): boolean;
  /** Null if the node is only a part of another statement. */
  placementOf(node: SyntaxNode): Placement | null;
  /** The statement only gives a name to something, such as a function or a module. */
  isDeclaration(node: SyntaxNode): boolean;
  /** Matches the condition by which a file asks whether it was started as a program. */
  readonly mainGuard?: RegExp;
  /** Matches the comments by which a project tells its coverage tools to pass over a line. */
  readonly pragma?: RegExp;
  /** The files that may hold a coverage tool's settings, and a reader that is given one's name and text. */
  readonly coverageSettings?: {
    readonly files: RegExp;
    read(name: string, text: string): CoverageSettings | Promise<CoverageSettings>;
  };
  readonly platforms: {
    /** Matches code that asks for the system or the processor, and `version` for the language's version. */
    readonly question: RegExp;
    readonly version?: RegExp;
    /** The conditions under which a node is compiled at all. */
    readonly builtWhen?: (node: SyntaxNode, file: SourceFile) => string[];
  };
}

export interface CoverageSettings {
  /** A line that one of these matches is excluded, with the block that it opens. */
  readonly lines: readonly RegExp[];
  readonly omits: (path: string) => boolean;
}

/** A test as a language's finder sees it. */
export interface FoundTest {
  /** The function's name or the literal title, unescaped. Null if it is computed. */
  readonly name: string | null;
  /** Enclosing classes, suite titles or modules, outermost first; null for a computed one. */
  readonly suites: readonly (string | null)[];
  /**
   * The runner may rightly not report it under this name. It is in a branch, loop, helper, mixin,
   * skipped suite or other test, or has a build condition, or is redefined or renamed.
   */
  readonly isConditional: boolean;
  /** Where nothing else makes it conditional, the text of the conditions that it is declared under. */
  readonly switches?: readonly string[];
  /** Some runner calls it, and does not wait for its body. */
  readonly mayNotBeAwaited?: boolean;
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
  /** The runner itself judges it, as by comparing its output. */
  readonly isJudgedByRunner?: boolean;
}

export interface FoundTests {
  readonly tests: readonly FoundTest[];
  readonly hasSharedSkip: boolean;
}

/** Tells whether a module, as an import names it, belongs to the tests. */
export type IsTestModule = (module: string) => boolean;

/** A test that has no plain assertion. */
export interface TestCode {
  readonly test: FoundTest;
  /** All that it reaches in its file, and the calls among that which might fail it. */
  readonly nodes: readonly SyntaxNode[];
  readonly calls: readonly SyntaxNode[];
  readonly file: SourceFile;
  readonly names: Names;
  readonly isTestModule: IsTestModule;
}

interface TestRules {
  find(file: SourceFile, names: Names): FoundTests;
  /** Where `Names` cannot tell: the nodes of a test's function, and of the file's own that it names. */
  codeOf?(callback: SyntaxNode, file: SourceFile): SyntaxNode[];
  /** Whether a test with no plain assertion may check something in another way. */
  mayAssert(code: TestCode): boolean;
  /** An expression that fails the test around `node` as an assertion would. Null if there is none. */
  failureAt(node: SyntaxNode): string | null;
  /** If a statement asserts on a promise and does not wait for it, the edit that makes it expect the opposite. */
  invertUnawaited?(statement: SyntaxNode): TextEdit | undefined;
  /** Matches the failure of a test that calls code which does not exist. Null where that cannot build. */
  readonly missingCode: RegExp | null;
  readonly newNames: NewNameRules;
}

/** A declaration, or one name of an import or export, that can be added to a file alone. */
export interface Declaration {
  /** Null if it may give any name, as `export *` does. */
  readonly name: string | null;
  /** Tells it from the others in its slot, in any version of the file. The default is its name. */
  readonly key?: string;
  readonly text: string;
  /** It only brings in what another file defines. */
  readonly isImport?: boolean;
  /** The class or other place that it belongs in. The default is the end of the file. */
  readonly slot?: string;
  /** It would stop the build unless what is added to the same file matches this. */
  readonly onlyBeside?: RegExp;
}

/** The offset at which a slot's declarations are added. */
export interface Slot {
  readonly opens: string;
  readonly at: number;
}

export interface NewNameRules {
  declarationsOf(file: SourceFile): (Declaration | Slot)[];
  /** Matches a failure that a missing name may have caused. Null where that cannot build. */
  readonly symptom: RegExp | null;
}

/** A small bug: other text in the place of one node. */
export interface Mutation {
  readonly node: SyntaxNode;
  readonly text: string;
  /** It goes on from "no test notices". */
  readonly description: string;
  /** The part that it is about, if that is not all of `node`. */
  readonly focus?: SyntaxNode;
  /** A test that catches a bug inside its node would catch it too. */
  readonly isBroad?: boolean;
  /** It compiles only for some of the types that its node may have. */
  readonly guessesType?: boolean;
  /** Its node is a field that is written as a bare name, and so is no expression. */
  readonly isField?: boolean;
}

/** The details that the mutators need. */
export interface MutationRules {
  /** Conditions are strictly booleans, and a name that is no longer used may stop the build. */
  readonly isCompiled: boolean;
  /** Assigning to a plain name may be what declares it. */
  readonly assignmentDeclares?: true;
  readonly words: Readonly<Record<'true' | 'false' | 'not', string>>;
  /** What the operators become that only this language has. */
  readonly swaps?: Readonly<Record<string, string>>;
  /** Matches a question about the machine or the language's version. */
  readonly environment: RegExp;
  /** A statement that does nothing, to stand in the place of this one. */
  dropped(statement: SyntaxNode): string;
  /** Whether this is a value that a function returns, and that means something to its caller. */
  readonly isResult: (node: SyntaxNode) => boolean;
  /** The type that the function declares for this result, as it is written, or an empty string. */
  typeOfResult(node: SyntaxNode): string;
  /** Another value of the same shape, to `depth` levels inside it. `type` is empty if it is not known. */
  wrongValue(node: SyntaxNode, type: string, depth: number): string | undefined;
  /** Matches the standard functions that only wait, lock, or manage memory. */
  readonly housekeeping: RegExp;
  /** Matches the failure of a test that tripped over a missing value, and so checked nothing. */
  readonly crash: RegExp;
}

/** How coverage counters are written. `languages/shared/counters.ts` says what they must do. */
interface Instrumentation {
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
  /** Where counters stay silent in a function that is run from its text: a call that throws this mark. */
  readonly failOnCall?: (mark: string) => string;
  /** Plants a mutant that is on in some tests only. Null where the language or the place forbids it. */
  readonly addSwitch: ((site: SwitchSite) => Wrap | null) | null;
  /** For a compiled language, whose mutants share one build and are switched on for whole runs. */
  readonly switches?: {
    /** A call that says whether this counter is switched on, and if so counts. */
    isOn(counter: number, node: SyntaxNode): string;
    /** Null where the place allows no switch. */
    add(mutation: Mutation, statement: SyntaxNode, isOn: string): Wrap | null;
  };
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
  /** Text that each file with such tests has. Without it, any file may. */
  readonly mark?: RegExp;
  /** One version's code with another version's inline tests. Null if they have the same tests. */
  graft(code: SourceFile, tests: SourceFile): string | null;
  /** What to write into the change's files for them to hold the base's inline tests. */
  restore(revisions: AsyncIterable<InlineRevision>): Promise<Restoration[]>;
  /** Whether a source file declares this file as a module of its tests. */
  isTestModule?(path: string, tree: InlineRevision['tree']): Promise<boolean>;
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
