import type { HintRules } from '../hint-rules.js';

export const rubyHints: HintRules = {
  runnerNames: /rspec|minitest/,
  modeVariables: /\b(RAILS|RACK)_ENV$/,
  telltales: [{ word: /rspec|minitest/i, source: /^defined\??$/ }],
};
