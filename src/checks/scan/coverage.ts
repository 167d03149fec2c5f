import { type ListItem, parseList } from '../../config/list-file.js';
import type { Coverage } from '../../config/schema.js';
import { type Finding, finding } from '../../findings/finding.js';
import {
  describeUnread,
  MOST_SHOWN,
  type ScanFile,
  type ScanFiles,
  type ScanGaps,
  type ScanRule,
  withRest,
} from './files.js';
import { ItemPattern, ItemSearch } from './item-search.js';

/** Why a list file cannot be read, and what to do. */
interface ListProblem {
  readonly problem: string;
  readonly remedy: string;
}

export type List = { readonly text: string } | ListProblem;

const EMPTY: ListProblem = { problem: 'has no items', remedy: 'write one on each line' };

export class CoverageRule implements ScanRule {
  readonly kind = 'coverage';
  readonly rule: Coverage;
  readonly label: string;
  readonly files: readonly ScanFile[];
  readonly items: ItemSearch;
  readonly #listed: readonly ListItem[];
  readonly #problem: ListProblem;

  constructor(rule: Coverage, list: List, change: ScanFiles) {
    this.rule = rule;
    this.label = `coverage rule "${rule.name}"`;
    this.#listed = 'text' in list ? parseList(list.text) : [];
    this.#problem = 'problem' in list ? list : EMPTY;
    const pattern = new ItemPattern(rule.pattern, this.label, rule.case_insensitive);
    this.items = new ItemSearch(this.#listed, pattern);
    this.files = this.#listed.length > 0 ? change.matching(rule.paths) : [];
  }

  findings({ unread, unreached }: ScanGaps): Finding[] {
    const { items, paths } = this.rule;
    const rule = this.label;
    if (this.#listed.length === 0)
      return [finding('coverage_list_unusable', { rule, list: items, ...this.#problem })];
    const missing = [...this.items.missing];
    if (missing.length === 0 || unreached.length > 0) return [];
    const shown = missing
      .slice(0, MOST_SHOWN)
      .map(({ value, line }) => `${items}:${line}: ${value}`);
    const facts = {
      rule,
      paths,
      missing: missing.length,
      listed: this.#listed.length,
      files: this.files.length,
      details: withRest(shown, missing.length),
    };
    // The missing items may be in a file that was not read, so that case is not a failure.
    return unread.length > 0
      ? [finding('scan_incomplete', { ...facts, gap: 'items', unread: describeUnread(unread) })]
      : [finding('coverage_missing', facts)];
  }
}
