import type { Toolchain } from '../toolchain.js';
import { BROWSER_HOMES, BROWSER_OBSTACLES, prepareBrowsers } from './browsers.js';
import { nodeModules } from './node-modules.js';
import { jest } from './runners.js';

export const javascriptToolchain: Toolchain = {
  ...nodeModules,
  settings: 'NODENV_VERSION COREPACK_ENABLE_AUTO_PIN',
  pathVariables: 'NODE_EXTRA_CA_CERTS DENO_CERT BUN_INSTALL',
  registryVariables: '(npm_config|pnpm_config|corepack_npm|yarn)_registry yarn_npm_registry_server',
  homes: {
    NODENV_ROOT: ({ home }) => `${home}/.nodenv`,
    NVM_DIR: ({ home }) => `${home}/.nvm`,
    VOLTA_HOME: ({ home }) => `${home}/.volta`,
    ...BROWSER_HOMES,
  },
  packageCaches: [
    {
      variable: 'COREPACK_HOME',
      own: '.cache/node/corepack',
      ofUser: ({ home, env }) =>
        env.COREPACK_HOME || `${env.XDG_CACHE_HOME || `${home}/.cache`}/node/corepack`,
    },
    // This folder holds pnpm's store, and the version of pnpm that a project pins.
    {
      variable: 'PNPM_HOME',
      own: '.local/share/pnpm',
      ofUser: ({ home, env, isMac, data }) =>
        env.PNPM_HOME || `${isMac && !env.XDG_DATA_HOME ? `${home}/Library` : data}/pnpm`,
    },
  ],
  taskRunners: { config: /(^|\/)(turbo\.jsonc?|nx\.json)$/, switchedOff: /NX_SKIP_NX_CACHE/ },
  mirrorFiles: [{ name: '.npmrc', header: '', setting: /^(@[\w.-]+:)?registry *=/ }],
  prepare: (site) => ({
    ...prepareBrowsers(site),
    npm_config_update_notifier: 'false',
    // In a copy, pnpm would take the moved folder for a reason to install again.
    pnpm_config_verify_deps_before_run: 'false',
  }),
  essential: 'p?npm_config_(update_notifier|verify_deps_before_run) CYPRESS_SKIP_VERIFY',
  manifests: {
    globs: [
      '**/{package.json,package-lock.json,npm-shrinkwrap.json,yarn.lock,bun.lock,bun.lockb}',
      '**/{pnpm-lock.yaml,pnpm-workspace.yaml,.pnpmfile.cjs,.npmrc,.yarnrc,.yarnrc.yml}',
      'patches/*.patch',
    ],
    installerKeys: {
      'package.json': `dependencies devDependencies optionalDependencies peerDependencies overrides
        resolutions pnpm workspaces packageManager patchedDependencies catalog catalogs
        scripts.preinstall scripts.install scripts.postinstall`,
    },
    setupKeys: { 'package.json': 'engines devEngines os cpu scripts.prepare' },
    installScripts: {
      glob: '**/package.json',
      command: /"(?:(?:pre|post)?install|prepare)"\s*:\s*"((?:[^"\\]|\\.)*)"/g,
    },
    generators: ['prisma'],
    stateVersion: ['package.json'],
    installedIn: ['node_modules'],
    installs: /\b(npm (ci|i|install)|(pnpm|yarn|bun) install)\b/,
    canBeStale: ({ folders }) => folders.some((folder) => /node_modules|\.pnp\./.test(folder)),
  },
  scripts: /\.[cm]?[jt]s$/,
  errors: {
    missingProgram: [/\bspawn(?:Sync)? (\S+) ENOENT/],
    missingPackage: [/Cannot find (?:module|package) '((?:\S*node_modules\/)?[@\w][^']*)'/],
    wrongCommand: [
      /Missing script: "?([^\s"]+)/,
      /^(?:node: bad option:|Could not find) ['`]?([^\s'`]+)/m,
    ],
    missingScript: [/Cannot find module '([^']+)'[^]*requireStack: \[\]/],
    missingCode: [
      /\b(is not a (function|constructor)|provide an export|[Ee]xport (named )?'[^']*' not found|no exported member|Failed to (load url|resolve import))/,
    ],
    unexpectedPass: [/^Expected to fail, but passed/],
    registryFailed: [/\b(ENOTCACHED|E40[13]|E50[023])\b/],
    unresolvedPackage: [/Failed to resolve import/],
  },
  machineObstacles: BROWSER_OBSTACLES,
  offlineObstacles: [
    [
      /\bmkdir '[^']*\/\.tools\/(@pnpm\+|pnpm\b)|Failed to switch pnpm to/,
      {
        cause: 'the version of pnpm that the project pins has not been downloaded',
        remedy: 'run `pnpm install` once in the checkout, or add network = true to the check',
      },
    ],
  ],
  linters: 'eslint prettier biome oxlint oxfmt xo standard tslint stylelint tsd knip',
  planters: [[/\.[cm]?[jt]sx?$/, jest]],
};
