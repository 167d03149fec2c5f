/** A line of `go test -json`. */
export interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

export interface GoTest {
  readonly name: string;
  readonly parent: GoTest | undefined;
  /** Its log lines and its subtests, in the order that go prints them. */
  readonly items: (string | GoTest)[];
  state: 'run' | 'pause' | 'pass' | 'fail' | 'skip';
  /** Its `--- PASS` line. */
  result: string;
}

export interface Display {
  readonly verbose: boolean;
  /** Whether more than the `ok` line of a passing package is shown. */
  readonly showsPassing: boolean;
}

const PROGRESS = /^=== (RUN|PAUSE|CONT|NAME) /;
const HIDDEN_START = /=== RUN {3}(\S+)\n$/;
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)\n$/;
const LOG = /^ {4}\S+:\d+: /;

/** One package's tests, and its output as it would have been without -json. */
export class PackageRun {
  readonly tests: GoTest[] = [];
  state: 'run' | 'pass' | 'fail' | 'skip' = 'run';
  /** The first panic or fatal error, or else the first line that belongs to no test. */
  complaint = '';
  hasCrashed = false;

  private readonly display: Display;
  private readonly latest = new Map<string, GoTest>();
  private output: (string | GoTest)[] = [];
  private unfinished = '';
  private logging: GoTest | undefined;
  private lastNamed: GoTest | undefined;
  /** From Go 1.20, events are framed, and subtests' results come before their parent's. */
  private isFramed = false;
  private isSummedUp = false;

  constructor(display: Display) {
    this.display = display;
  }

  add({ Action: action, Test: name, Output: output = '' }: GoEvent): void {
    const test = name === undefined ? undefined : this.latest.get(name);
    if (action === 'start') this.isFramed = true;
    else if (action === 'run' && name) this.begin(name);
    else if (action === 'output') this.addText(output, test);
    else if (action === 'pause' && test) test.state = 'pause';
    else if (action === 'cont' && test?.state === 'pause') test.state = 'run';
    else if (action === 'pass' || action === 'fail' || action === 'skip') {
      // A test that ends the process is given the package's result.
      if (name === undefined || this.isSummedUp) this.state = action;
      else if (test) test.state = action;
    }
  }

  /** The output that is ready and has not been taken yet. */
  takeOutput(isOver = this.state !== 'run'): string {
    if (!isOver && !this.display.showsPassing) return '';
    const waiting = this.output.findIndex((item) => typeof item !== 'string' && isOpen(item));
    const ready = this.output.splice(0, isOver || waiting < 0 ? this.output.length : waiting);
    if (this.state === 'pass' && !this.display.showsPassing) ready.splice(0, ready.length - 1);
    return ready.map((item) => this.render(item, '')).join('');
  }

  private begin(name: string): void {
    let parent: GoTest | undefined;
    for (
      let end = name.lastIndexOf('/');
      end > 0 && !parent;
      end = name.lastIndexOf('/', end - 1)
    ) {
      const candidate = this.latest.get(name.slice(0, end));
      if (candidate && isOpen(candidate)) parent = candidate;
    }
    const test: GoTest = { name, parent, items: [], state: 'run', result: '' };
    this.latest.set(name, test);
    this.tests.push(test);
    if (!this.isFramed) parent?.items.push(test);
  }

  private addText(text: string, test: GoTest | undefined): void {
    const isMark = this.isFramed && (PROGRESS.test(text) || RESULT.exec(text)?.index === 0);
    if (isMark && this.unfinished) this.output.push(this.unfinished);
    const line = isMark ? text : this.unfinished + text;
    // A long line comes in several events.
    this.unfinished = line.endsWith('\n') ? '' : line;
    if (!this.unfinished) this.addLine(line, test);
  }

  private addLine(line: string, test: GoTest | undefined): void {
    const { verbose } = this.display;
    this.isSummedUp = /^(ok {2}|FAIL)\t\S+\t[\d.]+s/.test(line);
    const isLog = LOG.test(line) || (this.logging === test && line.startsWith('        '));
    this.logging = isLog ? test : undefined;
    if (test && isLog) {
      test.items.push(line);
      const isSwitch = this.isFramed && this.lastNamed !== test;
      if (verbose) this.output.push(isSwitch ? `=== NAME  ${test.name}\n${line}` : line);
      this.lastNamed = test;
    } else if (PROGRESS.test(line)) {
      this.lastNamed = test;
      const isBenchmark = test?.name.startsWith('Benchmark');
      if (verbose && !isBenchmark) this.output.push(line);
    } else if (!this.isFramed && HIDDEN_START.test(line)) {
      this.begin(HIDDEN_START.exec(line)?.[1] ?? '');
      this.output.push(verbose ? line : line.replace(HIDDEN_START, ''));
    } else if (!this.addResult(line)) {
      const isCrash = /^(panic|fatal error): /.test(line);
      if (isCrash ? !this.hasCrashed : !test && !this.complaint) this.complaint = line.trim();
      this.hasCrashed ||= isCrash;
      if (verbose || !/^Benchmark\S*\n$/.test(line)) this.output.push(line);
    }
  }

  private addResult(line: string): boolean {
    const match = RESULT.exec(line);
    const test = this.latest.get(match?.[2] ?? '');
    if (!match || !test || test.result) return false;
    test.result = match[0];
    const before = line.slice(0, match.index);
    if (before.trim()) this.output.push(before);
    // A print with no line ending can hide the result from go itself.
    test.state = match[1]?.toLowerCase() as GoTest['state'];
    if (!test.parent) {
      this.output.push(test);
      this.lastNamed = test;
    } else if (this.isFramed) test.parent.items.push(test);
    return true;
  }

  private render(item: string | GoTest, indent: string): string {
    if (typeof item === 'string') return indent + item;
    const { verbose } = this.display;
    if (!verbose && !item.result.startsWith('--- FAIL')) return '';
    const inner = item.items.map((each) => {
      if (typeof each !== 'string') return each.result && this.render(each, `${indent}    `);
      return verbose ? '' : indent + each;
    });
    return indent + item.result + inner.join('');
  }
}

export function isOpen(test: GoTest): boolean {
  return test.state === 'run' || test.state === 'pause';
}
