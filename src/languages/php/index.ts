import type { FileRules } from '../file-rules.js';
import type { HintRules } from '../hint-rules.js';
import type { Language } from '../language.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import type { Toolchain } from '../toolchain.js';
import { phpProject } from './project.js';
import { phpunit } from './runners.js';

export const phpHints: HintRules = {
  runnerNames: /phpunit/,
  stack: /^debug_backtrace\b/,
  telltales: [{ word: /phpunit/i, source: /^(defined|class_exists)$/ }],
};

export const phpFiles: FileRules = {
  source: /\.php$/,
  packageManifest: /^composer\.json$/,
  testGlobs: [[/(?<=\w)Test\.php$/, '*$&']],
  doubtfulTests: { names: /Test\.php$/, text: DECLARES_TESTS },
  hints: phpHints,
};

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

export const php: Language = {
  name: 'php',
  runners: [phpunit],
  files: phpFiles,
  code: null,
  project: phpProject,
  toolchain: phpToolchain,
};
