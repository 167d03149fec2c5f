import type { RE2JS } from 're2js';
import type { Forbid } from '../../config/scans.js';
import { matchAny, type PathTest } from '../../lib/globs.js';
import { compilePattern } from '../../config/pattern.js';
import type { ScanFile, ScanFiles } from './files.js';
import { OldLines } from './old-lines.js';
import { listSome, oneLine, plural, truncate } from '../../lib/text.js';
import { doubt, failure, type Finding, note } from '../../model/verdict.js';
import { maskSecrets } from '../../sandbox/mask.js';
import { type Gaps, MOST_SHOWN, pathsOf, type ScanRule, UNREADABLE, withRest } from './rule.js';

const EXCERPT = 160;
const LEAD_IN = 40;

export interface ForbidSource {
  readonly change: ScanFiles;
  /** Given when a rule counts only added lines. */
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
  /** Their lines must be recorded before those of `files`. */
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

  /** Masked before it is cut, since half a secret would not be recognised. */
  #excerpt(line: string): string {
    const masked = maskSecrets(line, this.#source.secrets);
    const matcher = this.regex.matcher(masked);
    const isFarIn = masked.length > EXCERPT && matcher.find() && matcher.start() > 2 * LEAD_IN;
    const rest = isFarIn ? `…${masked.slice(matcher.start() - LEAD_IN)}` : masked.trimStart();
    return oneLine(truncate(rest, EXCERPT).toWellFormed());
  }

  findings(gaps: Gaps): Finding[] {
    return [...this.#matches(), ...this.#idlePaths(), ...this.#unseen(gaps)];
  }

  #matches(): Finding[] {
    if (this.#total === 0) return [];
    const lines = plural(this.#total, this.#oldLines ? 'added line' : 'line');
    const advice = this.rule.message?.trim() ? `: ${oneLine(this.rule.message)}` : '';
    const isOld = ({ path, target }: ScanFile): boolean => !target && !this.#source.isChanged(path);
    const old = [...this.#offending].every(isOld)
      ? ' that the change leaves alone (scope = "added" allows old lines)'
      : '';
    const message = `${this.label} matches ${lines} in ${plural(this.#offending.size, 'file')}${old}${advice}`;
    return [failure('forbidden_text', message, withRest(this.#shown, this.#total))];
  }

  #idlePaths(): Finding[] {
    const idle = this.rule.paths.filter((glob) => {
      const isWanted = matchAny([glob]);
      return !this.#inPaths.some(({ path }) => isWanted(path));
    });
    if (idle.length === 0) return [];
    const finding = this.#inPaths.length === 0 ? doubt : note;
    const message = `${this.label} finds no file at ${listSome(idle)}: correct its "paths"`;
    return [finding('scan_no_files', message)];
  }

  /** What the base could not show either is not held against the change. */
  #unseen({ unread, binary }: Gaps): Finding[] {
    const { change, isChanged } = this.#source;
    const isNew = (file: ScanFile): boolean =>
      this.#oldLines !== undefined || file.target !== undefined || isChanged(file.path);
    const deadEnds = change.deadEnds.filter(matchAny(this.rule.paths)).filter(isChanged);
    const newBinary = pathsOf(binary).filter(isChanged);
    const findings: Finding[] = [];
    if (unread.length > 0) {
      const message = `${this.label} did not read ${listSome(pathsOf(unread))} (${UNREADABLE}): narrow its "paths", or fetch the files`;
      findings.push((unread.some(isNew) ? doubt : note)('scan_incomplete', message));
    }
    if (change.hasTooManyLinks) {
      const message = `${this.label} could not follow every symlink, as they lead to too many files: remove links to folders`;
      findings.push(doubt('scan_incomplete', message));
    }
    if (deadEnds.length > 0) {
      const message = `${this.label} did not follow links that lead to no file of the change: ${listSome(deadEnds)}`;
      findings.push(note('scan_incomplete', message));
    }
    if (newBinary.length > 0) {
      const message = `${this.label} read only the lines of plain text in binary files: ${listSome(newBinary)}`;
      findings.push(note('scan_binary', message));
    }
    return findings;
  }
}
