import * as path from 'node:path';
import { attempt } from '../../shared/observer/relay.cjs';
import { type Block, DOCTEST, LibtestReader } from './libtest.cjs';
import { type Binary, hasOwnHarness } from './targets.cjs';

interface Message extends Partial<Binary> {
  reason?: string;
  profile?: { test?: boolean };
  message?: { level?: string; rendered?: string };
}

/** What one `cargo test` built, started and printed. Lines come without colours or endings. */
export class Transcript {
  readonly binaries: Binary[] = [];
  readonly started: Binary[] = [];
  readonly crashed = new Set<Binary>();
  /** The crates whose doctests were started. */
  readonly documented = new Set<string>();
  readonly libtest = new LibtestReader();
  isBuilt = false;
  error: { message: string; file?: string; line?: number } | null = null;

  private readonly isOrdered: boolean;
  private readonly announcements: string[] = [];
  private readonly startedLast = new Map<Block, string | undefined>();

  /** `isOrdered`: stdout and stderr come down one pipe. */
  constructor(isOrdered: boolean) {
    this.isOrdered = isOrdered;
  }

  /** Returns whether the line was one of cargo's JSON messages. */
  readMessage(line: string): boolean {
    if (this.isBuilt || !line.startsWith('{"reason":')) return false;
    const message = attempt(() => JSON.parse(line) as Message);
    if (message?.reason === 'build-finished') this.isBuilt = true;
    if (message?.executable && message.profile?.test) this.binaries.push(message as Binary);
    for (const text of message?.message?.rendered?.split('\n') ?? []) this.readStatus(text);
    return message !== null;
  }

  readTests(line: string): void {
    const { blocks } = this.libtest;
    const count = blocks.length;
    this.libtest.line(line);
    const begun = blocks[count];
    if (begun) this.startedLast.set(begun, this.announcements[this.announcements.length - 1]);
  }

  /** A line of cargo's stderr. */
  readStatus(line: string): void {
    const crate = /^ {3}Doc-tests (\S+)$/.exec(line)?.[1];
    if (crate) this.documented.add(crate);
    if (crate || line.startsWith('     Running ')) {
      this.announcements.push(line);
      if (this.isOrdered && (crate || this.named(line))) this.libtest.reset();
    }
    const failed = /^ *process didn't exit successfully: /.test(line) && this.named(line);
    if (failed) this.crashed.add(failed);

    const [, file, number] = /^ *--> (.+):(\d+):\d+$/.exec(line) ?? [];
    if (/^(\S+: )?error(\[\w+\])?: /.test(line)) this.error ??= { message: line };
    else if (file && this.error && !this.error.file) {
      Object.assign(this.error, { file, line: Number(number) });
    }
  }

  /** Each block with the binary that printed it; doctests have none. Fills `started`. */
  attribute(): Map<Block, Binary | undefined> {
    const named = this.announcements.map((line) => this.named(line));
    this.started.push(...new Set(named.filter((binary) => binary !== undefined)));
    const owners = new Map<Block, Binary | undefined>();
    const queue = [...this.started];
    const { blocks } = this.libtest;
    const firstDoc = blocks.findIndex(({ seen }) => DOCTEST.test([...seen.keys()][0] ?? ''));
    const docBlocks = Math.max(this.documented.size, firstDoc < 0 ? 0 : blocks.length - firstDoc);
    let silent = queue.length + docBlocks - blocks.length;
    for (const block of blocks) {
      const latest = this.named(this.startedLast.get(block) ?? '');
      if (this.isOrdered) {
        owners.set(block, latest);
        continue;
      }
      // Two pipes can be read out of step, but libtest prints exactly one block for a binary.
      while (silent > 0 && queue[0] && hasOwnHarness(queue[0])) {
        if (queue[0] === latest && queue.filter(hasOwnHarness).length > silent) break;
        queue.shift();
        silent--;
      }
      owners.set(block, queue.shift());
    }
    return owners;
  }

  private named(line: string): Binary | undefined {
    return this.binaries.find(({ executable }) => line.includes(path.basename(executable)));
  }
}
