import type { Names } from '../sandbox/toolchains.js';
import type { DependencyLayout } from '../workspace/dependencies/layout.js';
import type { Runner } from './runner.js';

/** What the checks run with. */
export interface Consumers {
  readonly folders: readonly string[];
  /** Their commands, and the names of the runners that those lead to. */
  readonly commands: readonly string[];
}

/** Manifests, lock files and registry settings: what decides which packages get installed. */
export interface Manifests {
  readonly globs: readonly string[];
  /** By the name of a file that holds other settings too, the dotted keys that an installer reads. */
  readonly installerKeys?: Readonly<Record<string, Names>>;
  /** Keys that can make an install fail, and that choose no package. Only a set-up can try them. */
  readonly setupKeys?: Readonly<Record<string, Names>>;
  /** Matches a line that only describes the project. */
  readonly describesProject?: RegExp;
  /** The commands that an install runs: the manifests that hold them, and each command in group 1. */
  readonly installScripts?: { readonly glob: string; readonly command: RegExp };
  /** Programs that generate code from the files whose extension is the program's own name. */
  readonly generators?: readonly string[];
  /** The names of those that state the project's own version. */
  readonly stateVersion?: readonly string[];
  /** The folders that packages are usually installed in. */
  readonly installedIn?: readonly string[];
  /** Matches a command that installs what the manifests ask for. */
  readonly installs?: RegExp;
  /**
   * Whether these would use packages that were installed before an edit, and not notice. Absent for
   * tools that compare their manifests with what they have on every run.
   */
  readonly canBeStale?: (consumers: Consumers) => boolean;
}

/** The ways in which tools fail for a cause outside the change. Group 1 names what is missing. */
export type ErrorKind =
  | 'missingProgram'
  | 'missingPackage'
  /** The command line names a file, script or option that is not there. */
  | 'wrongCommand'
  /** The same, but only if the name is in the command line. */
  | 'missingScript'
  /** A look-up in a table failed, which may have been the environment. Group 1 is optional. */
  | 'missingKey'
  /** The code that a test calls is not there. */
  | 'missingCode'
  /** A test failed only because it was marked as failing, and passed. */
  | 'unexpectedPass'
  | 'missedThreshold'
  | 'blockedConnection'
  | 'refusedConnection'
  /** The tool is in offline mode, and needs a package. */
  | 'offline'
  | 'registryFailed'
  | 'unresolvedPackage'
  /** An installer failed, though the set-up may have gone on. */
  | 'installFailed';

/** Something outside the change that stopped a command. Two are the same if their text is. */
export interface Obstacle {
  readonly cause: string;
  readonly remedy: string;
}

export type Planter = Pick<Runner, 'plantCanary' | 'plantInside'>;

/** A language's tools. The sandbox and the workspace are handed the parts that they declare. */
export interface Toolchain extends DependencyLayout {
  readonly manifests?: Manifests;
  /** Matches the path of a script that an install may run. */
  readonly scripts?: RegExp;
  readonly errors?: Readonly<Partial<Record<ErrorKind, readonly RegExp[]>>>;
  /** Failures for want of the network that have a remedy of their own. */
  readonly offlineObstacles?: readonly (readonly [RegExp, Obstacle])[];
  /** Failures that come from what the machine lacks or has, whatever the code does. */
  readonly machineObstacles?: readonly (readonly [RegExp, Obstacle])[];
  /** Tools that cache a workspace's tasks: their config files, and what turns that off in a check. */
  readonly taskRunners?: Readonly<Record<'config' | 'switchedOff', RegExp>>;
  /** Programs that do nothing during proof, since mutants are not written to please them. */
  readonly linters?: Names;
  /** For a runner that is known only by its report: how to plant a canary, by the test file's path. */
  readonly planters?: readonly (readonly [RegExp, Planter])[];
}
