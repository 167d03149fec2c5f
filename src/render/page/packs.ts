import { constants, gzipSync } from 'node:zlib';

export const PACK_SIZE = 25;

/**
 * Values as base64 of gzipped JSON, in blocks that the page unpacks only when it needs them. So
 * neither a browser nor this process holds more than a few receipts in full.
 */
export class Packs {
  readonly #name: string;
  readonly #blocks: string[] = [];
  #pending: unknown[] = [];
  #size = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** In bytes of the page, so far. */
  get size(): number {
    return this.#size;
  }

  add(value: unknown): void {
    if (this.#pending.push(value) === PACK_SIZE) this.#pack();
  }

  toHtml(): string {
    if (this.#pending.length > 0) this.#pack();
    return this.#blocks.join('\n');
  }

  #pack(): void {
    const packed = gzipSync(JSON.stringify(this.#pending), { level: constants.Z_BEST_SPEED });
    const id = `${this.#name}-${this.#blocks.length}`;
    const block = `<script type="text/plain" id="${id}">${packed.toString('base64')}</script>`;
    this.#blocks.push(block);
    this.#size += block.length;
    this.#pending = [];
  }
}
