import type { FileRules } from '../file-rules.js';

export const cmakeFiles: FileRules = {
  source: /\.(c|cc|cpp)$/,
  packageManifest: /^CMakeLists\.txt$/,
  testGlobs: [
    [/_test\.(c|cc|cpp)$/, '*$&'],
    [/^test_.*\.(c|cc|cpp)$/, 'test_*.$1'],
    [/^tests?\.c$/, '$&'],
  ],
};
