import type { Language } from '../language.js';
import { ava } from './ava.js';
import { bun } from './bun.js';
import { javascriptCode } from './code.js';
import { javascriptFiles } from './files.js';
import { jasmine } from './jasmine.js';
import { jest } from './jest.js';
import { mocha } from './mocha.js';
import { nodeTest } from './node-test.js';
import { javascriptProject } from './project.js';
import { tap } from './tap.js';
import { javascriptToolchain } from './toolchain.js';
import { vitest } from './vitest.js';

export const javascript: Language = {
  name: 'javascript',
  runners: [nodeTest, jest, vitest, mocha, ava, jasmine, tap, bun],
  files: javascriptFiles,
  code: javascriptCode,
  project: javascriptProject,
  toolchain: javascriptToolchain,
};
