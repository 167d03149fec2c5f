import path from 'node:path';
import { type Rule, ruleFor } from './access.js';

/**
 * `core` has only rules that are known to compile; `hardened` adds some that a macOS version may
 * reject.
 */
export type Tier = 'hardened' | 'core';

export interface Profile {
  readonly text: string;
  /** Paths go in as parameters, so no file name is ever read as part of the profile. */
  readonly parameters: Readonly<Record<string, string>>;
}

const DEVICES = ['null', 'zero', 'tty', 'stdout', 'stderr', 'dtracehelper', 'ptmx'];

const WRITES = [
  '(deny file-write*)',
  ...DEVICES.map((device) => `(allow file-write* (literal "/dev/${device}"))`),
  '(allow file-write* (subpath "/dev/fd"))',
  '(allow file-write* (regex #"^/dev/ttys[0-9]+$"))',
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
  'com.apple.SecurityServer',
];
const NETWORK_SERVICES = ['com.apple.dnssd.service', 'com.apple.trustd.agent'];

function hardening(network: boolean): string[] {
  const services = network ? ESCAPE_SERVICES : [...ESCAPE_SERVICES, ...NETWORK_SERVICES];
  return [
    ...['lsopen', 'appleevent-send', 'job-creation', 'file-mount'].map((name) => `(deny ${name})`),
    ...services.map((name) => `(deny mach-lookup (global-name "${name}"))`),
    ...['signal', 'process-info*', 'process-info-pidinfo'].flatMap((name) => [
      `(deny ${name})`,
      `(allow ${name} (target same-sandbox))`,
    ]),
    '(deny sysctl-read (sysctl-name-regex #"procargs"))',
    // These two fcntl commands can change a file through a read-only descriptor.
    '(deny system-fcntl (fcntl-command 80 110))',
  ];
}

/** `rules` come outermost first, since the last form that matches wins. */
export function seatbeltProfile(rules: readonly Rule[], network: boolean, tier: Tier): Profile {
  const parameters: Record<string, string> = {};
  const parameter = (kind: string, file: string): string => {
    const name = `${kind}_${Object.keys(parameters).length}`;
    parameters[name] = file;
    return `(param "${name}")`;
  };
  const forms = ['(version 1)', '(allow default)', ...WRITES];
  forms.push(...(network ? OPEN_NETWORK : LOOPBACK_ONLY));

  for (const { path: file, access } of rules) {
    const tree = `(subpath ${parameter(access.toUpperCase(), file)})`;
    const mayWrite = access === 'write' ? 'allow' : 'deny';
    forms.push(
      `(${access === 'hidden' ? 'deny' : 'allow'} file-read* ${tree})`,
      `(${mayWrite} file-write* ${tree})`,
      `(${mayWrite} network-bind (local unix-socket ${tree}))`,
      `(${mayWrite} network-inbound (local unix-socket ${tree}))`,
      `(${mayWrite} network-outbound (remote unix-socket ${tree}))`,
    );
  }

  const parentsOf = (chosen: readonly Rule[], inside: Rule['access']): string[] =>
    [...new Set(chosen.flatMap((rule) => ancestors(rule.path)))].filter(
      (folder) => ruleFor(rules, folder)?.access === inside,
    );
  // Tools resolve and list every folder above their own. That shows names, never contents.
  for (const folder of parentsOf(
    rules.filter(({ access }) => access !== 'hidden'),
    'hidden',
  )) {
    forms.push(`(allow file-read* (literal ${parameter('PARENT', folder)}))`);
  }
  // Rules match paths, so renaming a parent folder would expose a restricted path in a writable
  // one.
  for (const folder of parentsOf(
    rules.filter(({ access }) => access !== 'write'),
    'write',
  )) {
    forms.push(`(deny file-write-unlink (literal ${parameter('PINNED', folder)}))`);
  }

  if (tier === 'hardened') forms.push(...hardening(network));
  return { text: forms.join('\n'), parameters };
}

function ancestors(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [...ancestors(parent), parent];
}
