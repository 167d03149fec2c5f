import { createHash } from 'node:crypto';
import type { Command, CommandResult } from './command.js';
import { allSpellings, maskSecrets } from './mask.js';

const MASK = Buffer.from('***');

/** Masks whole secrets in a stream. The result is the same however the stream is cut into chunks. */
export class Masker {
  private readonly secrets: Buffer[];
  /** Bytes that may be the start of a secret. */
  private held = Buffer.alloc(0);
  /** How many of the held bytes a mask already stands for. */
  private covered = 0;

  constructor(secrets: readonly string[]) {
    this.secrets = allSpellings(secrets).map((secret) => Buffer.from(secret));
  }

  push(chunk: Buffer): Buffer {
    if (this.secrets.length === 0) return chunk;
    const data = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    return this.release(data, Math.min(...this.secrets.map((secret) => unfinished(data, secret))));
  }

  end(): Buffer {
    return this.release(this.held, this.held.length);
  }

  private release(data: Buffer, cut: number): Buffer {
    const matches: [start: number, end: number][] = [];
    for (const secret of this.secrets) {
      for (let at = data.indexOf(secret); at >= 0 && at < cut; at = data.indexOf(secret, at + 1)) {
        matches.push([at, at + secret.length]);
      }
    }
    const parts: Buffer[] = [];
    let done = this.covered;
    for (const [start, end] of matches.sort((a, b) => a[0] - b[0])) {
      if (start >= done) parts.push(data.subarray(done, start), MASK);
      done = Math.max(done, end);
    }
    const rest = data.subarray(done, Math.max(done, cut));
    this.held = Buffer.from(data.subarray(cut));
    this.covered = Math.max(0, done - cut);
    return parts.length > 0 ? Buffer.concat([...parts, rest]) : rest;
  }
}

/** The offset at which `data` ends with a prefix of the secret, or its length if it does not. */
function unfinished(data: Buffer, secret: Buffer): number {
  for (let at = Math.max(0, data.length - secret.length + 1); at < data.length; at++) {
    if (
      data[at] === secret[0] &&
      secret.compare(data, at, data.length, 0, data.length - at) === 0
    ) {
      return at;
    }
  }
  return data.length;
}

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
