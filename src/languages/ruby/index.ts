import type { Language } from '../language.js';
import { rubyFiles } from './files.js';
import { rubyProject } from './project.js';
import { minitest, rspec } from './runners.js';
import { rubyToolchain } from './toolchain.js';

export const ruby: Language = {
  name: 'ruby',
  runners: [rspec, minitest],
  files: rubyFiles,
  code: null,
  project: rubyProject,
  toolchain: rubyToolchain,
};
