import type { FileRules } from '../file-rules.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import { jvmHints } from './hints.js';

export const jvmFiles: FileRules = {
  source: /\.(java|kt)$/,
  packageManifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
  testGlobs: [[/(?<=\w)Test\.(java|kt)$/, '*$&']],
  doubtfulTests: { names: /Test\.(java|kt)$/, text: DECLARES_TESTS },
  sourceSets: {
    code: /\.(java|kt|scala|groovy)$/,
    testFolders: /^(testFixtures|(integration|android)Test)$/,
  },
  hints: jvmHints,
};
