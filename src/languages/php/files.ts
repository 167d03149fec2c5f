import type { FileRules } from '../file-rules.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import { phpHints } from './hints.js';

export const phpFiles: FileRules = {
  source: /\.php$/,
  packageManifest: /^composer\.json$/,
  testGlobs: [[/(?<=\w)Test\.php$/, '*$&']],
  doubtfulTests: { names: /Test\.php$/, text: DECLARES_TESTS },
  hints: phpHints,
};
