import type { Language } from '../language.js';
import { goCode } from './code.js';
import { goFiles } from './files.js';
import { goTest } from './runners.js';
import { goProject } from './project.js';
import { goToolchain } from './toolchain.js';

export const go: Language = {
  name: 'go',
  runners: [goTest],
  files: goFiles,
  code: goCode,
  project: goProject,
  toolchain: goToolchain,
};
