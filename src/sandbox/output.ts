import { createHash } from 'node:crypto';
import { escapeRegExp, printable, toLatin1 } from '../lib/text.js';
import type { CommandResult } from './command.js';
import { allSpellings, maskSecrets } from './mask.js';

const TAIL_BYTES = 8192;
/** More than the tail is held, so that it is masked before it is cut. */
const HELD_BYTES = 4 * TAIL_BYTES;
/** This much of a failed command's output is searched for errors. */
const SEARCHED_BYTES = 8 * 1024 * 1024;
const ERROR_CHARACTERS = 4096;
const ERROR_LINE = /(error|exception)\b(?![/-]|\.\w)|\b(fatal|panic|failed|fail|not ok)\b/i;
/** The line above an error may give its place, and those below its details. */
const CONTEXT = { above: 1, below: 5 };

/** A regular expression cannot hold a very long text, and the start of a secret is enough. */
const LONGEST_MATCH = 1000;

/** Hashes a command's output, and keeps only its errors and its end. Neither gives a secret away. */
export class OutputRecord {
  readonly #secrets: readonly string[];
  readonly #anySecret: RegExp;
  readonly #hash = createHash('sha256');
  /** The bytes that are not hashed yet, as `latin1`. */
  #pending = '';
  readonly #held: Buffer[] = [];
  #heldBytes = 0;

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
    this.#held.push(chunk);
    this.#heldBytes += chunk.length;
    while (this.#heldBytes - (this.#held[0]?.length ?? 0) >= SEARCHED_BYTES)
      this.#heldBytes -= this.#held.shift()?.length ?? 0;
  }

  end(hasFailed = true): Pick<CommandResult, 'outputTail' | 'outputSha256'> {
    this.#hashPending(0);
    const output = Buffer.concat(this.#held);
    const cutMark = output.length >= HELD_BYTES ? '…' : '';
    const ending = wholeCharacters(output.subarray(-HELD_BYTES));
    const masked = Buffer.from(maskSecrets(cutMark + ending, this.#secrets));
    const tail = wholeCharacters(masked.subarray(-TAIL_BYTES));
    const errors = hasFailed ? maskSecrets(errorsBeforeTail(output), this.#secrets) : '';
    return { outputTail: errors + tail, outputSha256: this.#hash.digest('hex') };
  }
}

/** The first and the last errors that the tail lacks. Later steps may print much after an error. */
function errorsBeforeTail(output: Buffer): string {
  if (output.length <= TAIL_BYTES) return '';
  const lines = wholeCharacters(output).split('\n');
  const linesInTail = wholeCharacters(output.subarray(-TAIL_BYTES)).split('\n').length - 1;
  const earlier = lines.slice(0, lines.length - linesInTail);
  let [all, done] = ['', 0];
  for (const [at, line] of earlier.entries()) {
    if (!ERROR_LINE.test(printable(line))) continue;
    const start = Math.max(done, at - CONTEXT.above);
    const gap = start > done ? ['…'] : [];
    done = at + 1 + CONTEXT.below;
    all += [...gap, ...earlier.slice(start, done), ''].join('\n');
  }
  const half = ERROR_CHARACTERS / 2;
  const kept = all.length > ERROR_CHARACTERS ? `${all.slice(0, half)}…\n…${all.slice(-half)}` : all;
  return kept && `${kept.toWellFormed()}…\n…`;
}

/** A cut may fall inside a character. */
function wholeCharacters(tail: Buffer): string {
  const start = tail.subarray(0, 4).findIndex((byte) => (byte & 0xc0) !== 0x80);
  return tail.subarray(Math.max(0, start)).toString();
}
