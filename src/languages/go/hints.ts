import type { HintRules } from '../hint-rules.js';

export const goHints: HintRules = {
  modeVariables: /\bGO_ENV$/,
  commandLine: /^os\.Args\b/,
  stack: /^(runtime\.Callers?|runtime\/debug\.Stack)\b/,
  telltales: [
    { word: /^"test\./, source: /^flag\.Lookup$/ },
    { word: /^Testing$/, source: /^testing\.Testing$/ },
  ],
};
