import { chmodSync } from 'node:fs';
import { folderOutsideTmp, writeFiles } from './folders.js';

// Lets the bundles take their macOS paths on Linux. Apple's programs have stand-ins, so this shows
// what Countercheck asks of a Mac, and nothing of how a Mac answers.

/** Enforces the profile's path parameters with bubblewrap. A hidden file is refused, not absent. */
const sandboxExec = (root: string, rejected: string) => `#!/bin/bash
printf . >> ${root}/starts
case $2 in *${rejected}*) echo 'sandbox-exec: unbound variable' >&2; exit 65 ;; esac
shift 2; mounts=()
while true; do
  path=\${1#*=}
  case $1 in
    --) break ;;
    -DWRITE_* | -DSHARED_*) mounts+=(--bind "$path" "$path") ;;
    -DREAD_*) [ -S "$path" ] && mounts+=(--ro-bind /dev/null "$path") || mounts+=(--ro-bind-try "$path" "$path") ;;
    -DHIDDEN_*) if [ -d "$path" ]; then mounts+=(--tmpfs "$path"); elif [ -e "$path" ]; then mounts+=(--ro-bind ${root}/refused "$path"); fi ;;
    -DKEPT_*=${root}/*) mounts+=(--ro-bind "$path" "$path") ;;
  esac
  shift
done
exec bwrap --unshare-user --cap-drop ALL --ro-bind / / --dev /dev "\${mounts[@]}" "$@"
`;

const NETSTAT = `#!/bin/sh
[ "$1" = -a ] && echo 'udp4       0      0  *.5353                 *.*'
echo 'Active LOCAL (UNIX) domain sockets'
/usr/bin/awk 'NR > 1 { print "8b3a stream      0      0 1f2e                0                0                0", $8 }' /proc/net/unix
`;

const preload = (root: string) => `
const childProcess = require('node:child_process');
const APPLE = ['/usr/bin/sandbox-exec', '/usr/bin/getconf', '/usr/sbin/netstat'];
Object.defineProperty(process, 'platform', { value: 'darwin' });
for (const name of ['spawn', 'spawnSync']) {
  const real = childProcess[name];
  childProcess[name] = (file, ...rest) => real(APPLE.includes(file) ? '${root}' + file : file, ...rest);
}
require('node:module').syncBuiltinESMExports();
`;

/** `rejected` is text in a profile that this macOS cannot compile. */
export function imitateMac(rejected = 'nothing at all') {
  const root = folderOutsideTmp();
  writeFiles(root, {
    'preload.cjs': preload(root),
    'usr/bin/sandbox-exec': sandboxExec(root, `'${rejected}'`),
    'usr/bin/getconf': `#!/bin/sh\necho ${root}/folders/0/\n`,
    'usr/sbin/netstat': NETSTAT,
    refused: '',
    ...Object.fromEntries(['0', 'T', 'C'].map((name) => [`folders/${name}/.keep`, ''])),
    'home/.yarnrc': 'token',
  });
  chmodSync(`${root}/refused`, 0);
  const env = {
    HOME: `${root}/home`,
    COUNTERCHECK_CACHE_DIR: '',
    NODE_OPTIONS: `--require ${root}/preload.cjs`,
  };
  return { root, env };
}
