import type { FileRules } from '../file-rules.js';

export const jvmFiles: FileRules = {};
