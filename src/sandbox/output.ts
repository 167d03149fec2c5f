import { createHash } from 'node:crypto';
import { escapeRegExp, toLatin1 } from '../lib/text.js';
import type { CommandResult } from './command.js';
import { allSpellings, maskSecrets } from './mask.js';

const TAIL_BYTES = 8192;
/** More than the tail is held, so that it is masked before it is cut. */
const HELD_BYTES = 4 * TAIL_BYTES;

/** A regular expression cannot hold a very long text, and the start of a secret is enough. */
const LONGEST_MATCH = 1000;

/** Hashes a command's output, and keeps only its end. Neither gives a secret away. */
export class OutputRecord {
  readonly #secrets: readonly string[];
  readonly #anySecret: RegExp;
  readonly #hash = createHash('sha256');
  /** The bytes that are not hashed yet, as `latin1`. */
  #pending = '';
  #held = Buffer.alloc(0);

  constructor(secrets: readonly string[]) {
    const spellings = allSpellings(secrets)
      .map((secret) => escapeRegExp(toLatin1(secret).slice(0, LONGEST_MATCH)))
      .sort((a, b) => b.length - a.length);
    this.#secrets = secrets;
    this.#anySecret = new RegExp(spellings.join('|') || '^(?!)', 'g');
  }

  /** Leaves the last `kept` bytes, where a secret may have started that has not ended yet. */
  #hashPending(kept: number): void {
    const text = this.#pending;
    let done = 0;
    for (const { 0: secret, index } of text.matchAll(this.#anySecret)) {
      if (index >= text.length - kept) break;
      this.#hash.update(`${text.slice(done, index)}***`, 'latin1');
      done = index + secret.length;
    }
    const end = Math.max(done, text.length - kept);
    this.#hash.update(text.slice(done, end), 'latin1');
    this.#pending = text.slice(end);
  }

  push(chunk: Buffer): void {
    this.#pending += chunk.toString('latin1');
    this.#hashPending(LONGEST_MATCH);
    this.#held = Buffer.concat([this.#held, chunk.subarray(-HELD_BYTES)]).subarray(-HELD_BYTES);
  }

  end(): Pick<CommandResult, 'outputTail' | 'outputSha256'> {
    this.#hashPending(0);
    const cutMark = this.#held.length === HELD_BYTES ? '…' : '';
    const masked = maskSecrets(cutMark + wholeCharacters(this.#held), this.#secrets);
    return {
      outputTail: wholeCharacters(Buffer.from(masked).subarray(-TAIL_BYTES)),
      outputSha256: this.#hash.digest('hex'),
    };
  }
}

/** A cut may fall inside a character. */
function wholeCharacters(tail: Buffer): string {
  const start = tail.subarray(0, 4).findIndex((byte) => (byte & 0xc0) !== 0x80);
  return tail.subarray(Math.max(0, start)).toString();
}
