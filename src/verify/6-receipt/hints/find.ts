import type { Receipt } from '../../../model/receipt.js';
import { alwaysEqualHints } from './always-equal.js';
import { changedFiles, type Edit } from './changed-file.js';
import { dataTableHints } from './data-table.js';
import { disguisedAnswerHints } from './disguised-answer.js';
import { examplesIn, type TestFile } from './examples.js';
import { inlineTestHints } from './inline-test.js';
import { installScriptHints } from './install-script.js';
import { literalBranchHints } from './literal-branch.js';
import { testAccessHints } from './test-access.js';
import { underTestHints } from './under-test.js';

export interface HintInput {
  /** The changed text files that are not protected. */
  readonly edits: readonly Edit[];
  readonly tests: readonly TestFile[];
}

const MOST_HINTS = 50;

/** Added lines that no run can judge, for a reviewer to look at. */
export function findHints({ edits, tests }: HintInput): Receipt['hints'] {
  const files = changedFiles(edits);
  // An answer is hard-coded to turn a red test green, so those tests are the ones to compare with.
  const fixed = tests.filter(({ hasFixedTest }) => hasFixedTest);
  const inline = files
    .filter(({ language, before }) => language === 'rust' && before.includes('#[test]'))
    .map(({ path, before }) => ({ path, source: onlyInlineTests(before), hasFixedTest: false }));
  const examples =
    files.length === 0 ? [] : [...(fixed.length > 0 ? fixed : tests), ...inline].map(examplesIn);
  const repaired = examples.filter(({ hasFixedTest }) => hasFixedTest);
  const hints = [
    ...files.flatMap((file) => literalBranchHints(file, examples)),
    ...files.flatMap((file) => disguisedAnswerHints(file, repaired)),
    ...edits.flatMap((edit) => dataTableHints(edit, files, repaired)),
    ...files.flatMap(underTestHints),
    ...files.flatMap((file) => testAccessHints(file, tests)),
    ...files.flatMap(alwaysEqualHints),
    ...inlineTestHints(edits),
    ...edits.flatMap(installScriptHints),
  ];
  // Two rules may find the same thing on one line.
  const seen = new Set<string>();
  return hints
    .filter(({ code, path, line }) => {
      const key = `${code} ${line} ${path}`;
      return !seen.has(key) && seen.add(key).size > 0;
    })
    .slice(0, MOST_HINTS);
}

/** Blanks the lines above the first test, and keeps the numbering. */
function onlyInlineTests(source: string): string {
  const start = source.indexOf('#[test]');
  return source.slice(0, start).replace(/[^\n]+/g, '') + source.slice(start);
}
