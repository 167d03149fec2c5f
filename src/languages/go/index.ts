import { posix } from 'node:path';
import { isWithin } from '../../lib/paths.js';
import type { FileRules } from '../file-rules.js';
import type { HintRules } from '../hint-rules.js';
import type { Language } from '../language.js';
import type { Toolchain } from '../toolchain.js';
import { goCode } from './code.js';
import { goProject } from './project.js';
import { goTest } from './runners.js';

export const goHints: HintRules = {
  modeVariables: /\bGO_ENV$/,
  commandLine: /^os\.Args\b/,
  stack: /^(runtime\.Callers?|runtime\/debug\.Stack)\b/,
  telltales: [
    { word: /^"test\./, source: /^flag\.Lookup$/ },
    { word: /^Testing$/, source: /^testing\.Testing$/ },
  ],
};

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

export const goToolchain: Toolchain = {
  settings: 'GOTOOLCHAIN GOPRIVATE GONOSUMDB GONOPROXY CGO_ENABLED',
  pathVariables: 'GOROOT',
  registryVariables: 'goproxy gosumdb',
  homes: {
    GOENV: ({ home, isMac, config }) =>
      `${isMac ? `${home}/Library/Application Support` : config}/go/env`,
  },
  packageCaches: [
    {
      variable: 'GOMODCACHE',
      own: 'go/pkg/mod',
      ofUser: ({ home, env }) =>
        env.GOMODCACHE || `${env.GOPATH?.split(':')[0] || `${home}/go`}/pkg/mod`,
    },
  ],
  prepare({ user, buildCache, network, writes }) {
    const usersCache = user.env.GOCACHE || `${user.cache}/go-build`;
    return {
      GOCACHE: writes.some((folder) => isWithin(usersCache, folder)) ? usersCache : buildCache,
      // Go makes downloaded folders read-only, which would stop their removal.
      GOFLAGS: `${user.env.GOFLAGS ?? ''} -modcacherw`.trim(),
      ...(!network && { GOPROXY: 'off' }),
    };
  },
  essential: 'GOCACHE GOFLAGS GOPROXY',
  builds: { inTemp: /home\/go/ },
  manifests: { globs: ['**/{go.mod,go.sum,go.work}'] },
  errors: {
    missingProgram: [/exec: "([^"]+)": executable file not found/],
    wrongCommand: [/^go \w+: unknown command ['`]?([^\s'`]+)/m],
    missingCode: [/\bundefined(:| \(type)/],
    blockedConnection: [/dial tcp: lookup/i],
    offline: [/GOPROXY=off/],
  },
  linters: 'golangci-lint staticcheck gofmt',
  planters: [[/_test\.go$/, goTest]],
};

export const go: Language = {
  name: 'go',
  runners: [goTest],
  files: goFiles,
  code: goCode,
  project: goProject,
  toolchain: goToolchain,
};
