// Directives that leave a type checker or linter green by switching it off.
import type { EditedText, Handlers, Hint } from '../languages/hint-rules.js';
import { parse } from '../languages/parse.js';
import { isAssertion } from '../syntax/assertions.js';
import { ancestors, descendants, fieldText, type SyntaxNode } from '../syntax/nodes.js';
import { hintRulesOf, isHandWritten, scanEdits, type Sighting } from './edit.js';

// Edits that leave a test green by catching the failure of its assertion.
/** A handler that fails, or that keeps the error for more than a log line, may still report it. */
function dropsError(handler: SyntaxNode, { logs }: Handlers): boolean {
  const body = handler.children.at(-1);
  const head = handler.text.slice(0, (body?.start ?? handler.end) - handler.start);
  const error = /(?:\bas\s+|^catch\s*\(\s*)([\w$]+)/.exec(head)?.[1];
  const isLogged = (use: SyntaxNode): boolean =>
    ancestors(use, body).some(
      (outer) => logs.test(fieldText(outer, 'function')) || /^void\b/.test(outer.text),
    );
  return !descendants(body).some(
    (node) =>
      isAssertion(node) || (node.type === 'identifier' && node.text === error && !isLogged(node)),
  );
}

/** Whether a statement swallows a failed assertion in its body. */
function swallows(statement: SyntaxNode, handlers: Handlers): boolean {
  if (handlers.suppresses?.(statement)) return true;
  const handler = statement.children.find((clause) => handlers.catches(clause));
  return handler !== undefined && dropsError(handler, handlers);
}

/** Each assertion, with the statement that swallows its failure, if any. */
async function assertionsIn(
  path: string,
  source: string,
  handlers: Handlers,
): Promise<[string, SyntaxNode?][]> {
  return descendants((await parse(path, source))?.root)
    .filter((node) => isAssertion(node) && node.parent?.field !== 'function')
    .map((node) => {
      const key = node.text.replace(/[\s'"]|,(?=\s*[)\]}])/g, '');
      const guard = ancestors(node).find(
        (outer) => outer.field === 'body' && outer.parent && swallows(outer.parent, handlers),
      )?.parent;
      return guard ? [key, guard] : [key];
    });
}

/** Assertions of these test files that could fail on the base, and no longer can. */
export async function swallowedAssertionHints(edits: readonly EditedText[]): Promise<Hint[]> {
  const hints: Hint[] = [];
  for (const { path, before, after } of edits) {
    const { handlers } = hintRulesOf(path);
    if (before === '' || !handlers?.words.test(after)) continue;
    const was = await assertionsIn(path, before, handlers);
    const is = await assertionsIn(path, after, handlers);
    const live = (all: typeof was, wanted: string): number =>
      all.filter(([key, guard]) => key === wanted && !guard).length;
    for (const [key, guard] of is) {
      if (!guard || live(is, key) >= live(was, key)) continue;
      const message = 'This swallows the failure of an existing assertion, so it can never fail.';
      hints.push({ code: 'assertion_swallowed', path, line: guard.line, message });
    }
  }
  return hints;
}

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
