import type { Coverage, Forbid } from '../../config/schema.js';
import { finding } from '../../findings/finding.js';
import { type ObjectStore, readInBatches } from '../../git/object-store.js';
import { tidyPattern } from '../../lib/globs.js';
import { decodeText } from '../../lib/text.js';
import type { Snapshot } from '../../model/snapshot.js';
import { SUBMODULE_MODE, SYMLINK_MODE } from '../../model/tree.js';
import { type Inspection, inspection } from '../result.js';
import { finishesWithin } from '../time-limit.js';
import { CoverageRule, type List } from './coverage.js';
import {
  LARGEST_FILE_MIB,
  type ScanFile,
  ScanFiles,
  type ScanGaps,
  type ScanRule,
} from './files.js';
import { ForbidRule, LineSearch } from './forbid.js';
import { readContent } from './reader.js';

const TIME_LIMIT_SECS = 300;
const LONGEST_LINK = 4096;
const LARGEST_LIST = 1024 * 1024;

interface ScanSource {
  readonly store: ObjectStore;
  readonly snapshot: Pick<Snapshot, 'tree' | 'baseTree' | 'changes' | 'lfsPointers'>;
  /** The tree that holds the rules. Lists are read from it, so that a change cannot shorten them. */
  readonly rulesTree: string;
  readonly secrets?: readonly string[];
  readonly signal?: AbortSignal | undefined;
  readonly seconds?: number;
}

async function listFiles(store: ObjectStore, tree: string): Promise<ScanFiles> {
  const files = await store.list(tree);
  const links = [...files].filter(([, { mode }]) => mode === SYMLINK_MODE);
  const ids = links.map(([, { id }]) => id);
  const targets = await store.read(ids, LONGEST_LINK);
  const targetOf = (id: string): string => targets.get(id)?.toString() ?? '/';
  return new ScanFiles(files, new Map(links.map(([path, { id }]) => [path, targetOf(id)])));
}

async function readList({ store, rulesTree }: ScanSource, name: string): Promise<List> {
  const path = tidyPattern(name);
  const version = (await store.list(rulesTree)).get(path);
  if (!version)
    return { problem: 'is not a file of the base', remedy: 'commit it with the check file' };
  const isPlain = ![SYMLINK_MODE, SUBMODULE_MODE].includes(version.mode);
  const bytes = isPlain && (await store.read([version.id], LARGEST_LIST)).get(version.id);
  const text = bytes ? decodeText(bytes) : undefined;
  if (text !== undefined && !text.includes('\0')) return { text };
  const problem = 'is a link, is not text or is over 1 MiB';
  return { problem, remedy: 'save it as a plain UTF-8 file' };
}

function rulesByFile<Rule>(
  rules: readonly Rule[],
  filesOf: (rule: Rule) => Iterable<ScanFile>,
): Map<ScanFile, Rule[]> {
  const byFile = new Map<ScanFile, Rule[]>();
  for (const rule of rules) {
    for (const file of filesOf(rule)) {
      if (!byFile.get(file)?.push(rule)) byFile.set(file, [rule]);
    }
  }
  return byFile;
}

/** Reads each file once, for all the rules that ask for it, until the time is up. */
async function scan(
  forbid: readonly ForbidRule[],
  coverage: readonly CoverageRule[],
  { store, snapshot, signal, seconds = TIME_LIMIT_SECS }: ScanSource,
): Promise<ScanGaps> {
  const atBase = rulesByFile(forbid, (rule) => rule.baseFiles);
  const forbidding = rulesByFile(forbid, (rule) => rule.files);
  const covering = rulesByFile(coverage, (rule) => rule.files);
  // Renamed files go first, so that a new file with the same lines cannot use up their allowance.
  const oldIds = new Set([...atBase.keys()].map(({ id }) => id));
  const inChange = [...new Set([...forbidding.keys(), ...covering.keys()])].sort(
    (a, b) => Number(oldIds.has(b.id)) - Number(oldIds.has(a.id)),
  );
  const pointers = new Set(snapshot.lfsPointers);
  const lines = new LineSearch(forbid);
  const gaps: ScanGaps = { unread: [], binary: [], unreached: [...atBase.keys(), ...inChange] };
  let done = 0;
  const search = (file: ScanFile, bytes: Buffer): void => {
    const { readings, isBinary } = readContent(bytes);
    const rules = atBase.get(file) ?? forbidding.get(file) ?? [];
    lines.search(readings, rules, (rule, line, at) => {
      rule.record(file, line, at);
    });
    for (const rule of covering.get(file) ?? []) {
      for (const text of readings) rule.items.search(text);
    }
    if (isBinary) gaps.binary.push(file);
  };
  const deadline = performance.now() + seconds * 1000;
  for await (const batch of readInBatches(store, gaps.unreached, LARGEST_FILE_MIB * 1024 * 1024)) {
    signal?.throwIfAborted();
    const isInTime = finishesWithin(deadline - performance.now(), () => {
      for (const [file, bytes] of batch) {
        if (bytes && !pointers.has((file.target ?? file).path)) search(file, bytes);
        else gaps.unread.push(file);
        done++;
      }
    });
    if (!isInTime) break;
  }
  return { ...gaps, unreached: gaps.unreached.slice(done) };
}

function conclude(scanned: ScanRule, gaps: ScanGaps, duration: number): Inspection {
  const { kind, rule, label, files } = scanned;
  const own = (some: readonly ScanFile[]): ScanFile[] => {
    const set = new Set(some);
    return files.filter((file) => set.has(file));
  };
  const unreached = own(gaps.unreached);
  const timedOut = unreached.length > 0;
  const findings = scanned.findings({
    unread: own(gaps.unread),
    binary: own(gaps.binary),
    unreached,
  });
  const path = gaps.unreached[0]?.path ?? '';
  if (timedOut) findings.push(finding('scan_timed_out', { rule: label, path }));
  return inspection(
    { kind, name: rule.name, command: rule.pattern, timed_out: timedOut, duration_ms: duration },
    findings,
  );
}

export async function checkCoverageAndForbid(
  rules: { forbid: readonly Forbid[]; coverage: readonly Coverage[] },
  source: ScanSource,
): Promise<Inspection[]> {
  const { store, snapshot, secrets = [] } = source;
  const startedAt = performance.now();
  const change = await listFiles(store, snapshot.tree);
  const needsBase = rules.forbid.some(({ scope }) => scope === 'added');
  const base = needsBase ? await listFiles(store, snapshot.baseTree) : undefined;
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const isChanged = (path: string): boolean => changed.has(path);
  const forbid = rules.forbid.map(
    (rule) => new ForbidRule(rule, { change, base, isChanged, secrets }),
  );
  const coverage: CoverageRule[] = [];
  for (const rule of rules.coverage) {
    coverage.push(new CoverageRule(rule, await readList(source, rule.items), change));
  }
  const gaps = await scan(forbid, coverage, source);
  const all = [...forbid, ...coverage];
  // All rules share one pass over the files, so each reports an equal share of its time.
  const duration = Math.round((performance.now() - startedAt) / all.length);
  return all.map((rule) => conclude(rule, gaps, duration));
}
