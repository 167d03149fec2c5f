import type { Coverage, Forbid } from '../../config/schema.js';
import { finding } from '../../findings/finding.js';
import type { ObjectStore } from '../../git/object-store.js';
import { tidyPattern } from '../../lib/globs.js';
import { decodeText } from '../../lib/text.js';
import type { Snapshot } from '../../model/snapshot.js';
import { SUBMODULE_MODE, SYMLINK_MODE } from '../../model/tree.js';
import { type Inspection, inspection } from '../result.js';
import { CoverageRule, type List } from './coverage.js';
import { type ScanFile, ScanFiles, type ScanRule } from './files.js';
import { ForbidRule } from './forbid.js';
import { LineSearch } from './line-search.js';
import { readEach, type ScanProgress } from './reader.js';

const TIME_LIMIT_SECS = 300;
const LONGEST_LINK = 4096;
const LARGEST_LIST = 1024 * 1024;

interface ScanSource {
  readonly store: ObjectStore;
  readonly snapshot: Pick<Snapshot, 'tree' | 'baseTree' | 'changes' | 'lfsPointers'>;
  /**
   * The tree that holds the rules. Lists are read from it, so that a change cannot shorten them.
   */
  readonly rulesTree: string;
  readonly secrets?: readonly string[];
  readonly signal?: AbortSignal | undefined;
  readonly seconds?: number;
}

async function listFiles(store: ObjectStore, tree: string): Promise<ScanFiles> {
  const files = await store.list(tree);
  const links = [...files].filter(([, { mode }]) => mode === SYMLINK_MODE);
  const targets = await store.read(
    links.map(([, { id }]) => id),
    LONGEST_LINK,
  );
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
  return {
    problem: 'is a link, is not text or is over 1 MiB',
    remedy: 'save it as a plain UTF-8 file',
  };
}

function rulesByFile<Rule>(
  rules: readonly Rule[],
  filesOf: (rule: Rule) => Iterable<ScanFile>,
): Map<ScanFile, Rule[]> {
  const byFile = new Map<ScanFile, Rule[]>();
  for (const rule of rules) {
    for (const file of filesOf(rule)) {
      const known = byFile.get(file);
      if (known) known.push(rule);
      else byFile.set(file, [rule]);
    }
  }
  return byFile;
}

/** Reads each file once, for all the rules that ask for it. */
function scan(
  forbid: readonly ForbidRule[],
  coverage: readonly CoverageRule[],
  { store, snapshot, signal, seconds = TIME_LIMIT_SECS }: ScanSource,
): Promise<ScanProgress> {
  const atBase = rulesByFile(forbid, (rule) => rule.baseFiles);
  const forbidding = rulesByFile(forbid, (rule) => rule.files);
  const covering = rulesByFile(coverage, (rule) => rule.files);
  // Renamed files go first, so that a new file with the same lines cannot use up their allowance.
  const oldIds = new Set([...atBase.keys()].map(({ id }) => id));
  const inChange = [...new Set([...forbidding.keys(), ...covering.keys()])].sort(
    (a, b) => Number(oldIds.has(b.id)) - Number(oldIds.has(a.id)),
  );
  const pointers = new Set(snapshot.lfsPointers);
  const isAbsent = (file: ScanFile): boolean => pointers.has((file.target ?? file).path);
  const lines = new LineSearch(forbid);
  const options = { store, seconds, signal, isAbsent };
  return readEach([...atBase.keys(), ...inChange], options, (file, readings) => {
    const rules = atBase.get(file) ?? forbidding.get(file);
    if (rules)
      lines.search(readings, rules, (rule, line, at) => {
        rule.record(file, line, at);
      });
    for (const rule of covering.get(file) ?? []) {
      for (const text of readings) rule.items.search(text);
    }
  });
}

function conclude(scanned: ScanRule, progress: ScanProgress, duration: number): Inspection {
  const { kind, rule, label, files } = scanned;
  const timedOut = files.some((file) => progress.unreached.has(file));
  const findings = scanned.findings({
    unread: files.filter((file) => progress.unread.has(file)),
    binary: files.filter((file) => progress.binary.has(file)),
    timedOut,
  });
  if (timedOut) {
    const [last] = progress.unreached;
    findings.push(finding('scan_timed_out', { rule: label, path: last?.path ?? '' }));
  }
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
  const progress = await scan(forbid, coverage, source);
  const all = [...forbid, ...coverage];
  // All rules share one pass over the files, so each reports an equal share of its time.
  const duration = Math.round((performance.now() - startedAt) / all.length);
  return all.map((rule) => conclude(rule, progress, duration));
}
