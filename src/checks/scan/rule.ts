import type { Finding } from '../../findings/finding.js';
import { listSome } from '../../lib/text.js';
import type { ScanFile } from './files.js';

export const MOST_SHOWN = 20;
export const LARGEST_FILE_MIB = 64;

/** What the scan could not do for a rule. */
export interface ScanGaps {
  readonly unread: ScanFile[];
  readonly binary: ScanFile[];
  readonly timedOut: boolean;
}

/** A forbid or coverage rule, from the files that it asks for to its findings. */
export interface ScanRule {
  readonly kind: 'forbid' | 'coverage';
  readonly rule: { readonly name: string; readonly pattern: string };
  readonly label: string;
  readonly files: readonly ScanFile[];
  findings(gaps: ScanGaps): Finding[];
}

export function withRest(shown: readonly string[], total: number): string[] {
  return total > shown.length ? [...shown, `and ${total - shown.length} more`] : [...shown];
}

export function pathsOf(files: readonly ScanFile[]): string[] {
  return files.map(({ path }) => path);
}

export function describeUnread(files: readonly ScanFile[]): string {
  return `${listSome(pathsOf(files))} (over ${LARGEST_FILE_MIB} MiB, or not fetched from Git LFS)`;
}
