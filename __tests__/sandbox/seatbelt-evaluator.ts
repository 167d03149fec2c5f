import { isWithin } from '../../src/lib/paths.js';
import type { Profile } from '../../src/sandbox/seatbelt-profile.js';

// A model of how macOS decides, for the forms that our profile uses. It throws on any other form,
// so a misspelt operation or filter fails every test.

type Form = string | Form[];

/** What an operation is aimed at. A socket is a path, and an address is `host:port`. */
export interface Target {
  path?: string;
  isFifo?: boolean;
  socket?: string;
  local?: string;
  remote?: string;
  name?: string;
  process?: 'same-sandbox' | 'other';
}

const OPERATIONS = `default file-read* file-write* file-write-unlink file-mount network*
  network-bind network-inbound network-outbound lsopen appleevent-send job-creation mach-lookup
  mach-priv* mach-priv-task-port user-preference-write signal process-info* process-info-pidinfo
  sysctl-read system-fcntl system-debug mach-task-read mach-task-inspect`.split(/\s+/);

function parse(text: string): Form[][] {
  const open: Form[][] = [[]];
  for (const [token] of text.matchAll(/#?"[^"]*"|[()]|[^\s()]+/g)) {
    if (token === '(') open.push([]);
    else if (token === ')') open.at(-2)!.push(open.pop()!);
    else open.at(-1)!.push(token.replace(/^#?"|"$/g, ''));
  }
  if (open.length !== 1) throw new Error('unbalanced profile');
  return open[0] as Form[][];
}

function matches(filter: Form[], target: Target, parameters: Profile['parameters']): boolean {
  const [kind, first, second] = filter;
  if (kind === 'require-all') {
    return filter.slice(1).every((part) => matches(part as Form[], target, parameters));
  }
  const value = typeof first === 'string' ? first : parameters[first[1] as string];
  if (value === undefined) throw new Error(`no parameter in ${filter}`);
  const { path, socket, name } = target;
  switch (kind) {
    case 'literal':
    case 'path-literal':
      return path === value;
    case 'subpath':
      return !!path && isWithin(path, value);
    case 'regex':
      return !!path && new RegExp(value).test(path);
    case 'vnode-type':
      if (value !== 'FIFO') throw new Error(`bad ${filter}`);
      return !!target.isFifo;
    case 'global-name':
      return name === value;
    case 'sysctl-name-regex':
    case 'fcntl-command':
      return !!name && new RegExp(value).test(name);
    case 'target':
      return target.process === value;
    case 'local':
    case 'remote': {
      if (value === 'unix-socket') {
        return !!socket && (!second || matches(second as Form[], { path: socket }, parameters));
      }
      const [, host, port] = /^(\*|localhost):(\*|[1-9]\d*)$/.exec(second as string) ?? [];
      if (value !== 'ip' || !host) throw new Error(`bad ${filter}`);
      const address = target[kind];
      if (!address || (host === 'localhost' && !address.startsWith('127.0.0.1:'))) return false;
      return port === '*' || address.endsWith(`:${port}`);
    }
  }
  throw new Error(`unknown filter ${kind}`);
}

/**
 * The most specific operation that has a rule for the target decides. Among its rules the last
 * filtered one wins, and an unfiltered one counts only if no filter matches.
 */
export function allows({ text, parameters }: Profile, operation: string, target: Target = {}) {
  const [version, ...forms] = parse(text);
  if (version.join(' ') !== 'version 1') throw new Error('no version');
  const rules = forms.map(([verb, name, ...filters]) => {
    const isKnown = ['allow', 'deny'].includes(verb as string) && OPERATIONS.includes(`${name}`);
    if (!isKnown) throw new Error(`unknown form (${verb} ${name})`);
    const hits = filters.filter((filter) => matches(filter as Form[], target, parameters));
    const applies = filters.length === 0 || hits.length > 0;
    return { name, applies, isAllowed: verb === 'allow', isFiltered: filters.length > 0 };
  });
  const wildcards = OPERATIONS.filter(
    (name) => name.endsWith('*') && operation.startsWith(name.slice(0, -1)),
  );
  for (const level of [operation, ...wildcards, 'default']) {
    const found = rules.filter(({ name, applies }) => name === level && applies);
    const decisive = found.findLast(({ isFiltered }) => isFiltered) ?? found.at(-1);
    if (decisive) return decisive.isAllowed;
  }
  return false;
}
