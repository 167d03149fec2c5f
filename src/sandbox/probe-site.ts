import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, createServer, type ListenOptions } from 'node:net';
import path from 'node:path';
import type { Host } from '../lib/host.js';
import type { Row } from './capabilities.js';
import type { Command } from './command.js';
import { createShortFolder } from './paths.js';

/** Seatbelt guards Countercheck's usual prefix by name, and these folders stand for other programs'. */
const PREFIX = 'probe-site-';
/** More than Seatbelt searches for FIFOs. */
const CROWD = 600;
const TIME_LIMIT_MS = 150_000;

const FILES = `HOME/notes HOME/.ssh/id HOME/tool/file CHECKOUT/file CHECKOUT/lent/file CACHE/file
  COPY/a/fixed/file HOST_TMP/tool/bin/file HOST_TMP/tool/lib/file`.split(/\s+/);

/**
 * A made-up home folder, checkout and copy, with the files, FIFOs and servers that the rows of the
 * table aim at. No row reaches anything of the user's.
 */
export class ProbeSite {
  readonly #machine: Host;
  readonly #places = new Map<string, string>();
  readonly #undo: (() => void)[] = [];

  constructor(machine: Host) {
    this.#machine = machine;
  }

  /** The machine, as it would be for a user with this home folder. */
  get host(): Host {
    const PATH = `${this.locate('HOST_TMP/tool/bin')}:${this.#machine.env.PATH ?? '/usr/bin:/bin'}`;
    const [home, cacheDir] = [this.locate('HOME'), this.locate('CACHE')];
    return { ...this.#machine, env: { PATH }, home, cacheDir, copiesDir: cacheDir };
  }

  locate(target: string): string {
    return target.replace(/[A-Z_]{3,}/g, (name) => this.#places.get(name) ?? name);
  }

  /** A command that is confined as a check is. */
  command(argv: Command['argv']): Command {
    const locate = (...targets: string[]): string[] => targets.map((it) => this.locate(it));
    return {
      argv,
      cwd: this.locate('COPY'),
      env: {},
      timeoutMs: TIME_LIMIT_MS,
      network: false,
      tempDir: this.locate('TEMP'),
      writable: locate('COPY', 'HOME/tool'),
      hidden: locate('CHECKOUT', 'CACHE'),
      readable: locate('ROOT', 'CHECKOUT/lent', 'COPY/a/fixed'),
      secrets: [],
    };
  }

  /** Call `remove` afterwards, even if this fails. */
  async build(rows: readonly Row[]): Promise<void> {
    await this.#makePlaces();
    for (const file of FILES) writeFileSync(this.#makeParent(file), 'text');
    for (let at = 0; at < CROWD; at++) writeFileSync(this.locate(`CROWDED/${at}`), '');
    for (const [, action, target] of rows) {
      if (target.includes('UNIQUE')) this.#own(this.locate(target));
      if (action === 'alter') writeFileSync(this.#makeParent(target), 'text', { flag: 'wx' });
      if (action === 'connect' && !target.includes(':')) {
        await this.#listen({ path: this.#makeParent(target) });
      }
      if (action !== 'readFifo' && action !== 'writeFifo') continue;
      execFileSync('/usr/bin/mkfifo', [this.#makeParent(target)], { env: {} });
      if (!target.startsWith('ELSEWHERE')) continue;
      const held = openSync(this.locate(target), 'r+');
      this.#undo.push(() => {
        closeSync(held);
      });
    }
  }

  remove(): void {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }

  async #makePlaces(): Promise<void> {
    const folderIn = (parent: string): string =>
      this.#own(realpathSync(mkdtempSync(path.join(parent, PREFIX))));
    // Seatbelt opens /tmp only if the copy lies elsewhere, and the cache's path is too long for a socket.
    const root = folderIn('/var/tmp');
    const { userFolders } = this.#machine;
    const places = {
      ROOT: root,
      HOME: `${root}/home`,
      CHECKOUT: `${root}/checkout`,
      CACHE: `${root}/cache`,
      // No character of a path may be read as part of the sandbox's rules.
      COPY: `${root}/cache/a"b\\)`,
      ELSEWHERE: `${root}/srv`,
      TEMP: this.#own(createShortFolder()),
      OTHER_TEMP: this.#own(createShortFolder()),
      TMP: realpathSync('/tmp'),
      HOST_TMP: folderIn('/tmp'),
      CROWDED: folderIn('/tmp'),
      USER_TEMP: realpathSync(userFolders?.temp ?? '/tmp'),
      USER_CACHE: realpathSync(userFolders?.cache ?? '/var/tmp'),
      UNIQUE: `${path.basename(root)}-new`,
      TCP_PORT: String(((await this.#listen({ host: '127.0.0.1', port: 0 })) as AddressInfo).port),
      UDP_PORT: String(await this.#echo()),
    };
    for (const [name, place] of Object.entries(places)) this.#places.set(name, place);
  }

  #own(file: string): string {
    this.#undo.push(() => {
      rmSync(file, { recursive: true, force: true });
    });
    return file;
  }

  #makeParent(target: string): string {
    const file = this.locate(target);
    mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }

  async #listen(at: ListenOptions): Promise<AddressInfo | string | null> {
    const server = createServer((link) => link.destroy());
    this.#undo.push(() => server.close());
    await once(server.listen(at), 'listening');
    return server.address();
  }

  async #echo(): Promise<number> {
    const socket = createSocket('udp4', (text, from) => {
      socket.send(text, from.port, from.address);
    });
    this.#undo.push(() => socket.close());
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    return socket.address().port;
  }
}
