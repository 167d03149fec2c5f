import { existsSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { tryLstat } from '../lib/files.js';
import { type Host, pathFolders } from '../lib/host.js';
import { accessTo, planAccess, ruleFor, rulesFor } from './access.js';
import type { Command, CommandResult, Sandbox } from './command.js';
import { findHostFifos, findHostSockets, isFifo } from './host-sockets.js';
import { makeRealFolder, realPaths, vacate } from './paths.js';
import { INFO_FD, StartError, supervise } from './supervise.js';

// A cgroup namespace would hide only a name, and in one Java cannot read its limits under cgroup v1.
const ISOLATION = `--unshare-user --unshare-pid --unshare-ipc --unshare-uts
  --cap-drop ALL --new-session --die-with-parent --info-fd ${INFO_FD}
  --ro-bind / / --dev /dev --proc /proc --ro-bind /proc/sys /proc/sys`.split(/\s+/);
const AS_NOBODY = ['--uid', '65534', '--gid', '65534'];
/** Only the sandbox's own root can be given this right, and it holds only on the sandbox's loopback. */
const AS_BINDER = ['--uid', '0', '--gid', '0', '--cap-add', 'CAP_NET_BIND_SERVICE'];

export const isPrivilegedPort = (port: number): boolean => port > 0 && port < 1024;

function userFor({ isNeverRoot, network, ports = [] }: Command): string[] {
  if (isNeverRoot) return process.getuid?.() === 0 ? AS_NOBODY : [];
  return !network && ports.some(isPrivilegedPort) ? AS_BINDER : [];
}

export function findBubblewrap(host: Host): string | undefined {
  // npx puts the project's own node_modules/.bin first, and a change can write there.
  const folders = pathFolders({ PATH: host.env.PATH ?? '/usr/bin:/bin' });
  const programs = folders.map((folder) => path.join(folder, 'bwrap'));
  return programs.find((file) => !file.includes('/node_modules/') && existsSync(file));
}

export function bubblewrap(host: Host, scratchDir: string, program: string): Sandbox {
  const emptyFile = path.join(scratchDir, 'empty');
  writeFileSync(emptyFile, '');
  // The search is made once, since a run may start hundreds of commands.
  const fifos = findHostFifos(host);
  const run = async (command: Command, triesLeft = 2): Promise<CommandResult> => {
    const channels = { sockets: findHostSockets(host).paths, fifos: (await fifos).filter(isFifo) };
    const args = bubblewrapArguments(host, command, channels, emptyFile);
    const wrapper = [program, ...args, '--'];
    const after = (flag: string): string[] => args.filter((_, at) => args[at - 1] === flag);
    const sealed = after('--remount-ro');
    const ramFolders = ['/dev', ...after('--tmpfs').filter((folder) => !sealed.includes(folder))];
    try {
      return await supervise(command, { host, scratchDir, wrapper, ramFolders });
    } catch (error) {
      // A socket or FIFO that went away since it was listed can no longer be mounted over.
      const listed = Object.values(channels).flat();
      const raced = error instanceof StartError && !listed.every((file) => existsSync(file));
      if (!raced || triesLeft === 0) throw error;
      return run(command, triesLeft - 1);
    }
  };
  return {
    run: (command) => run(command),
    facts: {
      backend: 'bubblewrap',
      enforced: [
        'no network but a private loopback',
        'writes only in the copy and its temp folder',
        'credential folders and the checkout hidden',
        'sockets of the host covered',
        'other processes out of reach',
      ],
      not_enforced: ['reads of other files', 'memory, CPU and disk use'],
      unavailable: null,
    },
  };
}

function bubblewrapArguments(
  host: Host,
  command: Command,
  { sockets, fifos }: Record<'sockets' | 'fifos', readonly string[]>,
  emptyFile: string,
): string[] {
  const [sharedTemp] = realPaths(['/tmp']);
  const writable = [...command.writable, ...(command.standIns?.keys() ?? [])];
  const rules = planAccess(host, { ...command, writable }, [
    ...rulesFor(realPaths(['/tmp', '/var/tmp', '/dev/shm']), 'private'),
    ...rulesFor(realPaths(['/run']), 'hidden'),
  ]);
  const mounts: string[] = [];
  const sealed: string[] = [];
  for (const [index, { path: file, access }] of rules.entries()) {
    const isFolder = statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;
    if (sharedTemp && ruleFor(rules.slice(0, index), file)?.path === sharedTemp) {
      prepareMountPoint(command.tempDir, path.relative(sharedTemp, file), isFolder);
    }
    if (access === 'write') mounts.push('--bind', command.standIns?.get(file) ?? file, file);
    else if (access === 'read') mounts.push('--ro-bind', file, file);
    else if (file === sharedTemp) mounts.push('--bind', command.tempDir, file);
    else if (isFolder) mounts.push('--tmpfs', file);
    else mounts.push('--ro-bind', emptyFile, file);
    // Hidden folders are made read-only last, because mount points must first be made inside them.
    if (access === 'hidden' && isFolder && !command.unsealed?.includes(file))
      sealed.push('--remount-ro', file);
  }
  // A read-only mount stops no use of a socket or FIFO on it. Over a FIFO goes a device, which
  // cannot be opened on such a mount.
  const covers = [
    ...sockets.filter((file) => ['read', 'write'].includes(accessTo(rules, file))),
    ...fifos.filter((file) => accessTo(rules, file) === 'read'),
  ].flatMap((file) => ['--ro-bind', fifos.includes(file) ? '/dev/null' : emptyFile, file]);
  const network = command.network ? [] : ['--unshare-net'];
  return [
    ...ISOLATION,
    ...userFor(command),
    ...network,
    ...mounts,
    ...covers,
    ...sealed,
    '--chdir',
    command.cwd,
  ];
}

/** Before 0.12, bubblewrap follows a link that an earlier check left on the way to a mount point. */
function prepareMountPoint(tempDir: string, relative: string, isFolder: boolean): void {
  const parent = makeRealFolder(tempDir, isFolder ? relative : path.dirname(relative));
  if (isFolder) return;
  if (!tryLstat(path.join(parent, path.basename(relative)))?.isFile()) vacate(tempDir, relative);
}
