import type { HintRules } from '../hint-rules.js';

export const jvmHints: HintRules = {
  runnerNames: /junit|testng/,
  stack: /\bgetStackTrace$/,
  telltales: [{ word: /junit|testng/i, source: /^Class\.forName$/ }],
};
