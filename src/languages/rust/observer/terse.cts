import { TEST_LINE } from './libtest.cjs';

const COLUMNS = 87;

/** Turns libtest's line for each test back into the dots that `--quiet` prints. */
export class TerseWriter {
  private total = 0;
  private done = 0;
  private column = 0;
  /** What tests printed is being shown. */
  private isQuoting = false;
  private waiting: string | null = null;

  /** `plain` is the line without its colours and its ending. */
  rewrite(raw: string, plain: string): string {
    if (/^(failures|successes):$/.test(plain)) this.isQuoting = true;
    if (plain.startsWith('test result: ')) this.isQuoting = false;
    if (this.isQuoting) return raw;
    const announced = /^running (\d+) tests?$/.exec(plain)?.[1];
    if (announced) [this.total, this.done, this.column] = [Number(announced), 0, 0];
    const match = this.done < this.total && plain.includes(' ... ') ? TEST_LINE.exec(plain) : null;
    const name = match?.[1] ?? this.waiting;
    if (!name) return raw;

    const rest = match?.[2] ?? plain;
    const before = match ? plain.slice(0, match.index) : '';
    const status = /^ignored(?:, .*)?$|(?:ok|FAILED)$/.exec(rest);
    this.waiting = status ? null : name;
    if (!status) return match ? `${before}${rest}\n` : raw;
    return before + rest.slice(0, status.index) + this.mark(name, status[0]);
  }

  private mark(name: string, status: string): string {
    if (status === 'FAILED') {
      const progress = this.column > 0 ? this.endRow() : '';
      this.done++;
      return `${progress}${name} --- FAILED\n`;
    }
    this.done++;
    return (status === 'ok' ? '.' : 'i') + (++this.column === COLUMNS ? this.endRow() : '');
  }

  private endRow(): string {
    this.column = 0;
    return ` ${this.done}/${this.total}\n`;
  }
}
