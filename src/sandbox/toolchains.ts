import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';

type Variables = Record<string, string>;

function userCaches({ home, env, platform }: Host): string {
  return platform === 'darwin' ? `${home}/Library/Caches` : env.XDG_CACHE_HOME || `${home}/.cache`;
}

function userData({ home, env }: Host): string {
  return env.XDG_DATA_HOME || `${home}/.local/share`;
}

/**
 * Each tool's default folder, keyed by the variable that points the tool there when HOME is
 * changed.
 */
function defaultHomes(host: Host): Variables {
  const { home, env, platform } = host;
  const mac = platform === 'darwin';
  const data = userData(host);
  const config = env.XDG_CONFIG_HOME || `${home}/.config`;
  const cache = userCaches(host);
  return {
    PYENV_ROOT: `${home}/.pyenv`,
    RBENV_ROOT: `${home}/.rbenv`,
    NODENV_ROOT: `${home}/.nodenv`,
    NVM_DIR: `${home}/.nvm`,
    VOLTA_HOME: `${home}/.volta`,
    ASDF_DATA_DIR: `${home}/.asdf`,
    MISE_DATA_DIR: `${data}/mise`,
    MISE_CONFIG_DIR: `${config}/mise`,
    SDKMAN_DIR: `${home}/.sdkman`,
    RUSTUP_HOME: `${home}/.rustup`,
    GOENV: `${mac ? `${home}/Library/Application Support` : config}/go/env`,
    GRADLE_RO_DEP_CACHE: `${env.GRADLE_USER_HOME || `${home}/.gradle`}/caches`,
    PLAYWRIGHT_BROWSERS_PATH: `${cache}/ms-playwright`,
    CYPRESS_CACHE_FOLDER: `${cache}/Cypress`,
    PUPPETEER_CACHE_DIR: `${home}/.cache/puppeteer`,
    // Apple's and python.org's builds use ~/Library/Python, which the private home links to.
    ...(!(mac && existsSync(`${home}/Library/Python`)) && { PYTHONUSERBASE: `${home}/.local` }),
  };
}

/** Installed tools, which a check reads in place. */
export function toolHomes(host: Host): Variables {
  const homes: Variables = {};
  for (const [name, fallback] of Object.entries(defaultHomes(host))) {
    const folder = host.env[name] || (existsSync(fallback) ? fallback : undefined);
    if (folder) homes[name] = folder;
  }
  return homes;
}

export const PRIVATE_CACHES = {
  cargo: '.cargo',
  go: 'go/pkg/mod',
  maven: '.m2/repository',
  corepack: '.cache/node/corepack',
  pnpm: '.local/share/pnpm',
  uv: '.local/share/uv/python',
};
type PackageManager = keyof typeof PRIVATE_CACHES;

/** The user's own downloaded packages. */
export function hostPackageCaches(host: Host): Record<PackageManager, string> {
  const { home, env, platform } = host;
  const usesLibrary = platform === 'darwin' && !env.XDG_DATA_HOME;
  return {
    cargo: env.CARGO_HOME || `${home}/.cargo`,
    go: env.GOMODCACHE || `${env.GOPATH?.split(':')[0] || `${home}/go`}/pkg/mod`,
    maven: `${home}/.m2/repository`,
    corepack: env.COREPACK_HOME || `${env.XDG_CACHE_HOME || `${home}/.cache`}/node/corepack`,
    pnpm: env.PNPM_HOME || `${usesLibrary ? `${home}/Library` : userData(host)}/pnpm`,
    uv: env.UV_PYTHON_INSTALL_DIR || `${userData(host)}/uv/python`,
  };
}

export interface ToolchainOptions {
  readonly host: Host;
  /** The check's private home. */
  readonly home: string;
  /** Where downloads go, laid out like a home folder. */
  readonly downloads: string;
  readonly builds: string;
  readonly network: boolean;
  readonly writes: readonly string[];
}

export function toolchainVariables(options: ToolchainOptions): Variables {
  const { host, home, downloads, builds, network, writes } = options;
  const hostCaches = hostPackageCaches(host);
  // The user's caches are read-only, so a command that may download needs its own.
  const cacheOf = (manager: PackageManager): string => {
    const own = path.join(downloads, PRIVATE_CACHES[manager]);
    const filled = existsSync(manager === 'cargo' ? `${own}/registry` : own);
    return network || filled || !existsSync(hostCaches[manager]) ? own : hostCaches[manager];
  };
  const homes = toolHomes(host);
  const goBuilds = host.env.GOCACHE || `${userCaches(host)}/go-build`;
  return {
    ...homes,
    // mise trusts a config file by its path, and the copy's path is new.
    ...(homes.MISE_DATA_DIR && { MISE_TRUSTED_CONFIG_PATHS: '/' }),
    CARGO_HOME: cacheOf('cargo'),
    COREPACK_HOME: cacheOf('corepack'),
    // Holds pnpm's store, and the version of pnpm that a project pins.
    PNPM_HOME: cacheOf('pnpm'),
    UV_PYTHON_INSTALL_DIR: cacheOf('uv'),
    GOMODCACHE: cacheOf('go'),
    GOCACHE: writes.some((folder) => isWithin(goBuilds, folder)) ? goBuilds : builds,
    // Go makes downloaded folders read-only, which would stop their removal.
    GOFLAGS: `${host.env.GOFLAGS ?? ''} -modcacherw`.trim(),
    // Java takes the home folder from the password file, not from HOME.
    GRADLE_USER_HOME: `${home}/.gradle`,
    MAVEN_OPTS: mavenOptions(home, cacheOf('maven'), hostCaches.maven),
    npm_config_update_notifier: 'false',
    // In a copy, pnpm would take the moved folder for a reason to install again.
    pnpm_config_verify_deps_before_run: 'false',
    ...(network && { COUNTERCHECK_DOWNLOADS: downloads }),
    ...(!network && { CARGO_NET_OFFLINE: 'true', GOPROXY: 'off', MAVEN_ARGS: '--offline' }),
  };
}

function mavenOptions(home: string, repository: string, hostRepository: string): string {
  const properties = [
    `user.home=${home}`,
    `maven.repo.local=${repository}`,
    ...(repository === hostRepository ? [] : [`maven.repo.local.tail=${hostRepository}`]),
    // Maven refuses artifacts that came through a mirror named only in the hidden settings.xml.
    'aether.enhancedLocalRepository.trackingFilename=_countercheck.repositories',
  ];
  // The mvn script splits this variable at white space, and knows no quoting.
  return properties.flatMap((property) => (/\s/.test(property) ? [] : `-D${property}`)).join(' ');
}
