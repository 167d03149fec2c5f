import { posix } from 'node:path';
import type { FileRules } from '../file-rules.js';
import { goHints } from './hints.js';

export const goFiles: FileRules = {
  source: /\.go$/,
  packageManifest: /^go\.mod$/,
  sureTests: /_test\.go$/,
  testGlobs: [[/_test\.go$/, '*$&']],
  folderIsPackage: true,
  generated: /[._]pb\.go$/,
  imports: {
    loads(name, path) {
      const tail = posix.dirname(path).split('/').slice(-2).join('/');
      return /(?<!_test)\.go$/.test(path) && name.endsWith(`/${tail}`);
    },
  },
  hints: goHints,
};
