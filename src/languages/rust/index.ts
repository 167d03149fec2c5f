import type { FileRules } from '../file-rules.js';
import type { Language } from '../language.js';
import type { Toolchain } from '../toolchain.js';
import { rustCode } from './code.js';
import { rustHints } from './hints.js';
import { rustProject } from './project.js';
import { cargo } from './runners.js';

export const rustFiles: FileRules = {
  source: /\.rs$/,
  packageManifest: /^Cargo\.toml$/,
  tests: /(^|\/)(test_[^/]*|tests?)\.rs$/,
  sureTests: /(^|\/)tests?\.rs$/,
  testsByFolder: /(^|\/)tests\/[^/]+\.rs$/,
  testsInSource: true,
  skipsOnlyByDeclaration: true,
  testGlobs: [[/^tests\.rs$/, '$&']],
  config: /(^|\/)build\.rs$/,
  indexFile: /^(mod|lib)(\.rs)?$/,
  hints: rustHints,
};

export const rustToolchain: Toolchain = {
  settings: 'RUSTUP_TOOLCHAIN RUSTUP_AUTO_INSTALL RUST_BACKTRACE',
  pathVariables: 'CARGO_HTTP_CAINFO',
  homes: { RUSTUP_HOME: ({ home }) => `${home}/.rustup` },
  sharedFromHome: ['.cargo/config.toml'],
  packageCaches: [
    {
      variable: 'CARGO_HOME',
      own: '.cargo',
      filledIf: 'registry',
      ofUser: ({ home, env }) => env.CARGO_HOME || `${home}/.cargo`,
    },
  ],
  prepare: ({ network }) => ({ ...(!network && { CARGO_NET_OFFLINE: 'true' }) }),
  essential: 'CARGO_NET_OFFLINE RUSTUP_AUTO_INSTALL',
  builds: {
    inCopy: /target\/(debug|release|\w+(-\w+){2,3}|CACHEDIR\.TAG|\.rustc_info\.json)/,
    inTemp: /home\/\.cargo/,
    parent: /target/,
  },
  manifests: { globs: ['**/{Cargo.toml,Cargo.lock}'], stateVersion: ['Cargo.toml'] },
  errors: {
    missingProgram: [/linker `([^`]+)` not found/],
    wrongCommand: [/^error: no such command: ['`]?([^\s'`]+)/m],
    missingCode: [/\b(unresolved import|no method named)/],
    offline: [/but --offline was specified/],
    unresolvedPackage: [/no matching package named/],
  },
};

export const rust: Language = {
  name: 'rust',
  runners: [cargo],
  files: rustFiles,
  code: rustCode,
  project: rustProject,
  toolchain: rustToolchain,
};
