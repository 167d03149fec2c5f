import type { CodeRules } from '../code-rules.js';

export const javascriptCode: CodeRules = {};
