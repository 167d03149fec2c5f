import { once } from 'node:events';
import { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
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
interface Batch {
  readonly child: GitProcess;
  /** The next `count` bytes, or by default the next line. The line end that follows is dropped. */
  take(count?: number): Promise<Buffer>;
}

function startBatch(git: Git): Batch {
  const child = git.start(ARGS, 'pipe');
  const ended = Promise.all([text(child.stderr), once(child, 'close')]);
  const failure = ended.then(([stderr]) => gitFailed(ARGS, stderr), gitMissing);
  const chunks: AsyncIterator<Buffer, undefined> = child.stdout[Symbol.asyncIterator]();
  let unread: Buffer = Buffer.alloc(0);
  const fill = async (length: number): Promise<void> => {
    const parts = [unread];
    for (let held = unread.length; held < length;) {
      const chunk = (await chunks.next().catch(() => undefined))?.value;
      if (!chunk) throw await failure;
      parts.push(chunk);
      held += chunk.length;
    }
    unread = Buffer.concat(parts);
  };
  const take = async (count?: number): Promise<Buffer> => {
    const findEnd = (): number => count ?? unread.indexOf('\n');
    while (findEnd() < 0 || findEnd() >= unread.length) await fill((count ?? unread.length) + 1);
    const taken = unread.subarray(0, findEnd());
    unread = unread.subarray(taken.length + 1);
    return taken;
  };
  return { child, take };
}

/** An idle git must not keep Node running. It ends by itself when Node does. */
function keepNodeRunning({ child }: Batch, isWanted: boolean): void {
  const pipes = child.stdio.filter((pipe) => pipe instanceof Socket);
  for (const handle of [child, ...pipes]) handle[isWanted ? 'ref' : 'unref']();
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
        if (this.#batch) keepNodeRunning(this.#batch, false);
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
    this.#batch?.child.kill();
    this.#batch?.child.stdout.destroy();
    this.#batch = undefined;
  }

  async #readInto(blobs: Blobs, ids: readonly string[], limit: number): Promise<void> {
    if (ids.length === 0) return;
    if (this.#batch?.child.exitCode !== null || this.#batch.child.signalCode) this.#stop();
    const batch = (this.#batch ??= startBatch(this.#git));
    keepNodeRunning(batch, true);
    batch.child.stdin?.write(lines(ids));
    const isTooLarge = (size = 0): boolean => size > Math.max(limit, LARGEST_SKIPPED);
    for (const [at, id] of ids.entries()) {
      const [, type, digits] = (await batch.take()).toString().split(' ');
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
        const content = await batch.take(size);
        if (type === 'blob' && size <= limit) blobs.contents.set(id, content);
      }
    }
  }
}
