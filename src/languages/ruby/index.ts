import type { Language } from '../language.js';
import { rubyFiles } from './files.js';
import { minitest } from './minitest.js';
import { rubyProject } from './project.js';
import { rspec } from './rspec.js';
import { rubyToolchain } from './toolchain.js';

export const ruby: Language = {
  name: 'ruby',
  runners: [rspec, minitest],
  files: rubyFiles,
  code: null,
  project: rubyProject,
  toolchain: rubyToolchain,
};
