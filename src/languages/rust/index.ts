import type { Language } from '../language.js';
import { cargo } from './runners.js';
import { rustCode } from './code.js';
import { rustFiles } from './files.js';
import { rustProject } from './project.js';
import { rustToolchain } from './toolchain.js';

export const rust: Language = {
  name: 'rust',
  runners: [cargo],
  files: rustFiles,
  code: rustCode,
  project: rustProject,
  toolchain: rustToolchain,
};
