import type { PathTest } from '../lib/globs.js';
import type { Table } from './shared/tables.js';
import type { HarnessRules } from './shared/harness-rules.js';
import type { Project, Recipe } from './shared/starter.js';
import type { Stated, StatedCommand, StatedScript } from './shared/stated.js';

/** The files of a tree, most often the base. */
export interface BaseFiles {
  readonly paths: readonly string[];
  has(path: string): boolean;
  /** Empty for a file that is missing, binary or large. */
  read(path: string): Promise<string>;
  /** By the folder of each manifest of this kind, its scripts. */
  scripts(rules: ScriptRules): Promise<ReadonlyMap<string, Scripts>>;
}

/** The shell text of each script of a package, by its name. */
export type Scripts = ReadonlyMap<string, string>;

/** The scripts in a package's manifest, as the harness follows a command through them. */
export interface ScriptRules {
  readonly manifest: string;
  /** Matches the path of such a manifest among installed packages. */
  readonly installed: RegExp;
  /** A manifest that does not parse has no scripts. */
  read(manifest: string): Scripts;
  /** Globs of the names of the scripts that a simple command may run. */
  calledBy(command: string): string[];
  /** The names of the scripts that may run when this one is called, in order. */
  withHooks(name: string): string[];
  /** The script that a command names, and all that surely run if that one exists. */
  surelyCalledBy?(command: string, runner?: string): { name: string; runs: string[] } | undefined;
  /** Globs of new files that would stand in for the programs that a check starts. */
  readonly shadows?: readonly string[];
  /** What steers the tools that start scripts. It is locked wherever a check runs a script. */
  readonly steering?: Pick<HarnessRules, 'config' | 'manifestKeys'> & {
    readonly mixedFile: MixedFile;
  };
}

export interface LockedManifest {
  /** The change's file, with the base's test keys. */
  readonly merged: string;
  /** The test keys alone, for a review that a version bump doesn't disturb. */
  readonly keysBefore: string;
  readonly keysAfter: string;
}

/** A settings file in which only some edits are undone, by a rule of its own. */
export interface MixedFile {
  readonly matches: PathTest;
  /** Null if the change undoes nothing. Throws if a version doesn't parse. */
  lock(texts: { before: string; after: string }): LockedManifest | null;
}

/** Where a check starts checkers, and the files that their flags name. */
export interface CheckerStart {
  readonly checkers: ReadonlySet<HarnessRules>;
  readonly folders: readonly string[];
  readonly named: readonly string[];
}

/** A checker's settings that also say how to build, so that they cannot be locked whole. */
export interface BuildSettings {
  readonly includes: PathTest;
  readonly mixedFile: MixedFile;
  /** Globs of files that are left out if they are new. */
  readonly shadows: readonly string[];
}

/** The flags with which these programs are told the project's folder, or its manifest. */
export interface FolderFlags {
  readonly programs: RegExp;
  readonly flags: RegExp;
  /** Matches a path that the program would not find without the flag. */
  readonly unless?: RegExp;
}

/** One way of building and testing projects, for which `init` writes checks. */
export interface Ecosystem {
  /** Where a repository has several, the checks of the lowest come first. */
  readonly rank: number;
  /** The names of files that mark a project's folder. */
  readonly manifests: readonly string[];
  /**
   * Null if there is nothing to run, and a recipe with no checks if its packages are not to be tried
   * either. `folder` is the project's path from the root, or empty.
   */
  detect(project: Project, folder: string, stated: Stated): Recipe | null;
  /** For a project with no tests of its own, which builds what another's tests need. */
  readonly support?: {
    /** Matches the programs that need its dependencies. */
    readonly programs: RegExp;
    detect(project: Project, folder: string, stated: Stated): Recipe;
  };
  /** A command of a whole workspace, for just the packages that hold these files. */
  narrow?(project: Project, command: string, paths: readonly string[]): string;
  /** Whether a nested project needs its own check. By default the outer project's command tests it. */
  isSeparate?(inner: Project, outer: Project): boolean;
}

/** What helps to read the commands that a project's own automation runs. */
interface StatedRules {
  readonly folderFlags?: FolderFlags;
  /** Matches the programs that are often started in a build folder. */
  readonly runInBuildFolder?: RegExp;
  /** What a task runner's settings have it run in the project at `folder`. */
  taskScript?(project: Project, folder: string): StatedScript;
  /** The scripts of manifests that a command runs. Undefined if it is no call of such scripts. */
  scriptsRunBy?(
    root: Project,
    command: StatedCommand,
  ): Pick<StatedScript, 'text' | 'folder'>[] | undefined;
  /** A command as it is typed once the project's dependencies are in reach. */
  withoutLauncher?(words: readonly string[]): readonly string[];
  /** The command that a GitHub Action stands for. */
  commandOfAction?(uses: string, input: (name: string) => string): string | undefined;
  /** Why a job cannot become a check, given the toolchain, action or command of each step. */
  obstacleIn?(steps: readonly string[]): string | undefined;
  /** A command with the plug-in that it calls as its program. */
  withPlugin?(command: string): string;
}

/** What its tools' words mean in a command. A pattern matches a whole word, unless it says otherwise. */
export interface CommandWords {
  /** Programs that start the program or script that is named after them. */
  readonly launchers?: RegExp;
  /** Programs that run the tests if they are given a script that is named after tests. */
  readonly interpreters?: RegExp;
  /** Matches the start of a command that runs tests, although it names no runner. */
  readonly testCommands?: RegExp;
  /** Matches the start of a command that builds the project. */
  readonly buildCommands?: RegExp;
  /** Matches a part of a command that tests depend on, and that their runner does not do itself. */
  readonly preparations?: RegExp;
  /** Programs that may start a runner more than once. */
  readonly repeaters?: RegExp;
  /** Programs that download whenever they run. */
  readonly needNetwork?: RegExp;
  /** Words anywhere in a command that make it deploy or publish. */
  readonly deploys?: RegExp;
  /** Programs and flags that cannot become a check without a set-up of their own. */
  readonly needSetup?: RegExp;
  /** Flags whose value is the next word. */
  readonly valueFlags?: RegExp;
  /** With one of these added, a command still fails wherever it did without. */
  readonly addingFlags?: RegExp;
  /** Flags that change only what is printed. */
  readonly printingFlags?: RegExp;
  /** Flags that name a runner's settings, a checker's, and a file to load before the tests. */
  readonly configFlags?: RegExp;
  readonly checkerFlags?: RegExp;
  readonly preloadFlags?: RegExp;
  /** Variables that the sandbox sets, or that name places and tools of CI's own machine. */
  readonly machineVariables?: RegExp;
  /** Variables that steer the tests, although their names do not say so. */
  readonly steeringVariables?: RegExp;
}

/** How its runners' settings name the files to load before the tests. */
interface SetUpRules {
  readonly keys: RegExp;
  /** Matches the paths of settings that are not named `config`. */
  readonly configs: RegExp;
  /** Files at the root that hold such keys beside other settings. */
  readonly manifests?: readonly string[];
  /** The extensions that a name may leave out. On a command line, only the first may be. */
  readonly extensions?: readonly string[];
}

/** A manifest's text as a table of keys, and back. */
export interface ManifestFormat {
  readonly files: RegExp;
  parse(text: string): Table;
  stringify(table: Table): string;
}

/** How a language's projects state their commands, and the checks that `init` writes for them. */
export interface ProjectRules {
  readonly ecosystems: readonly Ecosystem[];
  readonly stated?: StatedRules;
  readonly words?: CommandWords;
  readonly setUp?: SetUpRules;
  /** For a manifest that is not JSON, TOML, YAML or INI. */
  readonly manifestFormat?: ManifestFormat;
  /** Whether this edit of a locked key can hide no test, and so may stay. */
  isHarmless?(key: readonly string[], before: unknown, after: unknown): boolean;
  /** The file whose deletion takes its package away, and so leaves nothing of it to lock. */
  readonly soleManifest?: string;
  readonly scripts?: ScriptRules;
  /** Its type checkers and linters. */
  readonly checkers?: readonly HarnessRules[];
  /** Globs of the tests, and their folders, that a checker is given in place of a runner. */
  readonly typeTests?: readonly string[];
  findBuildSettings?(
    starts: readonly CheckerStart[],
    base: BaseFiles,
    changed: readonly string[],
  ): Promise<BuildSettings>;
  /** The signs of a coverage threshold. */
  readonly threshold?: {
    readonly setting: RegExp;
    /** Globs of files that may hold the setting, beyond those that any tool may use. */
    readonly files: readonly string[];
    /** The runners that have one unless they are told otherwise. */
    readonly byDefaultIn?: readonly string[];
    /** A runner that misses its threshold without a word, and the key that sets one in these files. */
    readonly silent?: { readonly runner: string; readonly files: RegExp; readonly key: string };
  };
}
