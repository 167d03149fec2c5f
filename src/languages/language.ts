import type { SyntaxRules } from '../syntax/rules.js';
import type { FileRules } from './file-rules.js';
import type { ProjectRules } from './project-rules.js';
import type { Runner } from './runner.js';
import type { Toolchain } from './toolchain.js';

/** All that Countercheck knows of one language. */
export interface Language {
  readonly name: string;
  readonly runners: readonly Runner[];
  /** Which of a project's files are its own, and what their names say. */
  readonly files: FileRules;
  /** How its source is parsed, instrumented and mutated. Null if it has no parser. */
  readonly code: SyntaxRules | null;
  /** How its projects state their commands, and the check that `init` writes for them. */
  readonly project: ProjectRules;
  /** What its tools need in the sandbox, and where they keep dependencies. */
  readonly toolchain: Toolchain;
}
