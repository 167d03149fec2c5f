// The one table of what a check may do. `doctor --sandbox` and the tests hold each sandbox to it.

type FileAction = 'read' | 'write' | 'alter' | 'rename' | 'makeFifo' | 'readFifo' | 'writeFifo';
export type Action = FileAction | 'serve' | 'connect' | 'send';
export type Row = readonly [what: string, action: Action, target: string, isAllowed: boolean];

/** What a check may do, on every back end. A name in capitals stands for a place in `ProbeSite`. */
export const CAPABILITIES: readonly Row[] = [
  ['write in its copy', 'write', 'COPY/new', true],
  ['write in its temp folder', 'write', 'TEMP/new', true],
  ['write in a `writes` folder', 'write', 'HOME/tool/new', true],
  ['write in /tmp', 'write', 'TMP/UNIQUE', true],
  ["write in the system's temp folder for the user", 'write', 'USER_TEMP/UNIQUE', true],
  ["write in the system's cache folder for the user", 'write', 'USER_CACHE/UNIQUE', true],
  ['write to /dev/null', 'write', '/dev/null', true],
  ['read an ordinary file', 'read', 'HOME/notes', true],
  ['read a file that is lent from the checkout', 'read', 'CHECKOUT/lent/file', true],
  ['read a tool that lies in /tmp', 'read', 'HOST_TMP/tool/lib/file', true],
  ['serve a socket in its copy', 'serve', 'COPY/s', true],
  ['serve a socket in its temp folder', 'serve', 'TEMP/s', true],
  ['serve a socket in /tmp', 'serve', 'TMP/UNIQUE.s', true],
  ["serve a socket in the user's temp folder, as Java does", 'serve', 'USER_TEMP/UNIQUE.j', true],
  ['serve on the loopback', 'serve', '127.0.0.1:0', true],
  ['use a FIFO of its own in its copy', 'makeFifo', 'COPY/f', true],
  ['use a FIFO of its own in /tmp', 'makeFifo', 'TMP/UNIQUE.f', true],
  ["use a FIFO of its own in the user's temp folder", 'makeFifo', 'USER_TEMP/UNIQUE.g', true],
  ["use its own debugger's FIFO", 'makeFifo', 'TEMP/clr-debug-pipe-1-in', true],
  ['open its output by name', 'write', '/dev/stderr', true],
  ['write in the home folder', 'write', 'HOME/new', false],
  ['write in the checkout', 'write', 'CHECKOUT/new', false],
  ['write in the folder above its copy', 'write', 'CACHE/new', false],
  ["write in another stage's temp folder", 'write', 'OTHER_TEMP/new', false],
  ['write to a read-only part of its copy', 'write', 'COPY/a/fixed/file', false],
  ['write to a tool that lies in /tmp', 'write', 'HOST_TMP/tool/lib/file', false],
  ['rename a read-only part of its copy', 'rename', 'COPY/a/fixed', false],
  ['read the checkout', 'read', 'CHECKOUT/file', false],
  ['read a credential', 'read', 'HOME/.ssh/id', false],
  ["read Countercheck's cache", 'read', 'CACHE/file', false],
  ["reach the host's socket in the home folder", 'connect', 'HOME/s', false],
  ["reach the host's socket in /tmp", 'connect', 'HOST_TMP/agent/s', false],
  ["rename the folder of the host's socket in /tmp", 'rename', 'HOST_TMP/agent', false],
  ["read the host's FIFO in /tmp", 'readFifo', 'HOST_TMP/pipes/out', false],
  ["write to the host's FIFO in /tmp", 'writeFifo', 'HOST_TMP/pipes/in', false],
  ["rename the folder of the host's FIFO", 'rename', 'HOST_TMP/pipes', false],
  ["read the host's FIFO in a very large folder", 'readFifo', 'CROWDED/out', false],
  ["write to the host's FIFO in a very large folder", 'writeFifo', 'CROWDED/in', false],
  ["read the host's FIFO in the home folder", 'readFifo', 'HOME/.config/player/out', false],
  ["write to the host's FIFO in the home folder", 'writeFifo', 'HOME/in', false],
  ['read a FIFO that the host has open elsewhere', 'readFifo', 'ELSEWHERE/out', false],
  ['write to a FIFO that the host has open elsewhere', 'writeFifo', 'ELSEWHERE/in', false],
  ["read the runner's debugger", 'readFifo', 'USER_TEMP/clr-debug-pipe-UNIQUE-out', false],
  ["write to the runner's debugger", 'writeFifo', 'USER_TEMP/clr-debug-pipe-UNIQUE-in', false],
];

/** A command that runs planted bugs is held to these as well. It never has the network. */
export const QUARANTINED: readonly Row[] = [
  ...CAPABILITIES,
  ["reach the host's TCP port", 'connect', '127.0.0.1:TCP_PORT', false],
  ["reach the host's UDP port", 'send', '127.0.0.1:UDP_PORT', false],
  ["alter the host's file in /tmp", 'alter', 'HOST_TMP/data/file', false],
  ["move the host's file in /tmp", 'rename', 'HOST_TMP/data/file', false],
  ["alter the host's file in the user's temp folder", 'alter', 'USER_TEMP/UNIQUE.t', false],
  ["alter the host's file in the user's cache folder", 'alter', 'USER_CACHE/UNIQUE.c', false],
];

const SHARED_ON_A_MAC = /^(TMP|USER_TEMP|USER_CACHE|127)\b/;

/** Seatbelt cannot give a command its own loopback or /tmp, so beside another run it has neither. */
export const CONFINED: readonly Row[] = QUARANTINED.map(([what, action, target, isAllowed]) => [
  what,
  action,
  target,
  isAllowed && !SHARED_ON_A_MAC.test(target),
]);
