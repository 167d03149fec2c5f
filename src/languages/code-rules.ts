import type { SyntaxRules } from '../syntax/rules.js';

/** Null for a language that has no parser. */
export type CodeRules = SyntaxRules | null;
