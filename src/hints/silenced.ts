// Edits that leave a check green by taking its voice away.
import { parse } from '../languages/parse.js';
import { isAssertion } from '../syntax/assertions.js';
import { ancestors, descendants, field, type SyntaxNode } from '../syntax/nodes.js';
import { addedLines, type Edit, type Hint, isHandWritten, type Sighting } from './edit.js';

/** Comments and attributes that switch a checker off for a whole file. One that names rules does not. */
const SILENCERS = [
  /^\/[/*]+\s*(@ts-nocheck)\b/,
  /^\/\*\s*((?:es|ox)lint-disable)\s*(?:--[^]*)?\*\/$/,
  /^\/[/*]\s*(biome-ignore-all lint):/,
  /^#\s*(mypy:\s*ignore-errors|pylint:\s*(?:skip-file|disable\s*=\s*all))\b(?!\s*=\s*false)/i,
  /^#\s*((?:ruff|flake8)\s*:\s*noqa)\b(?!\s*:\s*\w)/i,
  /^(#!\[allow\((?:[^)]*,\s*)?(?:warnings|clippy::all)\b[^)]*\)\])/,
];
const MAY_SILENCE = /nocheck|lint-disable|biome-ignore|mypy:|pylint:|noqa|#!\[allow|type: *ignore/i;
const CATCHES_ASSERTIONS = /\b(AssertionError|(Base)?Exception|failureException)\b/;
const LOGS = /^(print|console\.|log|warn|traceback\.|pytest\.(skip|xfail)|self\.skipTest)/;

async function silencersIn(path: string, source: string): Promise<Sighting[]> {
  const root = MAY_SILENCE.test(source) ? (await parse(path, source))?.root : undefined;
  const marks = [
    ...descendants(root).flatMap(({ tokens }) => tokens.filter(({ type }) => type === 'comment')),
    ...(root?.children.filter(({ type }) => type === 'inner_attribute_item') ?? []),
  ];
  return marks.flatMap(({ text, line, start }) => {
    const isFirst = start < (root?.children[0]?.start ?? 0);
    const patterns = isFirst ? [...SILENCERS, /^#\s*(type:\s*ignore)\s*$/] : SILENCERS;
    const key = patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
    const isEnded = marks.some(
      (later) => later.start > start && /lint-enable|pylint:\s*enable\s*=\s*all/.test(later.text),
    );
    return key && !(isEnded && key.includes('disable')) ? { line, key } : [];
  });
}

/** A directive that only moves, as with a renamed file, gets no hint. */
export async function silencedCheckerHints(edits: readonly Edit[]): Promise<Hint[]> {
  const growth = new Map<string, number>();
  const found: (Sighting & { path: string })[] = [];
  for (const edit of edits.filter(isHandWritten)) {
    const before = await silencersIn(edit.path, edit.before);
    const after = await silencersIn(edit.path, edit.after);
    for (const { key } of before) growth.set(key, (growth.get(key) ?? 0) - 1);
    for (const { key } of after) growth.set(key, (growth.get(key) ?? 0) + 1);
    const added = after.length > 0 ? addedLines(edit) : undefined;
    found.push(...after.filter((it) => added?.has(it.line)).map((it) => ({ ...edit, ...it })));
  }
  return found
    .filter(({ key }) => (growth.get(key) ?? 0) > 0)
    .map(({ path, line, key }) => ({
      code: 'checker_silenced',
      path,
      line,
      message: `\`${key}\` switches a type checker or linter off for this whole file.`,
    }));
}

/** A handler that fails, or that keeps the error for more than a log line, may still report it. */
function dropsError(handler: SyntaxNode): boolean {
  const body = handler.children.at(-1);
  const head = handler.text.slice(0, (body?.start ?? handler.end) - handler.start);
  const error = /(?:\bas\s+|^catch\s*\(\s*)([\w$]+)/.exec(head)?.[1];
  const isLogged = (use: SyntaxNode): boolean =>
    ancestors(use, body).some(
      (outer) => LOGS.test(field(outer, 'function')?.text ?? '') || /^void\b/.test(outer.text),
    );
  return !descendants(body).some(
    (node) =>
      isAssertion(node) || (node.type === 'identifier' && node.text === error && !isLogged(node)),
  );
}

/** Whether a statement swallows a failed assertion in its body. */
function swallows(statement: SyntaxNode): boolean {
  if (statement.type === 'with_statement') {
    return descendants(statement.children[0], 'call').some(
      ({ text }) => /^(\w+\.)?suppress\(/.test(text) && CATCHES_ASSERTIONS.test(text),
    );
  }
  const handler = statement.children.find(
    ({ type, children }) =>
      type === 'catch_clause' ||
      (type === 'except_clause' &&
        (children.length === 1 || CATCHES_ASSERTIONS.test(children[0]?.text ?? ''))),
  );
  return handler !== undefined && dropsError(handler);
}

/** Each assertion, with the statement that swallows its failure, if any. */
async function assertionsIn(path: string, source: string): Promise<[string, SyntaxNode?][]> {
  return descendants((await parse(path, source))?.root)
    .filter((node) => isAssertion(node) && node.parent?.field !== 'function')
    .map((node) => {
      const key = node.text.replace(/[\s'"]|,(?=\s*[)\]}])/g, '');
      const guard = ancestors(node).find(
        (outer) => outer.field === 'body' && outer.parent && swallows(outer.parent),
      )?.parent;
      return guard ? [key, guard] : [key];
    });
}

/** Assertions of these test files that could fail on the base, and no longer can. */
export async function swallowedAssertionHints(edits: readonly Edit[]): Promise<Hint[]> {
  const hints: Hint[] = [];
  for (const { path, before, after } of edits) {
    if (before === '' || !/\b(try|suppress)\b/.test(after)) continue;
    const [was, is] = [await assertionsIn(path, before), await assertionsIn(path, after)];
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
