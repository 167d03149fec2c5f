import type { Restoration } from '../syntax/rules.js';
import type { EditedText, HintRules } from './hint-rules.js';

/** What a language's file names say. A pattern is tried on a whole path, unless it says otherwise. */
export interface FileRules {
  /** Its files of code. */
  readonly source: RegExp;
  /** The name of the manifest that makes a folder the top of a package. */
  readonly packageManifest: RegExp;

  /** Tests and their helpers, besides the names that are usual in every language. */
  readonly tests?: Readonly<Partial<Record<Certainty, RegExp>>>;
  /** Files that hold tests themselves, although their own names do not say so. */
  readonly testsByFolder?: RegExp;
  /** Tests that are only type-checked, so that no statement in them ever runs. */
  readonly typeTests?: RegExp;
  /** Its runners also report source files, which may hold tests beside their code. */
  readonly testsInSource?: true;
  /** Text that shows a file with tests in it to be source. */
  readonly marksTestsInSource?: RegExp;
  /** A runner may report the `output` of a compiler, in place of the test's `source`. */
  readonly compiled?: { readonly source: RegExp; readonly output: RegExp };
  /** Each pair turns the path of a snapshot file into that of the test file that it belongs to. */
  readonly snapshots?: readonly Rewrite[];
  /** How a line spells an assertion and a skip, in any case, where other languages do not. */
  readonly assertions?: RegExp;
  readonly skips?: RegExp;
  /** How a test's own text says that it is expected to fail. */
  readonly failureMark?: RegExp;
  /** Only a mark on a test's own declaration can skip it. */
  readonly skipsOnlyByDeclaration?: true;

  /** Whether a page could run this source. `wasLoaded` says that something other than a page has. */
  readonly mayRunInBrowser?: (path: string, source: string, wasLoaded: boolean) => boolean;

  /** Text that shows a file to use a test framework. */
  readonly testFramework?: RegExp;
  /** Whether a package with this manifest offers a file to other projects. The path is from the manifest. */
  readonly publishes?: (path: string, manifest: string) => boolean;
  readonly testLists?: TestLists;

  /** Each pair turns a test file's name into a glob: `cart.test.js` gives `*.test.js`. */
  readonly testGlobs: readonly Rewrite[];
  /** Names among those that source has too, so that the file's text must decide. */
  readonly doubtfulTests?: { readonly names: RegExp; readonly text: RegExp };
  /** A folder that holds any of its source is a package of the product, whatever its name. */
  readonly folderIsPackage?: true;
  /** For `code` that is laid out in `src/main` and `src/test`: the names of more folders of tests. */
  readonly sourceSets?: { readonly code: RegExp; readonly testFolders: RegExp };

  readonly generated?: RegExp;
  /** Files that serve the project's developers, wherever they lie. */
  readonly tooling?: RegExp;
  /** Files that are tooling only at the top of a package. */
  readonly config?: RegExp;
  /** Files that may import tests and tools without making them part of the product. */
  readonly scripts?: RegExp;
  /** Files that hold only types, and are never loaded. */
  readonly declarations?: RegExp;

  /** The name, with or without its extension, of a file that is imported by its folder's name. */
  readonly indexFile?: RegExp;
  /** How an import finds a file. One that starts with a dot is relative in every language. */
  readonly imports?: ImportRules;

  /** Without these, its files get no hints. */
  readonly hints?: HintRules;
}

/**
 * How strongly a name says that its file belongs to the tests. A `sure` one can be nothing else, even
 * for a new file. A `possible` one is given to source too, and so excuses nothing.
 */
export type Certainty = 'sure' | 'likely' | 'possible';

/** The two arguments of `String.replace`. */
export type Rewrite = readonly [RegExp, string];

/** Build files that also list the tests, and say what they expect. */
export interface TestLists {
  readonly files: RegExp;
  /** What to write into the edited ones, given the texts of all the base's and the locked stage's files. */
  lock(
    edits: readonly EditedText[],
    base: readonly string[],
    paths: Record<'leftOut' | 'kept', readonly string[]>,
  ): Restoration[];
}

interface ImportRules {
  /** Captures, in a manifest, the name that its package is imported by. */
  readonly packageName?: RegExp;
  /** Captures each name that a file declares for the others in its folder, which need no import. */
  readonly sharedInFolder?: RegExp;
  /** The path that an import names from some root of the source, unless it names a package. */
  fromRoot?(name: string): string | undefined;
  /** An import with no dot is also looked for beside its importer. */
  readonly searchesOwnFolder?: true;
  /** Where imports name packages and never files: whether this one loads the file at `path`. */
  loads?(name: string, path: string): boolean;
}
