import * as core from '@actions/core';
import { oneLine, printable, truncate } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';
import type { Reason, Receipt } from '../model/receipt.js';
import { MOST_GAPS, proofToShow } from '../render/proof.js';
import { asSentence } from '../render/wording.js';

/** GitHub shows no more than this of one level from one step. */
const MOST_PER_LEVEL = 10;
const MESSAGE_LIMIT = 4096;
const TITLE_LIMIT = 200;
const PATH_LIMIT = 1000;
const PLACE = /^(.+?):(\d+)[: ]/;

interface Annotation {
  readonly path: string | null;
  readonly line: number | null;
  readonly title: string;
  readonly message: string;
}

const GAP_TITLES: Record<ProofGap['code'], string> = {
  fix_not_shown: 'No test shows this fix',
  new_test_not_run: 'A new test does not run',
  new_test_asserts_nothing: 'A new test asserts nothing',
  edit_not_noticed: 'No test notices this edit',
  line_not_run: 'Not run by any test',
  mutant_survived: 'A bug here would go unnoticed',
};

/** Puts failing tests, forbidden text, hints and gaps on their lines in the pull request's diff. */
export function annotate(receipt: Receipt): void {
  const { tests, reasons, hints, verdict } = receipt;
  const failures = (tests?.failures ?? []).map(({ id, file, line, message }) => ({
    path: file,
    line,
    title: `Failing test: ${id}`,
    message: message.trim() || 'This test failed.',
  }));
  // A failure that the verdict excuses is not marked in red.
  emit(verdict === 'verified' ? core.notice : core.error, [
    ...failures,
    ...reasons.flatMap(forbiddenLines),
  ]);
  const gaps = (proofToShow(receipt)?.gaps ?? []).slice(0, MOST_GAPS);
  // Hints get the places that the gaps leave.
  emit(core.warning, [
    ...hints.slice(0, MOST_PER_LEVEL - gaps.length).map((it) => ({ ...it, title: 'Worth a look' })),
    ...gaps.map((it) => ({ ...it, title: GAP_TITLES[it.code], message: asSentence(it.message) })),
  ]);
}

function forbiddenLines({ code, message, details = [] }: Reason): Annotation[] {
  if (code !== 'forbidden_text') return [];
  return details.flatMap((detail) => {
    const [, path, line] = PLACE.exec(detail) ?? [];
    return path ? { path, line: Number(line), title: 'Forbidden text', message } : [];
  });
}

function emit(write: typeof core.error, annotations: readonly Annotation[]): void {
  const placed = annotations.flatMap((annotation) => {
    const file = repositoryPath(annotation.path);
    return file === null ? [] : [{ ...annotation, file }];
  });
  for (const { file, line, title, message } of placed.slice(0, MOST_PER_LEVEL)) {
    write(truncate(withoutCommands(printable(message)), MESSAGE_LIMIT), {
      file,
      title: truncate(withoutCommands(oneLine(title)), TITLE_LIMIT),
      ...(line !== null && Number.isSafeInteger(line) && line > 0 && { startLine: line }),
    });
  }
}

/** Null unless the path is relative and stays inside the repository. */
function repositoryPath(path: string | null): string | null {
  if (path === null || path.length > PATH_LIMIT) return null;
  if (/^(?:\/|[a-z][a-z\d+.-]*:)|[\\\p{Cc}]|##\[/iu.test(path)) return null;
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  return parts.length === 0 || parts.includes('..') ? null : parts.join('/');
}

/** The toolkit escapes line breaks, but a runner looks for `##[command]` anywhere in a line. */
export function withoutCommands(text: string): string {
  return text.replaceAll('##[', '## [');
}
