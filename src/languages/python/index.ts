import type { Language } from '../language.js';
import { pythonCode } from './code.js';
import { django } from './django.js';
import { pythonFiles } from './files.js';
import { pythonProject } from './project.js';
import { pytest } from './pytest.js';
import { pythonToolchain } from './toolchain.js';
import { unittest } from './unittest.js';

export const python: Language = {
  name: 'python',
  runners: [pytest, unittest, django],
  files: pythonFiles,
  code: pythonCode,
  project: pythonProject,
  toolchain: pythonToolchain,
};
