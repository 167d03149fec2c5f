import type { Toolchain } from '../toolchain.js';
import { phpunit } from './runners.js';

export const phpToolchain: Toolchain = {
  manifests: {
    globs: ['**/{composer.json,composer.lock}'],
    installerKeys: { 'composer.json': 'require require-dev repositories replace conflict' },
    installs: /\bcomposer install\b/,
    canBeStale: ({ folders }) => folders.some((folder) => folder.includes('vendor')),
  },
  errors: {
    missingCode: [/\b(to undefined function|Class "[^"]*" not found)/],
    unresolvedPackage: [/vendor\/autoload\.php/],
  },
  planters: [[/\.php$/, phpunit]],
};
