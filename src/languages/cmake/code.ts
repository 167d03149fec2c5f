import type { CodeRules } from '../code-rules.js';

export const cmakeCode: CodeRules = {};
