import { once } from 'node:events';
import { Socket } from 'node:net';
import pLimit from 'p-limit';
import { type Git, gitFailed, gitMissing, type GitProcess } from './run.js';

const ARGS = ['cat-file', '--batch'];
/** Up to this size, reading past an unwanted object is faster than starting git again. */
const LARGEST_SKIPPED = 1024 * 1024;

const lines = (ids: readonly string[]): string => ids.map((id) => `${id}\n`).join('');

interface Blobs {
  readonly contents: Map<string, Buffer>;
  /** Some id names no object here. */
  isAnyMissing: boolean;
}

/** The size of each object, or NaN for one that is missing. */
export async function sizesOf(git: Git, ids: readonly string[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const sizes = await git.text(['cat-file', '--batch-check=%(objectsize)'], { input: lines(ids) });
  return sizes.split('\n').map(Number);
}

/** One running `git cat-file --batch`, which answers each id with a line and then the object. */
class Batch {
  readonly #child: GitProcess;
  readonly #chunks: AsyncIterator<Buffer, undefined>;
  /** Resolves when git has ended, to the error for a read that this cuts short. */
  readonly #failure: Promise<Error>;
  #unread: Buffer = Buffer.alloc(0);

  constructor(git: Git) {
    const child = git.start(ARGS, 'pipe');
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    this.#child = child;
    this.#chunks = child.stdout[Symbol.asyncIterator]();
    this.#failure = once(child, 'close').then(() => gitFailed(ARGS, stderr), gitMissing);
  }

  get isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  ask(ids: readonly string[]): void {
    this.#child.stdin?.write(lines(ids));
  }

  async line(): Promise<string> {
    while (!this.#unread.includes('\n')) await this.#fill(this.#unread.length + 1);
    return (await this.bytes(this.#unread.indexOf('\n'))).toString('latin1');
  }

  /** The next `count` bytes. The line end that follows them is dropped. */
  async bytes(count: number): Promise<Buffer> {
    if (this.#unread.length <= count) await this.#fill(count + 1);
    const taken = this.#unread.subarray(0, count);
    this.#unread = this.#unread.subarray(count + 1);
    return taken;
  }

  async #fill(length: number): Promise<void> {
    const chunks = [this.#unread];
    for (let held = this.#unread.length; held < length;) {
      const chunk = (await this.#chunks.next().catch(() => undefined))?.value;
      if (!chunk) throw await this.#failure;
      chunks.push(chunk);
      held += chunk.length;
    }
    this.#unread = Buffer.concat(chunks);
  }

  /** An idle git must not keep Node running. It ends by itself when Node does. */
  keepNodeRunning(isWanted: boolean): void {
    const pipes = this.#child.stdio.filter((pipe) => pipe instanceof Socket);
    for (const handle of [this.#child, ...pipes]) handle[isWanted ? 'ref' : 'unref']();
  }

  stop(): void {
    this.#child.kill();
    this.#child.stdout.destroy();
  }
}

/** Reads blobs through one git that stays running, since starting git costs more than most reads. */
export class BlobReader {
  readonly #git: Git;
  readonly #inTurn = pLimit(1);
  #batch: Batch | undefined;

  constructor(git: Git) {
    this.#git = git;
  }

  /** Objects that are no blobs, or are larger than `limit`, are left out. */
  read(ids: readonly string[], limit: number): Promise<Blobs> {
    return this.#inTurn(async () => {
      try {
        const blobs: Blobs = { contents: new Map(), isAnyMissing: false };
        await this.#readInto(blobs, ids, limit);
        return blobs;
      } catch (error) {
        this.#stop();
        throw error;
      } finally {
        this.#batch?.keepNodeRunning(false);
      }
    });
  }

  /** Ends git once the reads that were asked for are done. A later read starts it again. */
  stop(): Promise<void> {
    return this.#inTurn(() => {
      this.#stop();
    });
  }

  #stop(): void {
    this.#batch?.stop();
    this.#batch = undefined;
  }

  async #readInto(blobs: Blobs, ids: readonly string[], limit: number): Promise<void> {
    if (ids.length === 0) return;
    const batch = this.#batch?.isRunning ? this.#batch : new Batch(this.#git);
    this.#batch = batch;
    batch.keepNodeRunning(true);
    batch.ask(ids);
    const isTooLarge = (size = 0): boolean => size > Math.max(limit, LARGEST_SKIPPED);
    for (const [at, id] of ids.entries()) {
      const [, type, digits] = (await batch.line()).split(' ');
      const size = Number(digits);
      if (digits === undefined) blobs.isAnyMissing = true;
      else if (isTooLarge(size)) {
        // Where there is one there may be many, and each would cost another start of git.
        this.#stop();
        const rest = ids.slice(at + 1);
        const sizes = await sizesOf(this.#git, rest);
        const wanted = rest.filter((_, index) => !isTooLarge(sizes[index]));
        return this.#readInto(blobs, wanted, limit);
      } else {
        const content = await batch.bytes(size);
        if (type === 'blob' && size <= limit) blobs.contents.set(id, content);
      }
    }
  }
}
