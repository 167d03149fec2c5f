// A check has a private home folder, and often no network. Each language says, as `ToolSettings`, how
// its tools are to find the user's installations and packages all the same.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Environment, Host } from '../lib/host.js';
import type { SandboxFacts } from '../model/receipt.js';

export type Variables = Record<string, string>;

/** Names, with white space between them. */
export type Names = string;

/** Where the user's own tools keep things. `cache`, `config` and `data` are the XDG folders. */
export interface User {
  readonly home: string;
  readonly env: Environment;
  readonly isMac: boolean;
  /** On macOS this is ~/Library/Caches. */
  readonly cache: string;
  readonly config: string;
  readonly data: string;
}

/** The folder that a package manager downloads to. */
export interface PackageCache {
  /** The variable that points the package manager there. */
  readonly variable?: string;
  /** Its path in a private home. */
  readonly own: string;
  /** A path in it that shows that something was downloaded. By default, the folder shows that. */
  readonly filledIf?: string;
  ofUser(user: User): string;
}

/** A file in the user's home that is hidden since it may hold tokens, but also names mirrors. */
interface MirrorFile {
  readonly name: string;
  readonly header: string;
  /** Matches the start of each line that names a mirror. */
  readonly setting: RegExp;
}

/** One command that is about to start. */
export interface CommandSite {
  readonly user: User;
  readonly backend: SandboxFacts['backend'];
  /** The command's private home and temp folder. */
  readonly home: string;
  readonly temp: string;
  /** Where downloads go, laid out like a home folder. */
  readonly downloads: string;
  /** A compiler's build cache, which no other copy shares. */
  readonly buildCache: string;
  readonly network: boolean;
  readonly writes: readonly string[];
}

export interface ToolSettings {
  /** The user's variables that a check gets. A name may be a regular expression. */
  readonly settings?: Names;
  /** Variables that a check gets too, and whose file or folder it may read. */
  readonly pathVariables?: Names;
  /** Variables that only a command with the network gets, as regular expressions in either case. */
  readonly registryVariables?: Names;
  /** Each installed tool's default folder, by the variable that points the tool there. */
  readonly homes?: Readonly<Record<string, (user: User) => string | undefined>>;
  /** Tools look for these only under HOME, so the private home links to the user's own. */
  readonly sharedFromHome?: readonly string[];
  readonly packageCaches?: readonly PackageCache[];
  readonly mirrorFiles?: readonly MirrorFile[];
  /** Prepares the site for these tools, and returns their further variables. */
  readonly prepare?: (site: CommandSite) => Variables;
  /** The variables that must reach a tool even through a task runner, besides those of its folders. */
  readonly essential?: Names;
}

/** A host, and what the languages say of its tools. */
export interface Machine {
  readonly host: Host;
  readonly toolchains: readonly ToolSettings[];
}

export function splitNames(lists: readonly (Names | undefined)[]): string[] {
  return lists.flatMap((names) => names?.split(/\s+/) ?? []);
}

export function matchNames(lists: readonly (Names | undefined)[], flags = ''): RegExp {
  return new RegExp(`^(${splitNames(lists).join('|')})$`, flags);
}

export function userOf({ home, env, platform }: Host): User {
  const isMac = platform === 'darwin';
  return {
    home,
    env,
    isMac,
    cache: isMac ? `${home}/Library/Caches` : env.XDG_CACHE_HOME || `${home}/.cache`,
    config: env.XDG_CONFIG_HOME || `${home}/.config`,
    data: env.XDG_DATA_HOME || `${home}/.local/share`,
  };
}

/** The folder of an installed tool, which a check reads in place. */
export function toolHome(user: User, variable: string, usual: string): string | undefined {
  return user.env[variable] || (existsSync(usual) ? usual : undefined);
}

function toolHomes(user: User, { homes = {} }: ToolSettings): [string, string][] {
  return Object.entries(homes).flatMap(([variable, find]): [string, string][] => {
    const usual = find(user);
    const folder = usual && toolHome(user, variable, usual);
    return folder ? [[variable, folder]] : [];
  });
}

/** The user's caches are read-only, so a command that may download needs its own. */
export function chooseCache(cache: PackageCache, site: CommandSite): string {
  const { user, downloads, network } = site;
  const [own, users] = [path.join(downloads, cache.own), cache.ofUser(user)];
  const isFilled = existsSync(path.join(own, cache.filledIf ?? ''));
  return network || isFilled || !existsSync(users) ? own : users;
}

export function prepareTools(tools: ToolSettings, site: CommandSite): Variables {
  const caches = (tools.packageCaches ?? []).flatMap((cache): [string, string][] =>
    cache.variable ? [[cache.variable, chooseCache(cache, site)]] : [],
  );
  const folders = Object.fromEntries([...toolHomes(site.user, tools), ...caches]);
  return { ...folders, ...tools.prepare?.(site) };
}

/** Matches the variables that make up for the home folder and the network that a check has lost. */
export function essentialVariables(toolchains: readonly ToolSettings[]): RegExp {
  const names = toolchains.flatMap(({ essential, homes = {}, packageCaches = [] }) => [
    essential,
    ...Object.keys(homes),
    ...packageCaches.map(({ variable }) => variable),
  ]);
  return matchNames(['TMP TMPDIR TEMP', ...names]);
}

/** The files and folders of the user's tools, which a check may read wherever they lie. */
export function toolPaths({ host, toolchains }: Machine): string[] {
  const user = userOf(host);
  return toolchains.flatMap((tools) => [
    ...splitNames([tools.pathVariables]).flatMap((name) => host.env[name] ?? []),
    ...toolHomes(user, tools).map(([, folder]) => folder),
    ...(tools.packageCaches ?? []).map((cache) => cache.ofUser(user)),
    ...(tools.sharedFromHome ?? []).map((name) => path.join(host.home, name)),
  ]);
}
