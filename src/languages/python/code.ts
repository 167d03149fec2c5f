import type { CodeRules } from '../code-rules.js';

export const pythonCode: CodeRules = {};
