import type { FileRules } from '../file-rules.js';
import type { HintRules } from '../hint-rules.js';
import type { Language } from '../language.js';
import type { Toolchain } from '../toolchain.js';
import { rubyProject } from './project.js';
import { minitest, rspec } from './runners.js';

export const rubyHints: HintRules = {
  runnerNames: /rspec|minitest/,
  modeVariables: /\b(RAILS|RACK)_ENV$/,
  telltales: [{ word: /rspec|minitest/i, source: /^defined\??$/ }],
};

export const rubyFiles: FileRules = {
  source: /\.rb$/,
  packageManifest: /^Gemfile$/,
  testGlobs: [
    [/_(test|spec)\.rb$/, '*$&'],
    [/^test_.*\.rb$/, 'test_*.rb'],
  ],
  hints: rubyHints,
};

export const rubyToolchain: Toolchain = {
  settings: 'RBENV_VERSION GEM_PATH',
  pathVariables: 'GEM_HOME',
  homes: { RBENV_ROOT: ({ home }) => `${home}/.rbenv` },
  sharedFromHome: ['.gem/ruby', '.local/share/gem/ruby'],
  manifests: { globs: ['**/{Gemfile,Gemfile.lock,*.gemspec}'] },
  errors: {
    missingCode: [/\b(uninitialized constant|cannot load such file)/],
    unresolvedPackage: [/Could not find (gem|\S+ in (locally|any))/],
  },
  planters: [
    [/_spec\.rb$/, rspec],
    [/\.rb$/, minitest],
  ],
};

export const ruby: Language = {
  name: 'ruby',
  runners: [rspec, minitest],
  files: rubyFiles,
  code: null,
  project: rubyProject,
  toolchain: rubyToolchain,
};
