import type { Language } from '../language.js';
import { gradle } from './gradle.js';
import { maven } from './maven.js';
import { jvmFiles } from './files.js';
import { jvmProject } from './project.js';
import { jvmToolchain } from './toolchain.js';

export const jvm: Language = {
  name: 'jvm',
  runners: [maven, gradle],
  files: jvmFiles,
  code: null,
  project: jvmProject,
  toolchain: jvmToolchain,
};
