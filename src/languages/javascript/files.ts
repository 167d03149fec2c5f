import type { FileRules } from '../file-rules.js';

export const javascriptFiles: FileRules = {};
