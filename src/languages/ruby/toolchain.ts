import type { Toolchain } from '../toolchain.js';
import { minitest, rspec } from './runners.js';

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
