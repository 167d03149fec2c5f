import type { HintRules } from '../hint-rules.js';

export const phpHints: HintRules = {
  runnerNames: /phpunit/,
  stack: /^debug_backtrace\b/,
  telltales: [{ word: /phpunit/i, source: /^(defined|class_exists)$/ }],
};
