import { isWithin } from '../../lib/paths.js';
import type { Toolchain } from '../toolchain.js';
import { goTest } from './runners.js';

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
