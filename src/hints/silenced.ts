// Directives that leave a type checker or linter green by switching it off.
import type { EditedText, Hint } from '../languages/hint-rules.js';
import { parse } from '../languages/parse.js';
import { descendants } from '../syntax/nodes.js';
import { hintRulesOf, isHandWritten, scanEdits, type Sighting } from './edit.js';

async function silencersIn(path: string, source: string): Promise<Sighting[]> {
  const { silencers } = hintRulesOf(path);
  if (!silencers?.words.test(source)) return [];
  const root = (await parse(path, source))?.root;
  const marks = [
    ...descendants(root).flatMap(({ tokens }) => tokens.filter(({ type }) => type === 'comment')),
    ...(root?.children.filter(({ type }) => type === silencers.attribute) ?? []),
  ];
  return marks.flatMap(({ text, line, start }) =>
    silencers.directives.flatMap(({ pattern, endedBy, mustLead }) => {
      const key = pattern.exec(text)?.[1];
      if (!key || (mustLead && start >= (root?.children[0]?.start ?? 0))) return [];
      const isEnded = marks.some((later) => later.start > start && endedBy?.test(later.text));
      return isEnded ? [] : { line, key };
    }),
  );
}

/** A directive that only moves, as with a renamed file, gets no hint. */
export async function silencedCheckerHints(edits: readonly EditedText[]): Promise<Hint[]> {
  const scanned = await scanEdits(edits.filter(isHandWritten), silencersIn);
  return scanned.flatMap(({ edit, found, isNew }) =>
    found.filter(isNew).map(({ line, key }) => ({
      code: 'checker_silenced',
      path: edit.path,
      line,
      message: `\`${key}\` switches a type checker or linter off for this whole file.`,
    })),
  );
}
