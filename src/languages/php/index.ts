import type { Language } from '../language.js';
import { phpFiles } from './files.js';
import { phpunit } from './runners.js';
import { phpProject } from './project.js';
import { phpToolchain } from './toolchain.js';

export const php: Language = {
  name: 'php',
  runners: [phpunit],
  files: phpFiles,
  code: null,
  project: phpProject,
  toolchain: phpToolchain,
};
