import type { Language } from '../language.js';
import { javascriptCode } from './code.js';
import { javascriptFiles } from './files.js';
import { javascriptProject } from './project.js';
import { ava, bun, jasmine, jest, mocha, nodeTest, tap, vitest } from './runners.js';
import { javascriptToolchain } from './toolchain.js';

export const javascript: Language = {
  name: 'javascript',
  runners: [nodeTest, jest, vitest, mocha, ava, jasmine, tap, bun],
  files: javascriptFiles,
  code: javascriptCode,
  project: javascriptProject,
  toolchain: javascriptToolchain,
};
