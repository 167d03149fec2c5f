import type { Host } from '../lib/host.js';
import { isBelow } from '../lib/paths.js';
import type { SandboxFacts } from '../model/receipt.js';
import { realPath } from './paths.js';
import { mayHoldCredentials, preparePrivateHome, writeGitSettings } from './private-home.js';
import { toolchainVariables } from './toolchains.js';
import { lendUvPythons } from './uv-pythons.js';

export const CERTIFICATE_VARIABLES = `SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS CURL_CA_BUNDLE
  REQUESTS_CA_BUNDLE GIT_SSL_CAINFO PIP_CERT CARGO_HTTP_CAINFO AWS_CA_BUNDLE NIX_SSL_CERT_FILE
  HTTPLIB2_CA_CERTS GRPC_DEFAULT_SSL_ROOTS_FILE_PATH DENO_CERT`.split(/\s+/);

/** Environment variables that name a folder with a tool in it. */
export const TOOL_VARIABLES = `VIRTUAL_ENV CONDA_PREFIX JAVA_HOME MAVEN_HOME M2_HOME GRADLE_HOME
  GOROOT ASDF_DIR BUN_INSTALL DOTNET_ROOT GEM_HOME ANDROID_HOME ANDROID_SDK_ROOT
  DEVELOPER_DIR SDKROOT`.split(/\s+/);

const SETTINGS = `LANG LANGUAGE TZ SHELL PYENV_VERSION RBENV_VERSION NODENV_VERSION RUSTUP_TOOLCHAIN
  RUSTUP_AUTO_INSTALL RUST_BACKTRACE GOTOOLCHAIN GOPRIVATE GONOSUMDB GONOPROXY CGO_ENABLED GEM_PATH
  CONDA_DEFAULT_ENV CC CXX CPATH LIBRARY_PATH LD_LIBRARY_PATH DYLD_LIBRARY_PATH PKG_CONFIG_PATH
  DYLD_FALLBACK_LIBRARY_PATH MACOSX_DEPLOYMENT_TARGET LOCALE_ARCHIVE COREPACK_ENABLE_AUTO_PIN
  PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE`.split(/\s+/);

const ALLOWED = new Set([...CERTIFICATE_VARIABLES, ...TOOL_VARIABLES, ...SETTINGS]);
const ALLOWED_FAMILIES = /^(LC_[A-Z]+|(ASDF|MISE)_[A-Z]+_VERSION|JAVA_HOME_\d+_[A-Za-z\d]+)$/;
const PROXIES_AND_REGISTRIES =
  /^((https?|all|no)_proxy|goproxy|gosumdb|(npm_config|pnpm_config|corepack_npm|yarn)_registry|yarn_npm_registry_server|(pip|uv)_((extra_)?index_url|find_links)|uv_(default_)?index|uv_python_(install_mirror|downloads_json_url))$/i;

export interface EnvironmentOptions {
  readonly host: Host;
  readonly sandbox: SandboxFacts;
  readonly tempDir: string;
  readonly network: boolean;
  readonly writes: readonly string[];
  /**
   * Where cargo, Go, Maven, pnpm, corepack and uv download to, and look first; by default the private home.
   * The caller makes it writable for a command with the network, and readable for the others.
   */
  readonly packageCaches?: string | undefined;
  /** A writable folder for Go's builds; by default in the private home. */
  readonly buildCache?: string | undefined;
}

/** Builds the whole environment of a check, and creates its private home folder. */
export function checkEnvironment(options: EnvironmentOptions): Record<string, string> {
  const { host, sandbox, tempDir, network, writes } = options;
  const home = preparePrivateHome(host, tempDir, writes);
  writeGitSettings(home, { isConfined: sandbox.backend !== 'none' });
  const downloads = options.packageCaches ?? home;
  if (network) lendUvPythons(host, downloads);
  const temp = sandbox.backend === 'bubblewrap' ? '/tmp' : tempDir;
  return {
    ...inheritedVariables(host, network),
    ...toolchainVariables({
      host,
      home,
      network,
      writes,
      downloads,
      builds: options.buildCache ?? `${home}/.go-build`,
    }),
    PATH: searchPath(host),
    CI: 'true',
    HOME: home,
    USER: host.user,
    LOGNAME: host.user,
    // Under "dumb", readline and prompt libraries turn off editing, and their tests fail.
    TERM: 'xterm',
    TMPDIR: temp,
    TMP: temp,
    TEMP: temp,
    ...(sandbox.backend === 'seatbelt' && seatbeltVariables(temp, network)),
  };
}

function seatbeltVariables(temp: string, network: boolean): Record<string, string> {
  return {
    // These tools ignore TMPDIR, and would keep their state where every stage shares it.
    xcrun_db: `${temp}/xcrun_db`,
    CLANG_MODULE_CACHE_PATH: `${temp}/clang-modules`,
    MAC_CHROMIUM_TMPDIR: temp,
    // Seatbelt's "localhost" misses Java's ::ffff:127.0.0.1. Java echoes this variable on stderr,
    // but without it no Java test could reach its own server.
    ...(!network && { JAVA_TOOL_OPTIONS: '-Djava.net.preferIPv4Stack=true' }),
  };
}

export function inheritedVariables(host: Host, network: boolean): Record<string, string> {
  const passed: Record<string, string> = {};
  for (const [name, value] of Object.entries(host.env)) {
    if (value === undefined) continue;
    const isSafeAddress =
      network && PROXIES_AND_REGISTRIES.test(name) && !mayHoldCredentials(value);
    if (isSafeAddress || ALLOWED.has(name) || ALLOWED_FAMILIES.test(name)) passed[name] = value;
  }
  return passed;
}

function searchPath(host: Host): string {
  // A sandbox has its own /tmp and /run, without the links that fnm and NixOS keep there.
  const resolve = (entry: string): string =>
    ['/tmp', '/var/tmp', '/run'].some((folder) => isBelow(entry, folder))
      ? (realPath(entry) ?? entry)
      : entry;
  // A relative entry would let the change supply any program, the shell included.
  const entries = (host.env.PATH ?? '').split(':').filter((entry) => entry.startsWith('/'));
  return [...new Set(entries.map(resolve))].join(':') || '/usr/local/bin:/usr/bin:/bin';
}
