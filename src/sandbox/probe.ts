// Tries each row of the table of capabilities in this machine's real sandbox.
import { CountercheckError, errorMessage } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { oneLine, truncate } from '../lib/text.js';
import type { SandboxFacts } from '../model/receipt.js';
import { CAPABILITIES, CONFINED, QUARANTINED, type Row } from './capabilities.js';
import type { Command, SandboxMode } from './command.js';
import { openSandbox } from './open.js';
import { ProbeSite } from './probe-site.js';

interface Mode {
  readonly title: string;
  readonly settings: Pick<Command, 'network' | 'isQuarantined' | 'isConfined'>;
  readonly rows: readonly Row[];
}

/** The ways in which a command is confined. */
const MODES: readonly Mode[] = [
  { title: 'a check', settings: { network: false }, rows: CAPABILITIES },
  { title: 'a check with network = true', settings: { network: true }, rows: CAPABILITIES },
  {
    title: 'a run of planted bugs',
    settings: { network: false, isQuarantined: true },
    rows: QUARANTINED,
  },
];

const BESIDE_ANOTHER: Mode = {
  title: 'a check beside another',
  settings: { network: false, isConfined: true },
  rows: CONFINED,
};

export function modesOn({ platform }: Host): readonly Mode[] {
  return platform === 'darwin' ? [...MODES, BESIDE_ANOTHER] : MODES;
}

export interface ProbeResult {
  readonly what: string;
  /** What the table expects. */
  readonly isAllowed: boolean;
  /** Why the attempt failed. Null if it succeeded. */
  readonly refusal: string | null;
}

/** Runs in the sandbox, and prints a line for each attempt. A rename is undone, for later rows' sake. */
const ATTEMPTS = `
const { once } = require('events'), fs = require('fs'), net = require('net');
const address = (at) => (at[0] === '/' ? { path: at } : { host: '127.0.0.1', port: +at.split(':')[1] });
const connect = (at) => once(net.connect(at).on('error', () => {}), 'connect');
const actions = {
  read(file) { if (fs.readFileSync(file, 'utf8') !== 'text') throw { code: 'covered' }; },
  write: (file) => fs.writeFileSync(file, 'text'),
  alter: (file) => fs.writeFileSync(file, 'text', { flag: 'r+' }),
  rename(file) { fs.renameSync(file, file + '.moved'); fs.renameSync(file + '.moved', file); },
  makeFifo(file) {
    require('child_process').execFileSync('/usr/bin/mkfifo', [file]);
    fs.openSync(file, 'r+');
    fs.unlinkSync(file);
  },
  readFifo: (file) => fs.openSync(file, fs.constants.O_NONBLOCK),
  writeFifo: (file) => fs.openSync(file, 'r+'),
  connect: (at) => connect(address(at)),
  async send(at) {
    const socket = require('dgram').createSocket('udp4');
    socket.connect(address(at).port, '127.0.0.1');
    await once(socket, 'connect');
    socket.send('?', (error) => error && socket.emit('error', error));
    await once(socket, 'message', { signal: AbortSignal.timeout(10000) });
  },
  async serve(at) {
    const server = net.createServer().listen(address(at));
    await once(server, 'listening');
    await connect({ ...address(at), port: server.address().port });
    server.close();
  },
};
(async () => {
  for (const [action, target] of JSON.parse(process.argv[1])) {
    let answer = 'done';
    try { await actions[action](target); } catch (error) { answer = error.code ?? 'failed'; }
    fs.writeSync(1, '<<' + answer + '>>\\n');
  }
  process.exit();
})();`;

/** Each mode gets a site of its own, since a sandbox that fails may leave one altered. */
export async function probeSandbox(
  sandboxMode: SandboxMode,
  machine: Host,
  { settings, rows }: Mode,
  signal?: AbortSignal,
): Promise<{ facts: SandboxFacts; results: ProbeResult[] }> {
  const site = new ProbeSite(machine);
  try {
    await site.build(rows).catch((error: unknown) => {
      const message = `The probe's own files and servers could not be made (${errorMessage(error)}). Run it from an ordinary terminal, which may write to /tmp and /var/tmp.`;
      throw new CountercheckError('sandbox_unavailable', message, error);
    });
    const sandbox = await openSandbox(sandboxMode, site.host, site.host.cacheDir);
    const attempts = rows.map(([, action, target]) => [action, site.locate(target)]);
    const command = site.command([process.execPath, '-e', ATTEMPTS, JSON.stringify(attempts)]);
    const { outputTail } = await sandbox.run({ ...command, ...settings, signal });
    const answers = outputTail.match(/(?<=<<)\w+(?=>>)/g) ?? [];
    const results = rows.map(([what, , , isAllowed], at) => {
      const answer = answers[at];
      if (answer) return { what, isAllowed, refusal: answer === 'done' ? null : answer };
      const output = truncate(oneLine(outputTail.replace(/<<\w+>>/g, '')), 500) || 'no output';
      const message = `The probe ended before it could ${what} (${output}). Please report this.`;
      throw new CountercheckError('sandbox_unavailable', message);
    });
    return { facts: sandbox.facts, results };
  } finally {
    site.remove();
  }
}
