import type { HarnessRules } from './harness-rules.js';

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
  variables(observers: string, env: Readonly<Record<string, string>>): Record<string, string>;
}

export interface Runner extends HarnessRules {
  /** As its observer reports it. */
  readonly name: string;
  readonly observer: Observer;
  /** One failing test for each way in which the file asserts. Null if the file has no place. */
  plantCanary(site: CanarySite): Promise<Canary | null>;
  /**
   * For when a filter keeps new tests from running: plants a failing statement in each of up to
   * eight tests that passed. Null if none of them can take one.
   */
  plantInside(site: CanarySite): Promise<InnerCanary | null>;
}
