import { posix } from 'node:path';
import { isWithin } from '../../lib/paths.js';
import type { Language } from '../language.js';
import type { Ecosystem } from '../project-rules.js';
import { checker } from '../shared/harness-rules.js';
import { within } from '../shared/starter.js';
import { type Chosen, type Reader, sift, textOf, withUsual } from '../shared/stated.js';
import { goCode } from './code.js';
import { goTest } from './runners.js';

const readCommand: Reader = ({ words }) => {
  // gotestsum only prints the results in another way.
  const isSummed = words[0] === 'gotestsum';
  if (!isSummed && !/^go test\b/.test(textOf({ words }))) return null;
  const given = isSummed ? words.slice(words.indexOf('--') + 1 || words.length) : words.slice(2);
  // The folder that a profile goes to may be made by an earlier step.
  const rest = sift(given, null, /^--?coverprofile$/);
  const lacksPackages = !given.some((word) => /^\.|^[^-].*\/|\$/.test(word));
  const isEndless = given.some((word) => /^--?(fuzz|bench|c|exec)(=|$)/.test(word));
  return {
    words: ['go', 'test', ...rest.words, ...(lacksPackages ? ['./...'] : [])],
    dropped: [...rest.dropped, ...(isSummed ? ['gotestsum'] : [])],
    obstacle: isEndless ? 'it fuzzes, measures or builds for another machine' : undefined,
  };
};

const runsAll = (command: Chosen): boolean =>
  command.isWrapper ||
  (/(^| |['"])\.\/\.\.\.|go list/.test(textOf(command)) && !/ -run\b/.test(textOf(command)));

const ecosystem: Ecosystem = {
  rank: 3,
  manifests: ['go.mod'],
  // `go test ./...` does not enter a nested module, so each module needs its own check.
  isSeparate: () => true,
  detect(project, folder, stated) {
    if (!project.files.includes('go.mod')) return null;
    const modules = project.files.flatMap((path) => /^(.+\/)go\.mod$/.exec(path)?.[1] ?? []);
    const isOwn = (path: string): boolean => !modules.some((inner) => path.startsWith(inner));
    if (!project.files.some((path) => path.endsWith('_test.go') && isOwn(path))) return null;
    const downloads =
      /^require\b/m.test(project.read('go.mod')) && !project.files.includes('vendor/modules.txt');
    const pinsToolchain = /^toolchain /m.test(project.read('go.mod'));
    // The `go` line is only a minimum, and may be older than any build for the runner.
    const version = pinsToolchain
      ? { 'go-version-file': within(folder, 'go.mod') }
      : { 'go-version': 'stable' };
    const usual = { name: 'tests', run: 'go test ./...', source: 'go.mod' };
    return {
      tool: 'Go',
      checks: withUsual(usual, stated.choose(readCommand), runsAll),
      setup: downloads ? [{ run: 'go mod download' }] : [],
      steps: [{ uses: 'actions/setup-go@v6', with: { ...version, cache: false } }],
    };
  },
};

export const go: Language = {
  name: 'go',
  runners: [goTest],
  files: {
    source: /\.go$/,
    packageManifest: /^go\.mod$/,
    tests: { sure: /_test\.go$/ },
    assertions: /\bt\.(Error|Fatal)/,
    testGlobs: [[/_test\.go$/, '*$&']],
    folderIsPackage: true,
    testFramework: /^(import)?\s+(\w+ )?"(testing|\S+\/(testify|gomock|gomega)\b\S*)"/m,
    publishes: (path) => !/(^|\/)internal\//.test(path),
    generated: /[._]pb\.go$/,
    imports: {
      sharedInFolder: /^(?:func(?: \([^)]*\))?|type|var|const) (\w+)/gm,
      loads(name, path) {
        const tail = posix.dirname(path).split('/').slice(-2).join('/');
        return /(?<!_test)\.go$/.test(path) && name.endsWith(`/${tail}`);
      },
    },
    hints: {
      modeVariables: /\bGO_ENV$/,
      commandLine: /^os\.Args\b/,
      stack: /^(runtime\.Callers?|runtime\/debug\.Stack)\b/,
      values: {
        scalars: /(int|float|rune)_literal/,
        containers: /literal_(element|value)|expression_list/,
        labelled: /composite_literal/,
        cases: /expression_case/,
        entries: /keyed_element/,
        nothing: /nil/,
        conversions: /int|float64|string/,
      },
      telltales: [
        { word: /^"test\./, source: /^flag\.Lookup$/ },
        { word: /^Testing$/, source: /^testing\.Testing$/ },
      ],
    },
  },
  code: goCode,
  project: {
    ecosystems: [ecosystem],
    words: {
      buildCommands: /go (run )?build\b/,
      valueFlags: /-(tags|run|coverprofile)/,
      addingFlags: /-(race|count=1|cover\S*)/,
      machineVariables: /GO(PATH|PROXY|ROOT|TOOLCHAIN|ARCH|OS)/,
      steeringVariables: /CGO_ENABLED/,
    },
    stated: { folderFlags: { programs: /^go$/, flags: /^-C$/ } },
    checkers: [
      checker('golangci-lint', ['.golangci.{yml,yaml,toml,json}']),
      checker('staticcheck', ['staticcheck.conf']),
    ],
  },
  toolchain: {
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
      // A check may read the module cache, and cannot add to it.
      unresolvedPackage: [
        /^go: downloading .*\n(.*\n){0,20}?.*(read-only file system|operation not permitted)/m,
      ],
      offline: [/GOPROXY=off/],
    },
    linters: 'golangci-lint staticcheck gofmt',
    planters: [[/_test\.go$/, goTest]],
  },
};
