import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';

export const PACK_SIZE = 25;

// A large chunk lets zlib finish a pack on its own thread, while this one reads more receipts.
const OPTIONS = { level: constants.Z_BEST_SPEED, chunkSize: 512 * 1024 };

/**
 * Values as base64 of gzipped JSON, in blocks that the page unpacks only when it needs them. So
 * neither a browser nor this process holds more than a few receipts in full.
 */
export class Packs {
  readonly #name: string;
  readonly #blocks: string[] = [];
  readonly #pending: unknown[] = [];
  #packing: Promise<Buffer> | undefined;
  #size = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** How many bytes the finished packs add to the page. */
  get size(): number {
    return this.#size;
  }

  async add(value: unknown): Promise<void> {
    if (this.#pending.push(value) === PACK_SIZE) await this.#startPack();
  }

  async finish(): Promise<string[]> {
    if (this.#pending.length > 0) await this.#startPack();
    await this.#finishPack();
    return this.#blocks;
  }

  async #startPack(): Promise<void> {
    await this.#finishPack();
    this.#packing = promisify(gzip)(JSON.stringify(this.#pending.splice(0)), OPTIONS);
  }

  async #finishPack(): Promise<void> {
    if (!this.#packing) return;
    const packed = (await this.#packing).toString('base64');
    const id = `${this.#name}-${this.#blocks.length}`;
    this.#blocks.push(`<script type="text/plain" id="${id}">${packed}</script>`);
    this.#size += packed.length;
    this.#packing = undefined;
  }
}
