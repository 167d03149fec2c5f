import { createHash } from 'node:crypto';
import type { Command, CommandResult } from './command.js';
import { Masker } from './mask.js';

const TAIL_BYTES = 8192;

/** Masks and hashes a command's output, and keeps only its end. */
export class OutputRecord {
  private readonly masker: Masker;
  private readonly onOutput: Command['onOutput'];
  private readonly hash = createHash('sha256');
  private tail = Buffer.alloc(0);

  constructor({ secrets, onOutput }: Pick<Command, 'secrets' | 'onOutput'>) {
    this.masker = new Masker(secrets);
    this.onOutput = onOutput;
  }

  push(chunk: Buffer): void {
    this.keep(this.masker.push(chunk));
    this.onOutput?.(chunk);
  }

  end(): Pick<CommandResult, 'outputTail' | 'outputSha256'> {
    this.keep(this.masker.end());
    // The cut may fall inside a character.
    const start = this.tail.subarray(0, 4).findIndex((byte) => (byte & 0xc0) !== 0x80);
    const outputTail = this.tail.subarray(Math.max(0, start)).toString();
    return { outputTail, outputSha256: this.hash.digest('hex') };
  }

  private keep(masked: Buffer): void {
    if (masked.length === 0) return;
    this.hash.update(masked);
    this.tail = Buffer.concat([this.tail, masked.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }
}
