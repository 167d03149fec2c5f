import type { Language } from '../language.js';
import { jvmFiles } from './files.js';
import { jvmProject } from './project.js';
import { gradle, maven } from './runners.js';
import { jvmToolchain } from './toolchain.js';

export const jvm: Language = {
  name: 'jvm',
  runners: [maven, gradle],
  files: jvmFiles,
  code: null,
  project: jvmProject,
  toolchain: jvmToolchain,
};
