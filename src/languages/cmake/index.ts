import type { Language } from '../language.js';
import { ctest } from './runners.js';
import { cmakeFiles } from './files.js';
import { cmakeProject } from './project.js';
import { cmakeToolchain } from './toolchain.js';

export const cmake: Language = {
  name: 'cmake',
  runners: [ctest],
  files: cmakeFiles,
  code: null,
  project: cmakeProject,
  toolchain: cmakeToolchain,
};
