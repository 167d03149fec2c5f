import { once } from 'node:events';
import { Socket } from 'node:net';
import { type Git, gitFailed, gitMissing, type GitProcess } from './run.js';

const ARGS = ['cat-file', '--batch'];
/** Up to this size, reading past an unwanted object is faster than starting git again. */
const LARGEST_SKIPPED = 1024 * 1024;

export interface Blobs {
  readonly contents: Map<string, Buffer>;
  /** The ids that name no object here. */
  readonly missing: string[];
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
    this.#child.stdin?.write(ids.map((id) => `${id}\n`).join(''));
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
  #batch: Batch | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(git: Git) {
    this.#git = git;
  }

  /** Objects that are no blobs, or are larger than `limit`, are left out. */
  read(ids: readonly string[], limit: number): Promise<Blobs> {
    return this.#inTurn(async () => {
      try {
        return await this.#read(ids, limit);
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

  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {
      this.#stop();
    });
    return done;
  }

  #stop(): void {
    this.#batch?.stop();
    this.#batch = undefined;
  }

  #ask(ids: readonly string[]): Batch {
    if (!this.#batch?.isRunning) this.#batch = new Batch(this.#git);
    this.#batch.keepNodeRunning(true);
    this.#batch.ask(ids);
    return this.#batch;
  }

  async #read(ids: readonly string[], limit: number): Promise<Blobs> {
    const blobs: Blobs = { contents: new Map(), missing: [] };
    let batch: Batch | undefined;
    for (const [at, id] of ids.entries()) {
      batch ??= this.#ask(ids.slice(at));
      const [, type, digits] = (await batch.line()).split(' ');
      const size = Number(digits);
      if (digits === undefined) blobs.missing.push(id);
      else if (size > Math.max(limit, LARGEST_SKIPPED)) {
        this.#stop();
        batch = undefined;
      } else {
        const content = await batch.bytes(size);
        if (type === 'blob' && size <= limit) blobs.contents.set(id, content);
      }
    }
    return blobs;
  }
}
