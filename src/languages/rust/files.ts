import type { FileRules } from '../file-rules.js';
import { rustHints } from './hints.js';

export const rustFiles: FileRules = {
  source: /\.rs$/,
  packageManifest: /^Cargo\.toml$/,
  tests: /(^|\/)(test_[^/]*|tests?)\.rs$/,
  sureTests: /(^|\/)tests?\.rs$/,
  testsByFolder: /(^|\/)tests\/[^/]+\.rs$/,
  testsInSource: true,
  skipsOnlyByDeclaration: true,
  testGlobs: [[/^tests\.rs$/, '$&']],
  config: /(^|\/)build\.rs$/,
  indexFile: /^(mod|lib)(\.rs)?$/,
  hints: rustHints,
};
