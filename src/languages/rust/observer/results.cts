import * as path from 'node:path';
import {
  type Failure,
  ReportFile,
  type Settings,
  type TestEvent,
} from '../../shared/observer/report-file.cjs';
import { DOCTEST, type Result, settle } from './libtest.cjs';
import { type Binary, hasOwnHarness, listTests, resolvePrinted, sourceOf } from './targets.cjs';
import type { Transcript } from './transcript.cjs';

export interface Ending {
  readonly succeeded: boolean;
  readonly failsFast: boolean;
}

export function writeReport(
  transcript: Transcript,
  settings: Settings,
  ending: Ending,
): ReportFile | null {
  const owners = transcript.attribute();
  const { binaries, started, crashed, error } = transcript;
  // Cargo's own configuration made it quiet, so no test has a name.
  const isSilent = started.length === 0 && transcript.documented.size === 0;
  if (isSilent && owners.size > 0) return null;

  const report = new ReportFile(settings, 'cargo');
  const folders = [process.cwd(), ...binaries.map((each) => path.dirname(each.manifest_path))];
  const places = new Places(settings.root, [...new Set(folders)]);
  const tests: TestEvent[] = [];
  const errors: Failure[] = [];
  let isWhole = true;
  for (const [block, binary] of owners) {
    const results = settle(block, () => (binary ? listTests(binary) : null));
    for (const result of results ?? []) tests.push(places.describe(result, binary));
    if (results && block.counts) continue;
    isWhole = false;
    if (binary && crashed.has(binary)) {
      errors.push({
        id: places.idOf(binary),
        message: 'The test binary ended before its summary.',
      });
    }
  }
  // A binary with a harness of its own is one test, judged by its exit code.
  const reporting = new Set(owners.values());
  for (const binary of started.filter((each) => !reporting.has(each) && hasOwnHarness(each))) {
    tests.push({ id: places.idOf(binary), outcome: crashed.has(binary) ? 'failed' : 'passed' });
  }
  const isExplained = errors.length > 0 || tests.some(({ outcome }) => outcome === 'failed');
  if (!ending.succeeded && !isExplained) {
    const file = error?.file && places.printed(error.file);
    errors.push({ ...error, id: file ?? 'cargo test', file });
  }

  for (const binary of started) report.loaded(places.idOf(binary));
  for (const test of tests) report.test(test);
  if (!ending.succeeded) for (const failure of errors) report.error(failure);
  if (ending.succeeded && !isWhole) report.flush();
  else report.end(!ending.succeeded && (!isWhole || hasUnstarted(transcript, ending)));
  return report;
}

function hasUnstarted({ binaries, started, documented }: Transcript, ending: Ending): boolean {
  if (started.length === 0 || started.length < binaries.length) return true;
  const libraries = binaries.filter(({ target }) => target.doctest);
  return ending.failsFast && libraries.some(({ target }) => !documented.has(target.name));
}

/** Gives tests their ids and files, relative to the repository's root. */
class Places {
  private readonly root: string;
  private readonly folders: readonly string[];

  constructor(root: string, folders: readonly string[]) {
    this.root = root;
    this.folders = folders;
  }

  idOf(binary: Binary): string {
    return path.relative(this.root, binary.target.src_path);
  }

  printed(file: string): string {
    return path.relative(this.root, resolvePrinted(file, this.folders));
  }

  describe({ name, outcome, detail }: Result, binary: Binary | undefined): TestEvent {
    const [, documented, item = '', docLine] = DOCTEST.exec(name) ?? [];
    const panic = outcome === 'failed' ? findPanic(detail) : null;
    if (documented) {
      const file = this.printed(documented);
      const id = `${file} - ${item && `${item} `}(doctest)`;
      return { id, outcome, file, ...(panic && { line: Number(docLine), message: panic.message }) };
    }
    if (!binary) return { id: name, outcome, message: panic?.message };
    const file = path.relative(this.root, sourceOf(binary, name));
    const line = panic?.file && this.printed(panic.file) === file ? panic.line : undefined;
    return { id: `${this.idOf(binary)}::${name}`, outcome, file, line, message: panic?.message };
  }
}

function findPanic(detail: string[]): { file: string | undefined; line: number; message: string } {
  const start = detail.findIndex((line) => /^thread '.* panicked at /.test(line));
  const [, file, line] = / (\S+):(\d+):\d+:?$/.exec(detail[start] ?? '') ?? [];
  const after = detail.slice(start + 1).filter((text) => text && !/RUST_BACKTRACE/.test(text));
  const end = after.indexOf('stack backtrace:');
  const lines = after.slice(0, end < 0 ? 3 : Math.min(end, 3));
  return { file, line: Number(line), message: lines.map((text) => text.trim()).join('\n') };
}
