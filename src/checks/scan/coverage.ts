import type { Coverage } from '../../config/schema.js';
import { type ListItem, parseList } from '../../config/list-file.js';
import type { ScanFile, ScanFiles } from './files.js';
import { ItemPattern } from './item-pattern.js';
import { ItemSearch } from './item-search.js';
import { listSome, plural } from '../../lib/text.js';
import { doubt, failure, type Finding } from '../../model/verdict.js';
import { type ScanGaps, MOST_SHOWN, pathsOf, type ScanRule, UNREADABLE, withRest } from './rule.js';

/** The text of a list file, or a problem that says why it cannot be read and what to do. */
export type List = { readonly text: string } | { readonly problem: string };

export class CoverageRule implements ScanRule {
  readonly kind = 'coverage';
  readonly rule: Coverage;
  readonly label: string;
  readonly files: readonly ScanFile[];
  readonly items: ItemSearch;
  readonly #listed: readonly ListItem[];
  readonly #problem: string;

  constructor(rule: Coverage, list: List, change: ScanFiles) {
    this.rule = rule;
    this.label = `coverage rule "${rule.name}"`;
    this.#listed = 'text' in list ? parseList(list.text) : [];
    this.#problem = 'problem' in list ? list.problem : 'has no items: write one on each line';
    const pattern = new ItemPattern(rule.pattern, this.label, rule.case_insensitive);
    this.items = new ItemSearch(this.#listed, pattern);
    this.files = this.#listed.length > 0 ? change.matching(rule.paths) : [];
  }

  findings({ unread, timedOut }: ScanGaps): Finding[] {
    const { items, paths } = this.rule;
    if (this.#listed.length === 0) {
      return [
        doubt('coverage_list_unusable', `${this.label} cannot run, as ${items} ${this.#problem}`),
      ];
    }
    const missing = [...this.items.missing];
    if (missing.length === 0 || timedOut) return [];
    const where =
      this.files.length === 0
        ? `: there is no file at ${listSome(paths)}`
        : ` in ${plural(this.files.length, 'file')} at ${listSome(paths)}`;
    const skipped =
      unread.length > 0 ? `; it did not read ${listSome(pathsOf(unread))} (${UNREADABLE})` : '';
    const message = `${this.label} finds no match for ${missing.length} of ${plural(this.#listed.length, 'item')}${where}${skipped}`;
    const shown = missing
      .slice(0, MOST_SHOWN)
      .map(({ value, line }) => `${items}:${line}: ${value}`);
    const finding = failure('coverage_missing', message, withRest(shown, missing.length));
    // The missing items may be in a file that was not read, so that case is not a failure.
    return [skipped ? { ...finding, ...doubt('scan_incomplete', message) } : finding];
  }
}
