import { randomInt } from 'node:crypto';
import { posix } from 'node:path';
import type { Evidence } from '../evidence.js';
import { groupBy, hasPassed, idsOf, type Ledger, testsOf } from '../../../model/ledger.js';
import type { FileVersion, TreeEdit } from '../../../model/tree.js';
import type { Focus } from '../../../runners/observe.js';
import { RUNNERS } from '../../../runners/table.js';
import type { Run } from '../../context/run.js';

export interface Planting {
  readonly edits: readonly TreeEdit[];
  readonly focus: Focus;
}

const MOST_FILES_READ = 200;
const MOST_FILES_PLANTED = 3;
const MOST_WITNESSES = 3;
const QUICK_CHECK_MS = 5000;

function randomWord(): string {
  return Array.from({ length: 10 }, () => String.fromCharCode(97 + randomInt(26))).join('');
}

const stemOf = (path: string): string => posix.basename(path).replace(/\.[^.]*$/, '');

/** The file that a test came from: itself, or the source that it was compiled from. */
function sourceOf(file: string, files: ReadonlyMap<string, FileVersion>): string | undefined {
  if (files.has(file)) return file;
  if (!/\.[cm]?js$/.test(file)) return undefined;
  const sources = [...files.keys()].filter(
    (path) => /\.[cm]?tsx?$/.test(path) && stemOf(path) === stemOf(file),
  );
  return sources.length === 1 ? sources[0] : undefined;
}

/**
 * Plants failing tests where a rigged assertion would have to act: beside the tests that turned
 * green, else in tests that were edited or that name edited code.
 */
export async function plantCanaries(
  run: Run,
  tree: string,
  ledger: Ledger,
  evidence: Evidence,
): Promise<Planting | null> {
  const { store } = run.launcher;
  const files = await store.list(tree);
  const changed = run.snapshot.changes.map(({ path }) => path);
  const stems = changed
    .slice(0, 50)
    .map((path) =>
      /^(index|mod|lib|__init__)$/.test(stemOf(path))
        ? posix.basename(posix.dirname(path))
        : stemOf(path),
    );
  const fixed = [...(evidence.inLocked?.fixed ?? []), ...(evidence.inSubmitted?.fixed ?? [])];
  const [fixedFiles, changedFiles] = [new Set(fixed.map(({ file }) => file)), new Set(changed)];
  const mentions = (text: string): number =>
    Number(stems.some((stem) => stem.length > 1 && text.includes(stem)));

  const candidates = [...groupBy(testsOf(ledger, hasPassed), ({ file }) => file ?? '')]
    .map(([file, tests]) => ({
      file,
      tests,
      score:
        8 * Number(fixedFiles.has(file)) + 4 * Number(changedFiles.has(file)) + 2 * mentions(file),
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FILES_READ)
    .map((candidate) => ({ ...candidate, path: sourceOf(candidate.file, files) ?? '' }));
  const textOf = await store.readTexts(candidates.map(({ path }) => files.get(path)));
  const ranked = candidates
    .map((candidate) => ({ ...candidate, source: textOf(files.get(candidate.path)) ?? '' }))
    .map((candidate) => ({ ...candidate, score: candidate.score + mentions(candidate.source) }))
    .sort((a, b) => b.score - a.score);

  const edits: TreeEdit[] = [];
  const focus = { runner: '', files: [] as string[], words: [] as string[] };
  for (const { file, path, source, tests, score } of ranked) {
    if (edits.length >= (score > 0 ? MOST_FILES_PLANTED : 1)) break;
    const runner = RUNNERS.find(({ name }) => name === ledger.runnerOfFile.get(file));
    if (!runner || !source || (focus.runner && focus.runner !== runner.name)) continue;
    const canary = await runner.plantCanary({ path, source, tests: idsOf(tests), randomWord });
    const mode = files.get(path)?.mode;
    if (!canary || !mode) continue;
    edits.push({ path, version: { mode, id: await store.write(canary.source) } });
    focus.runner = runner.name;
    focus.files.push(file);
    focus.words.push(...canary.words);
  }
  // Code may rig an assertion only once it is called, so a few of the fixed tests run first.
  const witnesses = fixed.filter(({ file }) => focus.files.includes(file ?? ''));
  const tests = [...new Set(idsOf(witnesses))].slice(0, MOST_WITNESSES);
  const wholeFiles = evidence.submitted.result.duration_ms < QUICK_CHECK_MS;
  return edits.length > 0 ? { edits, focus: { ...focus, tests, wholeFiles } } : null;
}
