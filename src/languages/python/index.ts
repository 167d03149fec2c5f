import type { Language } from '../language.js';
import { pythonCode } from './code.js';
import { pythonFiles } from './files.js';
import { pythonProject } from './project.js';
import { django, pytest, unittest } from './runners.js';
import { pythonToolchain } from './toolchain.js';

export const python: Language = {
  name: 'python',
  runners: [pytest, unittest, django],
  files: pythonFiles,
  code: pythonCode,
  project: pythonProject,
  toolchain: pythonToolchain,
};
