import path from 'node:path';
import type { Host } from '../lib/host.js';
import { realPaths } from './paths.js';

const lines = (text: string): string[] => text.trim().split(/\s*[,\n]\s*/);

const IN_HOME = lines(`
  .ssh, .gnupg, .aws, .azure, .kube, .docker, .oci, .netrc, .npmrc, .yarnrc, .yarnrc.yml, .pypirc
  .git-credentials, .git-credential-cache, .cargo/credentials, .cargo/credentials.toml, .boto
  .m2/settings.xml, .m2/settings-security.xml, .gradle/gradle.properties, .gem/credentials, .s3cfg
  .bundle/config, .composer/auth.json, .nuget/NuGet/NuGet.Config, .terraform.d, .terraformrc
  .vault-token, .pgpass, .my.cnf, .password-store, .pulumi/credentials.json, .fly/config.yml
  .claude, .claude.json, .codex, .gemini, .cursor, .copilot, .hermes, .continue, .aider.conf.yml
  .cache/huggingface/token, .cache/huggingface/stored_tokens, .huggingface, .kaggle, .pip/pip.conf
  .bash_history, .zsh_history, .psql_history, .mysql_history, .python_history, .env
  .mozilla, .thunderbird, .pki, snap/firefox, snap/chromium, .var/app
  .local/share/keyrings, .local/share/kwalletd, .local/share/opencode/auth.json
  Library/Keychains, Library/Cookies, Library/Safari, Library/Mail, Library/Messages`);

/** These names are looked for in ~/.config and in ~/Library/Application Support. */
const IN_CONFIG = lines(`
  gh, hub, glab-cli, gcloud, doctl, op, rclone, sops, helm, configstore, countercheck, git/credentials
  containers/auth.json, pip/pip.conf, pypoetry/auth.toml, composer/auth.json, pnpm/rc
  github-copilot, claude, Claude, Cursor, Code, opencode, Slack, 1Password
  google-chrome, Google/Chrome, chromium, Chromium, BraveSoftware, microsoft-edge, Microsoft Edge
  Firefox, mozilla, Arc, vivaldi, opera`);

const PATH_VARIABLES = lines(`
  GNUPGHOME, AWS_SHARED_CREDENTIALS_FILE, AWS_CONFIG_FILE, AWS_WEB_IDENTITY_TOKEN_FILE, KUBECONFIG
  GOOGLE_APPLICATION_CREDENTIALS, CLOUDSDK_CONFIG, AZURE_CONFIG_DIR, DOCKER_CONFIG, GH_CONFIG_DIR
  NETRC, NPM_CONFIG_USERCONFIG, npm_config_userconfig, PGPASSFILE, CLAUDE_CONFIG_DIR, CODEX_HOME
  HERMES_HOME, RUNNER_TEMP`);

/** .NET's debugger channels open the memory of their process, which may be GitHub's runner. */
export const DEBUGGER_NAMES = '(clr-debug-pipe-|dotnet-diagnostic-)';

const RUNNER_FILES = ['.credentials', '.credentials_rsaparams', '.credentials_migrated', '.runner'];

/** The real paths of the credential files and folders that this machine has. */
export function credentialPaths(host: Host): string[] {
  const { home, env } = host;
  const under = (folders: (string | undefined)[], names: string[]): string[] =>
    realPaths(folders).flatMap((folder) => names.map((name) => `${folder}/${name}`));
  const configs = [`${home}/.config`, env.XDG_CONFIG_HOME, `${home}/Library/Application Support`];
  const found = realPaths([
    ...under([home], IN_HOME),
    ...under(configs, IN_CONFIG),
    ...under([env.CARGO_HOME], ['credentials', 'credentials.toml']),
    ...under([env.GRADLE_USER_HOME], ['gradle.properties']),
    ...under(runnerFolders(host), RUNNER_FILES),
    ...PATH_VARIABLES.flatMap((name) => env[name]?.split(':') ?? []),
    '/run/secrets',
    '/etc/ssl/private',
  ]);
  // KUBECONFIG=/dev/null and DOCKER_CONFIG=/tmp are ways of saying "none".
  const tooWide = realPaths(['/', '/tmp', '/dev/null', home]);
  return found.filter((file) => !tooWide.includes(file));
}

/** Where GitHub's runner may lie: above its work folder, or above the Node that it ships. */
function runnerFolders({ env }: Host): string[] {
  if (!env.RUNNER_TEMP) return [];
  const aboveNode = /^(.+)\/externals[^/]*\//.exec(process.execPath)?.slice(1) ?? [];
  return [path.resolve(env.RUNNER_TEMP, '../..'), ...aboveNode];
}
