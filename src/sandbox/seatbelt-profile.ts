import { parentFolders } from '../lib/globs.js';
import { type Access, accessTo, type Rule } from './access.js';
import { DEBUGGER_NAMES } from './credentials.js';
import { OWN_PREFIX } from './paths.js';

/** `core` has only rules that are known to compile. A macOS version may reject `hardened`. */
export type Tier = 'hardened' | 'core';

export interface Profile {
  readonly text: string;
  /** Paths go in as parameters, so no file name is ever read as part of the profile. */
  readonly parameters: Readonly<Record<string, string>>;
}

interface ProfileOptions {
  readonly tier: Tier;
  readonly network: boolean;
  /** Whether sockets may be used in shared folders. `rules` must then cover the host's own. */
  readonly sharesSockets: boolean;
  /** Shared folders in which no FIFO may be opened, unless it lies in the command's own. */
  readonly withoutFifos: readonly string[];
  /** Shared files and folders that may not be altered. */
  readonly kept: readonly string[];
  /** Ports of this machine that may not be used. */
  readonly shutPorts: readonly number[] | 'all';
}

const DEVICES = ['null', 'zero', 'tty', 'stdout', 'stderr', 'dtracehelper', 'ptmx'];

const WRITES = [
  '(deny file-write*)',
  ...DEVICES.map((device) => `(allow file-write* (literal "/dev/${device}"))`),
  '(allow file-write* (subpath "/dev/fd"))',
  '(allow file-write* (regex #"^/dev/ttys[0-9]+$"))',
];

// In shared folders, these are the temp folders of other stages, and the table that tells the
// host's `git` and `cc` which program to start.
const RESERVED_NAMES = `(deny file-write* (regex #"/(tmp|T)/(${OWN_PREFIX}|xcrun_db)"))`;

// A debugger's channels are refused by name, since a process that starts later makes new ones.
const DEBUGGER = `(regex #"/(tmp|T|C)/${DEBUGGER_NAMES}")`;
const NO_DEBUGGERS = [
  `(deny file-read* ${DEBUGGER})`,
  `(deny file-write* ${DEBUGGER})`,
  `(deny network-outbound (remote unix-socket ${DEBUGGER}))`,
];

// `(local ip …)` on network-outbound would open all egress.
const LOOPBACK_ONLY = [
  '(deny network*)',
  '(allow network-bind (local ip "*:*"))',
  '(allow network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "localhost:*"))',
];

const OPEN_NETWORK = [
  '(deny network-outbound (remote unix-socket))',
  '(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))',
];

const ESCAPE_SERVICES = [
  'com.apple.coreservices.launchservicesd',
  'com.apple.CoreServices.coreservicesd',
  'com.apple.coreservices.appleevents',
  'com.apple.secd',
  'com.apple.security.keychaind',
  'com.apple.security.agent',
];
// SecurityServer also serves the keychain, but Apple's TLS library fails without it.
const NETWORK_SERVICES = [
  'com.apple.dnssd.service',
  'com.apple.trustd.agent',
  'com.apple.SecurityServer',
];

const ESCAPES = [
  'lsopen',
  'appleevent-send',
  'job-creation',
  'file-mount',
  'user-preference-write',
  // Hosted runners have SIP off, so a task port would open the memory of the Action's process.
  'mach-priv*',
  'system-debug',
];
const OWN_PROCESSES_ONLY = [
  'signal',
  'process-info*',
  'process-info-pidinfo',
  // The kernel checks each kind of task port apart, and only the first is under `mach-priv*`.
  'mach-priv-task-port',
  'mach-task-read',
  'mach-task-inspect',
];

function hardening(network: boolean): string[] {
  const services = network ? ESCAPE_SERVICES : [...ESCAPE_SERVICES, ...NETWORK_SERVICES];
  return [
    ...ESCAPES.map((name) => `(deny ${name})`),
    ...services.map((name) => `(deny mach-lookup (global-name "${name}"))`),
    ...OWN_PROCESSES_ONLY.flatMap((name) => [
      `(deny ${name})`,
      `(allow ${name} (target same-sandbox))`,
    ]),
    '(deny sysctl-read (sysctl-name-regex #"procargs"))',
    // These two fcntl commands can change a file through a read-only descriptor.
    '(deny system-fcntl (fcntl-command 80 110))',
  ];
}

/** `ip` covers TCP and UDP, and `localhost` every address of this machine. */
function shutPort(port: number | '*'): string[] {
  return [
    `(deny network-outbound (remote ip "localhost:${port}"))`,
    // A second server on a port could take the first one's traffic.
    `(deny network-bind (local ip "*:${port}"))`,
  ];
}

function noFifosIn(tree: string): string[] {
  const fifos = `(require-all ${tree} (vnode-type FIFO))`;
  return [`(deny file-read* ${fifos})`, `(deny file-write* ${fifos})`];
}

function formsFor(tree: string, access: Access, sharesSockets: boolean): string[] {
  const verb = (isAllowed: boolean): string => (isAllowed ? 'allow' : 'deny');
  const sockets = verb(access === 'write' || (access === 'shared' && sharesSockets));
  return [
    `(${verb(access !== 'hidden')} file-read* ${tree})`,
    `(${verb(isWritable(access))} file-write* ${tree})`,
    ...(access === 'read' ? noFifosIn(tree) : []),
    `(${sockets} network-bind (local unix-socket ${tree}))`,
    `(${sockets} network-inbound (local unix-socket ${tree}))`,
    `(${sockets} network-outbound (remote unix-socket ${tree}))`,
  ];
}

const isWritable = (access: Access): boolean => access === 'write' || access === 'shared';

/** `rules` come outermost first, since the last form that matches wins. */
export function seatbeltProfile(rules: readonly Rule[], options: ProfileOptions): Profile {
  const { tier, network, sharesSockets, withoutFifos, kept, shutPorts } = options;
  const parameters: Record<string, string> = {};
  const parameter = (kind: string, file: string): string => {
    const name = `${kind}_${Object.keys(parameters).length}`;
    parameters[name] = file;
    return `(param "${name}")`;
  };
  const formsOf = ({ path: file, access }: Rule): string[] =>
    formsFor(`(subpath ${parameter(access.toUpperCase(), file)})`, access, sharesSockets);
  const shared = rules.filter(({ access }) => access === 'shared');
  const others = rules.filter(({ access }) => access !== 'shared');

  const parentsOf = (chosen: readonly Rule[]): string[] =>
    chosen.flatMap((rule) => parentFolders(rule.path).map((folder) => folder || '/'));
  // Tools resolve and list every folder above their own. That shows names, never contents.
  const listed = parentsOf(rules.filter(({ access }) => access !== 'hidden')).filter(
    (folder) => accessTo(rules, folder) === 'hidden',
  );
  // Rules match paths, so renaming a writable parent folder would expose a restricted path in it.
  const pinned = [
    ...shared.map((rule) => rule.path),
    ...parentsOf(others.filter(({ access }) => access !== 'write')),
  ].filter((folder) => isWritable(accessTo(rules, folder)));
  const literals = (kind: string, folders: readonly string[]): string[] =>
    [...new Set(folders)].map((folder) => `(literal ${parameter(kind, folder)})`);

  const forms = [
    '(version 1)',
    '(allow default)',
    ...noFifosIn('(subpath "/")'),
    // A shell names its own pipes /dev/fd/N.
    '(allow file-read* (subpath "/dev"))',
    ...WRITES,
    ...(network ? OPEN_NETWORK : LOOPBACK_ONLY),
    ...(shutPorts === 'all' ? shutPort('*') : shutPorts.flatMap(shutPort)),
    ...shared.flatMap(formsOf),
    RESERVED_NAMES,
    ...NO_DEBUGGERS,
    ...withoutFifos.flatMap((folder) => noFifosIn(`(subpath ${parameter('UNSEARCHED', folder)})`)),
    ...kept.map((file) => `(deny file-write* (subpath ${parameter('KEPT', file)}))`),
    ...others.flatMap(formsOf),
    ...literals('PARENT', listed).map((folder) => `(allow file-read* ${folder})`),
    ...literals('PINNED', pinned).map((folder) => `(deny file-write-unlink ${folder})`),
    ...(tier === 'hardened' ? hardening(network) : []),
  ];
  return { text: forms.join('\n'), parameters };
}
