import { type Assertions, assertionsOf } from './assertions.js';
import { failDoubtfulAssertions, isAboutTheMachine } from './doubtful-assertions.js';
import { Names } from './names.js';
import { descendants, hasToken } from './nodes.js';
import type { FoundTest, IsTestModule, SourceFile } from './rules.js';
import type { TextEdit } from './text-edits.js';

export interface TestOutline {
  readonly tests: readonly DeclaredTest[];
  /** Code outside any test (a fixture, setUp, hook or helper function) can skip a test. */
  readonly hasSharedSkip: boolean;
}

export interface DeclaredTest extends Pick<FoundTest, 'name' | 'suites' | 'isConditional'> {
  /** Lines are counted from 1, and include decorators and attributes. */
  readonly line: number;
  readonly endLine: number;
  /**
   * Set if the file itself may skip it or expect it to fail. `conditionModules` are the modules, as
   * written in their imports, that the condition depends on, also through the file's own constants.
   */
  readonly skip: { readonly conditionModules: readonly string[] } | null;
  /** All that may skip it are conditions about the system or the language's version. */
  readonly isForSomeMachines: boolean;
  /** It is conditional only on a feature, tag or setting of the project's, and not on the machine. */
  readonly isBehindSwitch: boolean;
  assertions(isTestModule: IsTestModule): Assertions;
  failDoubtfulAssertions(isTestModule: IsTestModule): TextEdit[];
}

/** The tests that a file declares. */
export function outlineOf(file: SourceFile): TestOutline {
  const names = new Names(file);
  const { tests, hasSharedSkip } = file.rules.tests.find(file, names);
  // Where the parser dropped a brace, it may have put any test in the wrong suite.
  const isNestingUnsure = descendants(file.root, 'ERROR').some(
    (error) => hasToken(error, '{') !== hasToken(error, '}'),
  );
  return {
    hasSharedSkip,
    tests: tests.map((test) => ({
      name: test.name,
      suites: test.suites,
      line: (test.attributes?.[0] ?? test.node).line,
      endLine: test.node.endLine,
      isConditional: test.isConditional || isNestingUnsure,
      skip: test.skipConditions && { conditionModules: names.modulesBehind(test.skipConditions) },
      isForSomeMachines:
        !!test.skipConditions?.length &&
        test.skipConditions.every(({ text }) => isAboutTheMachine(text, file)),
      isBehindSwitch:
        !isNestingUnsure &&
        !!test.switches?.length &&
        !isAboutTheMachine(test.switches.join(), file),
      assertions: (isTestModule) => assertionsOf(test, file, names, isTestModule),
      failDoubtfulAssertions: (isTestModule) =>
        failDoubtfulAssertions(test, file, names, isTestModule),
    })),
  };
}
