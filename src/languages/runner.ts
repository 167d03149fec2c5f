import type { Report } from '../model/test-report.js';
import type { Copy } from '../workspace/copy.js';
import type { Calls } from './shared/calls.js';
import type { HarnessRules } from './shared/harness-rules.js';

/** Narrows a run to some of its tests: see observer/README.md. */
export interface TestSelection {
  /** The runners that hold the tests. */
  readonly runners: readonly string[];
  readonly files: readonly string[];
  /** The files may run whole. With no `words` and no `tests`, they must. */
  readonly wholeFiles: boolean;
  /** A test is selected if its name holds one of the `words`, or its id is in `tests`. */
  readonly words: readonly string[];
  readonly tests: readonly string[];
  /** Coverage thresholds still count, so a runner that may have some runs every test. */
  readonly keepsThresholds?: boolean;
  /** Other test files, which a runner need not even load. */
  readonly idle?: readonly string[];
  /** Tests in `files` that need not run. */
  readonly spared?: readonly string[];
  /** A runner that compiles still does so for code that has no tests. */
  readonly buildsUntested?: boolean;
}

/** By each file, those that it loads or reads: see observer/README.md. */
export type ReadLinks = ReadonlyMap<string, ReadonlySet<string>>;
export const [EVERY_TEST, ANYTHING] = ['', '*'];

/** What the observers saw the tests of one check use. */
export interface Uses {
  readonly links: ReadLinks;
  readonly calls: Calls;
}

/** Is called before a check starts, with the tracked files. What it returns is called at its end. */
export type WatchReads = (
  check: string,
  copy: Copy,
  paths: readonly string[],
) => Promise<(uses: Uses) => Promise<void>>;

/** How the observers are to steer their runners. */
export interface Steering {
  readonly select?: TestSelection | undefined;
  /** A runner goes on past failures and then exits 0, so that the command's later steps run too. */
  readonly keepGoing?: boolean | undefined;
  /** A runner that compiles does only that, and then fails, so that the command goes no further. */
  readonly buildOnly?: boolean | undefined;
  /** Where marks in the source write. They are told which test is running, and linters do nothing. */
  readonly traceFolder?: string | undefined;
  readonly watchReads?: WatchReads | undefined;
}

/** An existing test file, with tests that pass, to plant failing tests in. */
export interface CanarySite {
  readonly path: string;
  readonly source: string;
  /** The ids of its passing tests, in order of preference. */
  readonly tests: readonly string[];
  /** Random lower-case letters, new at each call. */
  readonly randomWord: () => string;
}

export interface Canary {
  /** The whole file, with the planted tests. */
  readonly source: string;
  /** One random word for each planted test: its id holds that word, and no other test's does. */
  readonly words: readonly string[];
}

export interface InnerCanary {
  /** The whole file, with the planted statements. */
  readonly source: string;
  /** The ids from the site's `tests` that must now fail. Tests that share their code may fail too. */
  readonly tests: readonly string[];
}

/** How a runner is made to report its tests. The programs are in the `observer` folders. */
export interface Observer {
  /** Programs that get a stand-in from `observers/bin`, if they are installed. */
  readonly shims: readonly string[];
  /** Variables to set, given the observers' folder and the check's environment. */
  variables(
    observers: string,
    env: Readonly<Record<string, string>>,
    steering: Steering,
  ): Record<string, string>;
}

/** The report that a runner writes by itself, where no stand-in has asked it for one. */
export interface OwnReport {
  /** Matches the path of a build file. In a tree that has none, no report is looked for. */
  readonly buildFile: RegExp;
  /** From the folder of each module. */
  readonly glob: string;
}

/** A tree's files. */
export interface Project {
  readonly paths: readonly string[];
  read(paths: readonly string[]): Promise<string[]>;
}

/** For a runner that compiles: how a build of the base spares each copy some of its own. */
export interface Builds {
  areWorthSharing(base: Project): Promise<boolean>;
  /** The files and folders of a built copy, by path, that serve any other copy. */
  findInCopy?(root: string, paths: readonly string[]): string[];
}

export interface Runner extends HarnessRules {
  /** As its observer reports it. */
  readonly name: string;
  /** The names in its reports, where they are not its own. */
  readonly reportsAs?: readonly string[];
  /** Matches a command that is sure to start it, from the program's name on. */
  readonly starts: RegExp;
  /** Matches whole lines that it prints once it has run tests, and that other programs do not. */
  readonly summary: RegExp;
  readonly observer: Observer;
  /** Each test file runs apart from the others, so none can change what another does. */
  readonly isolatesFiles?: true;
  /** It loads every test file for any test, but for those that a selection names as `idle`. */
  readonly skipsIdleFiles?: true;
  /** Its tests run code in a browser, where coverage counters cannot write. */
  readonly drivesBrowser?: true;
  readonly builds?: Builds;
  /** Matches the ids of tests that only their own text can skip, never a condition on the day. */
  readonly skippedOnlyByText?: RegExp;
  /** For a runner that reports in a format of its own: reads one such file, and never throws. */
  readonly readReport?: (bytes: Buffer, root: string) => Report;
  readonly ownReport?: OwnReport;
  /** For a runner that names no files: the file to plant in for each test, by its id. */
  readonly findSites?: (ids: readonly string[], base: Project) => Promise<Map<string, string>>;
  /** One failing test for each way in which the file asserts. Null if the file has no place. */
  plantCanary(site: CanarySite): Promise<Canary | null>;
  /**
   * For when a filter keeps new tests from running: plants a failing statement in each of up to
   * eight tests that passed. Null if none of them can take one.
   */
  plantInside?(site: CanarySite): Promise<InnerCanary | null>;
}
