import type { RE2JS, RE2Set } from 're2js';
import { compilePattern } from '../../config/pattern.js';
import type { Forbid } from '../../config/schema.js';
import { type Finding, finding } from '../../findings/finding.js';
import { sha256 } from '../../lib/digest.js';
import { matchAny, type PathTest } from '../../lib/globs.js';
import { loadParser } from '../../lib/parsers.js';
import { oneLine, truncate } from '../../lib/text.js';
import { maskSecrets } from '../../sandbox/mask.js';
import {
  describeUnread,
  MOST_SHOWN,
  pathsOf,
  type ScanFile,
  type ScanFiles,
  type ScanGaps,
  type ScanRule,
  withRest,
} from './files.js';

const AUTOMATON_BYTES = 64 * 1024 * 1024;
// Patterns such as `.{120}` are searched separately: they multiply the states of a shared
// automaton.
const COUNTS_ANYTHING = /(\.|\[\^[^[\]]*\]|\\[SDW])\{/;

type OnMatch<Rule> = (rule: Rule, line: string, lineNumber: number) => void;

function combine(regexes: readonly RE2JS[]): RE2Set {
  const { RE2JS, RE2Set } = loadParser('re2js');
  const set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE, AUTOMATON_BYTES);
  for (const regex of regexes) {
    set.add((regex.flags() & RE2JS.CASE_INSENSITIVE ? '(?i)' : '') + regex.pattern());
  }
  return set;
}

/** Tries many patterns on each line in one pass, so that twenty cost about as much as one. */
export class LineSearch<Rule extends { readonly regex: RE2JS }> {
  readonly #groups: { rules: Rule[]; set: RE2Set }[];

  constructor(all: readonly Rule[]) {
    this.#groups = [false, true].map((counts) => {
      const rules = all.filter(({ regex }) => COUNTS_ANYTHING.test(regex.pattern()) === counts);
      return { rules, set: combine(rules.map(({ regex }) => regex)) };
    });
  }

  /** Reports each line that a `wanted` rule matches: once, even if it matches in several readings. */
  search(readings: readonly string[], wanted: readonly Rule[], onMatch: OnMatch<Rule>): void {
    const reported = new Set<string>();
    const onFirstMatch: OnMatch<Rule> = (rule, line, lineNumber) => {
      const key = `${wanted.indexOf(rule)}:${lineNumber}`;
      if (!reported.has(key)) onMatch(rule, line, lineNumber);
      reported.add(key);
    };
    for (const text of readings) {
      this.#searchText(text, wanted, readings.length > 1 ? onFirstMatch : onMatch);
    }
  }

  #searchText(text: string, wanted: readonly Rule[], onMatch: OnMatch<Rule>): void {
    for (const { rules, set } of this.#groups) {
      if (!rules.some((rule) => wanted.includes(rule))) continue;
      for (let start = 0, lineNumber = 1; start < text.length; lineNumber++) {
        const lineEnd = text.indexOf('\n', start);
        const line = text.slice(start, lineEnd === -1 ? undefined : lineEnd);
        start += line.length + 1;
        for (const index of set.match(line)) {
          const rule = rules[index];
          if (rule && wanted.includes(rule)) onMatch(rule, line, lineNumber);
        }
      }
    }
  }
}

const EXCERPT = 160;
const LEAD_IN = 40;
// Deleted and new files are counted under this one key, so that renaming a file adds no lines.
const MOVED = '';

/** Counts the lines that a rule matches in the base. Each one allows one equal line in the change. */
class OldLines {
  /** The files that differ, as the base has them and as the change does. */
  readonly before: ScanFile[];
  readonly after: ScanFile[];
  readonly #edited: Set<string>;
  readonly #counts = new Map<string, number>();

  constructor(base: readonly ScanFile[], change: readonly ScanFile[]) {
    const baseIds = new Map(base.map(({ path, id }) => [path, id]));
    const changeIds = new Map(change.map(({ path, id }) => [path, id]));
    this.before = base.filter(({ path, id }) => changeIds.get(path) !== id);
    this.after = change.filter(({ path, id }) => baseIds.get(path) !== id);
    this.#edited = new Set(this.after.map(({ path }) => path).filter((path) => baseIds.has(path)));
  }

  /** Ignores indentation. The key is a hash, so that the file's text does not stay in memory. */
  #key(path: string, line: string): string {
    return sha256(`${this.#edited.has(path) ? path : MOVED}\0${line.trim()}`);
  }

  add(path: string, line: string): void {
    const key = this.#key(path, line);
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  /** Returns whether the base has an unused copy of this line, and marks that copy as used. */
  take(path: string, line: string): boolean {
    if (this.#counts.size === 0) return false;
    const key = this.#key(path, line);
    const count = this.#counts.get(key) ?? 0;
    if (count > 0) this.#counts.set(key, count - 1);
    return count > 0;
  }
}

interface ForbidSource {
  readonly change: ScanFiles;
  /** The base's files. They are listed only if some rule has `scope = "added"`. */
  readonly base: ScanFiles | undefined;
  readonly isChanged: PathTest;
  readonly secrets: readonly string[];
}

export class ForbidRule implements ScanRule {
  readonly kind = 'forbid';
  readonly rule: Forbid;
  readonly label: string;
  readonly regex: RE2JS;
  readonly files: readonly ScanFile[];
  /** The base's versions of changed files. They must be scanned before `files`. */
  readonly baseFiles: ReadonlySet<ScanFile>;
  readonly #source: ForbidSource;
  readonly #inPaths: readonly ScanFile[];
  readonly #oldLines: OldLines | undefined;
  readonly #shown: string[] = [];
  readonly #offending = new Set<ScanFile>();
  #total = 0;

  constructor(rule: Forbid, source: ForbidSource) {
    this.rule = rule;
    this.label = `forbid rule "${rule.name}"`;
    this.regex = compilePattern(rule.pattern, this.label, rule.case_insensitive);
    this.#source = source;
    this.#inPaths = source.change.reachable(rule.paths);
    const base = rule.scope === 'added' ? source.base : undefined;
    this.#oldLines = base && new OldLines(base.reachable(rule.paths), this.#inPaths);
    this.files = this.#oldLines?.after ?? this.#inPaths;
    this.baseFiles = new Set(this.#oldLines?.before);
  }

  record(file: ScanFile, line: string, lineNumber: number): void {
    if (this.baseFiles.has(file)) this.#oldLines?.add(file.path, line);
    else if (!this.#oldLines?.take(file.path, line)) {
      this.#offending.add(file);
      if (++this.#total > MOST_SHOWN) return;
      const link = file.target ? ` (linked as ${file.path})` : '';
      const place = `${(file.target ?? file).path}:${lineNumber}${link}`;
      this.#shown.push(`${place}: ${this.#excerpt(line)}`);
    }
  }

  /** Masks the line before shortening it, because half of a secret would not be recognised. */
  #excerpt(line: string): string {
    const masked = maskSecrets(line, this.#source.secrets);
    const matcher = this.regex.matcher(masked);
    const isFarIn = masked.length > EXCERPT && matcher.find() && matcher.start() > 2 * LEAD_IN;
    const rest = isFarIn ? `…${masked.slice(matcher.start() - LEAD_IN)}` : masked.trimStart();
    return oneLine(truncate(rest, EXCERPT).toWellFormed());
  }

  findings(gaps: ScanGaps): Finding[] {
    return [...this.#matches(), ...this.#unmatchedGlobs(), ...this.#unreadFiles(gaps)];
  }

  #matches(): Finding[] {
    if (this.#total === 0) return [];
    const isOld = ({ path, target }: ScanFile): boolean => !target && !this.#source.isChanged(path);
    const isUntouched = [...this.#offending].every(isOld);
    return [
      finding('forbidden_text', {
        rule: this.label,
        lines: this.#total,
        files: this.#offending.size,
        scope: this.#oldLines ? 'added' : isUntouched ? 'untouched' : 'all',
        advice: oneLine(this.rule.message ?? ''),
        details: withRest(this.#shown, this.#total),
      }),
    ];
  }

  #unmatchedGlobs(): Finding[] {
    const unmatched = this.rule.paths.filter((glob) => {
      const isWanted = matchAny([glob]);
      return !this.#inPaths.some(({ path }) => isWanted(path));
    });
    if (unmatched.length === 0) return [];
    const findsOthers = this.#inPaths.length > 0;
    return [finding('scan_no_files', { rule: this.label, paths: unmatched, findsOthers })];
  }

  /** Reports files that could not be read in full. Those that the change leaves alone get a note. */
  #unreadFiles({ unread, binary }: ScanGaps): Finding[] {
    const { change, isChanged } = this.#source;
    const isNew = (file: ScanFile): boolean =>
      this.#oldLines !== undefined || file.target !== undefined || isChanged(file.path);
    const deadEnds = change.deadEnds.filter(matchAny(this.rule.paths)).filter(isChanged);
    const newBinary = pathsOf(binary).filter(isChanged);
    const findings: Finding[] = [];
    const rule = this.label;
    if (unread.length > 0) {
      const gap = unread.some(isNew) ? 'new_files' : 'old_files';
      findings.push(finding('scan_incomplete', { rule, gap, unread: describeUnread(unread) }));
    }
    if (change.hasTooManyLinks)
      findings.push(finding('scan_incomplete', { rule, gap: 'too_many_links' }));
    if (deadEnds.length > 0)
      findings.push(finding('scan_incomplete', { rule, gap: 'dead_links', paths: deadEnds }));
    if (newBinary.length > 0) findings.push(finding('scan_binary', { rule, paths: newBinary }));
    return findings;
  }
}
