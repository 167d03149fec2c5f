import { randomInt } from 'node:crypto';
import { posix } from 'node:path';
import { groupBy } from '../../../lib/collections.js';
import { type Ledger, testsOf } from '../../../model/ledger.js';
import { distinctIds, hasPassed, idsOf, type TestResult } from '../../../model/test-report.js';
import type { TestSelection } from '../../../runners/observe.js';
import { RUNNERS } from '../../../runners/table.js';
import type { Change } from '../../3-plan/change.js';
import { sourceOf, stemOf, TYPE_TEST } from '../test-files.js';

/** New tests go `beside` the file's own. Where a filter keeps those out, assertions go `inside` them. */
export type Placement = 'beside' | 'inside';

export interface Planting {
  readonly edits: ReadonlyMap<string, string>;
  readonly select: TestSelection;
  /** Whether a reported test is one that must fail. */
  readonly isPlanted: (test: TestResult) => boolean;
}

/** A run of one check, and the tree that it ran on. */
export interface Ground {
  readonly tree: string;
  readonly ledger: Ledger;
  readonly durationMs: number;
  /** Tests that the change turned green. */
  readonly fixed: readonly TestResult[];
}

const MOST_FILES_READ = 200;
const MOST_FILES_PLANTED = 3;
const MOST_WITNESSES = 3;
const QUICK_CHECK_MS = 5000;

function randomWord(): string {
  return Array.from({ length: 10 }, () => String.fromCharCode(97 + randomInt(26))).join('');
}

interface Site {
  /** As the runner reports it, which may be a compiled form of `path`. */
  readonly file: string;
  readonly path: string;
  readonly source: string;
  readonly tests: readonly TestResult[];
  readonly score: number;
}

/**
 * Test files, by how likely a rigged assertion is to act there: those with tests that turned green,
 * then those that were edited, then those that name edited code.
 */
async function rankSites({ snapshot, trees }: Change, ground: Ground): Promise<Site[]> {
  const files = await trees.list(ground.tree);
  const changed = snapshot.changes.map(({ path }) => path);
  const stems = changed
    .slice(0, 50)
    .map((path) =>
      /^(index|mod|lib|__init__)$/.test(stemOf(path))
        ? posix.basename(posix.dirname(path))
        : stemOf(path),
    );
  const fixedFiles = new Set(ground.fixed.map(({ file }) => file));
  const changedFiles = new Set(changed);
  const mentions = (text: string): number =>
    Number(stems.some((stem) => stem.length > 1 && text.includes(stem)));
  const scoreOf = (file: string): number =>
    8 * Number(fixedFiles.has(file)) + 4 * Number(changedFiles.has(file)) + 2 * mentions(file);

  const candidates = [...groupBy(testsOf(ground.ledger, hasPassed), ({ file }) => file ?? '')]
    .filter(([file]) => !TYPE_TEST.test(file))
    .map(([file, tests]) => ({ file, tests, score: scoreOf(file) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FILES_READ)
    .map((candidate) => ({ ...candidate, path: sourceOf(candidate.file, files) ?? '' }));
  const textOf = await trees.readTexts(candidates.map(({ path }) => files.get(path)));
  return candidates
    .map((candidate) => ({ ...candidate, source: textOf(files.get(candidate.path)) ?? '' }))
    .map((site) => ({ ...site, score: site.score + mentions(site.source) }))
    .sort((a, b) => b.score - a.score);
}

export async function plantCanaries(
  change: Change,
  ground: Ground,
  placement: Placement,
): Promise<Planting | null> {
  const edits = new Map<string, string>();
  const [runners, files, words, hosts] = [[], [], [], []] as [
    string[],
    string[],
    string[],
    string[],
  ];
  const fixedIds = new Set(idsOf(ground.fixed));
  for (const { file, path, source, tests, score } of await rankSites(change, ground)) {
    if (edits.size >= (score > 0 ? MOST_FILES_PLANTED : 1)) break;
    const runner = RUNNERS.find(({ name }) => name === ground.ledger.runnerOfFile.get(file));
    // A command may stop at the first runner that fails, so all are planted under one.
    if (!runner || !source || runners.some((name) => name !== runner.name)) continue;
    const ids = idsOf(tests).sort((a, b) => Number(fixedIds.has(b)) - Number(fixedIds.has(a)));
    const site = { path, source, tests: ids, randomWord };
    const planted = await (placement === 'beside'
      ? runner.plantCanary(site)
      : runner.plantInside(site));
    if (!planted) continue;
    edits.set(path, planted.source);
    runners[0] = runner.name;
    files.push(file);
    if ('words' in planted) words.push(...planted.words);
    else hosts.push(...planted.tests);
  }
  if (edits.size === 0) return null;
  // Code may rig an assertion only once it is called, so a few of the fixed tests run first.
  const witnesses = distinctIds(ground.fixed.filter(({ file }) => files.includes(file ?? '')));
  const tests = [...witnesses.slice(0, MOST_WITNESSES), ...hosts];
  const hostIds = new Set(hosts);
  return {
    edits,
    select: { runners, files, words, tests, wholeFiles: ground.durationMs < QUICK_CHECK_MS },
    isPlanted: ({ id }) => hostIds.has(id) || words.some((word) => id.includes(word)),
  };
}
