import { createHash } from 'node:crypto';
import type { Command, CommandResult } from './command.js';
import { Masker } from './mask-stream.js';
import { maskSecrets } from './mask.js';

const TAIL_BYTES = 8192;
/** More than the tail is held, so that it is masked before it is cut. */
const HELD_BYTES = 4 * TAIL_BYTES;

/** Masks and hashes a command's output, and keeps only its end. */
export class OutputRecord {
  private readonly masker: Masker;
  private readonly command: Pick<Command, 'secrets' | 'onOutput'>;
  private readonly hash = createHash('sha256');
  private held = Buffer.alloc(0);

  constructor(command: OutputRecord['command']) {
    this.masker = new Masker(command.secrets);
    this.command = command;
  }

  push(chunk: Buffer): void {
    this.hash.update(this.masker.push(chunk));
    this.held = Buffer.concat([this.held, chunk.subarray(-HELD_BYTES)]).subarray(-HELD_BYTES);
    this.command.onOutput?.(chunk);
  }

  end(): Pick<CommandResult, 'outputTail' | 'outputSha256'> {
    const cutMark = this.held.length === HELD_BYTES ? '…' : '';
    const masked = maskSecrets(cutMark + wholeCharacters(this.held), this.command.secrets);
    return {
      outputTail: wholeCharacters(Buffer.from(masked).subarray(-TAIL_BYTES)),
      outputSha256: this.hash.update(this.masker.end()).digest('hex'),
    };
  }
}

/** A cut may fall inside a character. */
function wholeCharacters(tail: Buffer): string {
  const start = tail.subarray(0, 4).findIndex((byte) => (byte & 0xc0) !== 0x80);
  return tail.subarray(Math.max(0, start)).toString();
}
