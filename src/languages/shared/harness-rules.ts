/** What steers one test runner, and so is taken from the base like the tests themselves. */
export interface HarnessRules {
  /** Matches one simple command that starts the runner, such as `python -m pytest -q`. */
  readonly command: RegExp;
  /** Matches the source of a Python or JavaScript wrapper that starts it through its API. */
  readonly api?: RegExp;
  /** Globs of files that serve only this runner. They are locked whatever the checks run. */
  readonly config: readonly string[];
  /** Globs of files that other tools read too. They are locked if a check starts this runner. */
  readonly sharedConfig: readonly string[];
  /** Globs, from a folder that code is imported from, of new files that would stand in for it. */
  readonly shadows: readonly string[];
  /** By the name of a mixed file, its keys (dotted) or INI sections that steer the runner. */
  readonly manifestKeys: Readonly<Record<string, readonly string[]>>;
}

/**
 * A type checker or linter. It reports no tests, but what steers it is harness all the same. `start`
 * is a pattern for the program, and for any arguments that make it a check.
 */
export function checker(
  start: string,
  files: readonly string[],
  manifestKeys: HarnessRules['manifestKeys'] = {},
): HarnessRules {
  return {
    command: new RegExp(String.raw`(^|[\s/])(${start})(@\S+)?(\s|$)`),
    config: [],
    sharedConfig: files.map((name) => `**/${name}`),
    shadows: [],
    manifestKeys,
  };
}
