import { toolHome, type User } from '../../sandbox/toolchains.js';
import type { Toolchain } from '../toolchain.js';

const miseData = ({ data }: User): string => `${data}/mise`;

/** The system, the shell, Make, version managers, and tools whose language has no folder. */
export const sharedToolchain: Toolchain = {
  settings: `LANG LANGUAGE LC_[A-Z]+ LOCALE_ARCHIVE TZ SHELL (ASDF|MISE)_[A-Z]+_VERSION
    LD_LIBRARY_PATH DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH MACOSX_DEPLOYMENT_TARGET`,
  pathVariables: `SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE GIT_SSL_CAINFO AWS_CA_BUNDLE
    NIX_SSL_CERT_FILE GRPC_DEFAULT_SSL_ROOTS_FILE_PATH ASDF_DIR DEVELOPER_DIR SDKROOT`,
  registryVariables: '(https?|all|no)_proxy',
  homes: {
    ASDF_DATA_DIR: ({ home }) => `${home}/.asdf`,
    MISE_DATA_DIR: miseData,
    MISE_CONFIG_DIR: ({ config }) => `${config}/mise`,
  },
  sharedFromHome: ['.tool-versions', '.asdfrc'],
  prepare: ({ user, backend, temp }) => ({
    // mise trusts a config file by its path, and the copy's path is new.
    ...(toolHome(user, 'MISE_DATA_DIR', miseData(user)) && { MISE_TRUSTED_CONFIG_PATHS: '/' }),
    // These tools ignore TMPDIR, and would keep their state where every stage shares it.
    ...(backend === 'seatbelt' && {
      xcrun_db: `${temp}/xcrun_db`,
      CLANG_MODULE_CACHE_PATH: `${temp}/clang-modules`,
      MAC_CHROMIUM_TMPDIR: temp,
    }),
  }),
  essential: 'MISE_TRUSTED_CONFIG_PATHS xcrun_db CLANG_MODULE_CACHE_PATH MAC_CHROMIUM_TMPDIR',
  cacheFolders: ['.cache'],
  builds: { inTemp: /clang-modules|xcrun_db/ },
  scripts: /\.sh$/,
  errors: {
    missingProgram: [
      /(?:^|: )([^\s:]+): (?:command )?not found$/m,
      /\b(?:env|make|bash|sh)(?:\[\d+\])?: (?:line \d+: )?['‘]?([^\s:'’]+)['’]?: (?:No such file or directory|Command not found)/,
    ],
    wrongCommand: [
      /\bsh: \d+: (?:cannot|Can't) open '?([^\s:']+)/,
      /No rule to make target [`']([^']+)'\. +Stop/,
    ],
    missingCode: [/\b([Cc]annot find|undefined method)/],
    unexpectedPass: [
      /^([\w:]+: )?(\[XPASS\(strict\)\]|unexpected success|Failing test passed even though|Expect test to fail)/i,
      /^([\w:]+: )?(Expected example to fail since|test was expected to fail|test marked with \.failing)/i,
    ],
    missedThreshold: [
      /\bcoverage\b.*\b(not meet\b.*\bthreshold|threshold\b.*\bnot met|is below the|not been met)/i,
      /\bUncovered\b.*\bexceeds?\b.*\bthreshold|ERROR: incomplete \w+ coverage/,
      /Required test coverage of \S+ not reached|Coverage failure: total of|Rule violated for /,
    ],
    blockedConnection: [
      /\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND)\b|network is unreachable|failure in name resolution|could(?: not|n't) resolve host|nodename nor servname|name or service not known|connect EPERM/i,
    ],
    refusedConnection: [
      /\bECONNREFUSED\b|connection refused|(?:failed to|could(?: not|n't)) connect to/i,
    ],
    offline: [/\boffline mode\b/],
    registryFailed: [
      /\b(ETIMEDOUT|ECONNRESET)\b|\b(401|403|50[23]) (Unauthorized|Forbidden|Bad Gateway|Service Unavailable)/,
    ],
  },
};
