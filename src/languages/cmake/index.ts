import type { FileRules } from '../file-rules.js';
import type { Language } from '../language.js';
import type { Toolchain } from '../toolchain.js';
import { cmakeProject } from './project.js';
import { ctest } from './runners.js';

export const cmakeFiles: FileRules = {
  source: /\.(c|cc|cpp)$/,
  packageManifest: /^CMakeLists\.txt$/,
  testGlobs: [
    [/_test\.(c|cc|cpp)$/, '*$&'],
    [/^test_.*\.(c|cc|cpp)$/, 'test_*.$1'],
    [/^tests?\.c$/, '$&'],
  ],
};

export const cmakeToolchain: Toolchain = {
  settings: 'CC CXX CPATH LIBRARY_PATH PKG_CONFIG_PATH',
  errors: { missingCode: [/\bundefined reference/] },
};

export const cmake: Language = {
  name: 'cmake',
  runners: [ctest],
  files: cmakeFiles,
  code: null,
  project: cmakeProject,
  toolchain: cmakeToolchain,
};
