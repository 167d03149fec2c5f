import type { FileRules } from '../file-rules.js';
import { rubyHints } from './hints.js';

export const rubyFiles: FileRules = {
  source: /\.rb$/,
  packageManifest: /^Gemfile$/,
  testGlobs: [
    [/_(test|spec)\.rb$/, '*$&'],
    [/^test_.*\.rb$/, 'test_*.rb'],
  ],
  hints: rubyHints,
};
