import type { Language } from '../language.js';
import type { Ecosystem } from '../project-rules.js';
import { checker } from '../shared/harness-rules.js';
import type { Project } from '../shared/starter.js';
import { type Chosen, type Reader, sift, textOf, withUsual } from '../shared/stated.js';
import { readManifest, tableAt } from '../shared/tables.js';
import { rustCode } from './code.js';
import { rustHints } from './hints.js';
import { cargo } from './runners.js';
import { RUSTUP_OBSTACLES, toolchainSteps } from './rustup.js';

const CHOOSES_PACKAGES = /^(-p|-F|--(package|workspace|all|features|no-default-features))(=|$)/;
const CHOOSES_TARGETS = / (-p|--(package|doc|lib|bins?|test|bench(es)?|examples?|ignored))\b(?!-)/;
const NEXTEST_FLAGS =
  /^(-P|--(profile|retries|partition|(final-)?status-level|(failure|success)-output|output-path))$/;
const PLUGIN = /^cargo (hack|miri|nextest|llvm-cov|tarpaulin|insta|careful)\b/;
const NIGHTLY = /(^|toolchain@|rustup (default|override set) \$?)(nightly|miri)/;

const isWorkspace = (project: Project): boolean =>
  'workspace' in tableAt(readManifest(project, 'Cargo.toml'));

function needsDownload(value: unknown): boolean {
  return Object.entries(tableAt(value)).some(([key, inner]) =>
    key.endsWith('dependencies')
      ? Object.values(tableAt(inner)).some((source) => !('path' in tableAt(source)))
      : needsDownload(inner),
  );
}

function readerFor(project: Project): Reader {
  return ({ words: [program, ...given], env, exports }) => {
    const args = sift(given, /^\+/);
    const text = textOf(args);
    // These two run the same tests as `cargo test`, and are seldom installed.
    const stand = /^(nextest run|llvm-cov(?! (report|clean|show-env))( nextest| test)?)( |$)/
      .exec(text)?.[0]
      .trim();
    if (program !== 'cargo' || !(stand ?? /^t(est)?( |$)/.test(text))) return null;
    const rest = args.words.slice(stand?.split(' ').length ?? 1);
    const own = stand
      ? sift(
          rest,
          /^--(lcov|html|json|codecov|cobertura|no-report|doctests|hide-progress-bar|no-tests=.*)$/,
          NEXTEST_FLAGS,
        )
      : sift(rest, null);
    const added = [
      ...(isWorkspace(project) &&
      !rest.some((word) => CHOOSES_PACKAGES.test(word)) &&
      !CHOOSES_TARGETS.test(text)
        ? ['--workspace']
        : []),
      ...(rest.includes('--no-fail-fast') ? [] : ['--no-fail-fast']),
    ];
    const needsMore =
      /\+nightly|(^| )-Z| --(target|no-run|filterset|run-ignored|fail-under\S*)( |=|$)| -E /.test(
        [...given, env.RUSTFLAGS, ...exports].join(' '),
      );
    const isAsTyped =
      needsMore && stand !== undefined && project.isInstalled(`cargo-${args.words[0] ?? ''}`);
    if (isAsTyped) return { words: [program, ...given] };
    return {
      words: needsMore ? [program, ...given] : ['cargo', 'test', ...added, ...own.words],
      dropped: [...args.dropped, ...own.dropped, ...(stand ? [stand] : [])],
      obstacle: needsMore
        ? 'it needs another toolchain, target or tool, or only builds'
        : undefined,
    };
  };
}

const ecosystem: Ecosystem = {
  rank: 4,
  manifests: ['Cargo.toml'],
  detect(project, _, stated) {
    if (!project.files.includes('Cargo.toml')) return null;
    const manifests = isWorkspace(project)
      ? project.files.filter((path) => /(^|\/)Cargo\.toml$/.test(path))
      : ['Cargo.toml'];
    const downloads = manifests.some((path) => needsDownload(readManifest(project, path)));
    const run = `cargo test${isWorkspace(project) ? ' --workspace' : ''} --no-fail-fast`;
    const runsAll = (command: Chosen): boolean => !CHOOSES_TARGETS.test(textOf(command));
    return {
      tool: 'Cargo',
      checks: withUsual(
        { name: 'tests', run, source: 'Cargo.toml' },
        stated.choose(readerFor(project)),
        runsAll,
      ),
      setup: downloads ? [{ run: 'cargo fetch' }] : [],
      steps: toolchainSteps(project),
    };
  },
};

export const rust: Language = {
  name: 'rust',
  runners: [cargo],
  files: {
    source: /\.rs$/,
    packageManifest: /^Cargo\.toml$/,
    tests: { sure: /(^|\/)tests?\.rs$/, likely: /(^|\/)(test_[^/]*|tests?)\.rs$/ },
    skips: /#\[ignore/,
    testsByFolder: /(^|\/)tests\/[^/]+\.rs$/,
    testsInSource: true,
    skipsOnlyByDeclaration: true,
    testGlobs: [[/^tests\.rs$/, '$&']],
    config: /(^|\/)build\.rs$/,
    indexFile: /^(mod|lib)(\.rs)?$/,
    hints: rustHints,
  },
  code: rustCode,
  project: {
    ecosystems: [ecosystem],
    words: {
      testCommands: /(cargo \S+|cross) test\b/,
      buildCommands: /cargo (run )?build\b/,
      needNetwork: /rustup/,
      needSetup: /cross|--target|\+nightly|--bench(es)?/,
      valueFlags: /--(features|target|package|profile)/,
      addingFlags: /--(no-fail-fast|locked|workspace)/,
      machineVariables: /RUSTC_WRAPPER|RUSTUP_\w+|CARGO_(BUILD_)?TARGET\w*/,
    },
    stated: {
      folderFlags: { programs: /(^|\/)cargo$/, flags: /^--manifest-path$/ },
      commandOfAction: (uses, input) =>
        uses.startsWith('actions-rs/cargo')
          ? `cargo ${input('command')} ${input('args')}`
          : undefined,
      obstacleIn: (steps) =>
        steps.some((step) => NIGHTLY.test(step)) ? 'it needs nightly Rust' : undefined,
      withPlugin: (command) => command.replace(PLUGIN, 'cargo-$1'),
    },
    soleManifest: 'Cargo.toml',
    checkers: [
      checker(
        String.raw`cargo\s+([+-]\S+\s+)*clippy`,
        ['{,.}clippy.toml', '.cargo/config{,.toml}'],
        {
          'Cargo.toml': ['lints', 'workspace.lints'],
        },
      ),
      checker(String.raw`cargo\s+([+-]\S+\s+)*fmt|rustfmt`, ['{,.}rustfmt.toml']),
    ],
    threshold: { setting: /fail-under/i, files: [] },
  },
  toolchain: {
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
    prepare: ({ network, backend }) => ({
      ...(!network && { CARGO_NET_OFFLINE: 'true' }),
      // rustup would first install all that the toolchain file lists, and its home is read-only.
      ...(backend !== 'none' && { RUSTUP_AUTO_INSTALL: '0' }),
    }),
    machineObstacles: RUSTUP_OBSTACLES,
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
  },
};
