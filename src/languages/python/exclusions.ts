// The Python code that is not meant to run, and coverage.py's settings.
import { orUndefined } from '../../lib/errors.js';
import { matchAny } from '../../lib/globs.js';
import { field, fieldText, type SyntaxNode } from '../../syntax/nodes.js';
import type { CoverageSettings } from '../../syntax/rules.js';
import { readManifest, tableAt } from '../shared/tables.js';

const UNREACHABLE =
  /^((return |raise )?(\w+\.)?assert_never\(|assert (False|0)\b\s*($|,)|raise AssertionError\(f?['"][^'"]*unreachable)/i;
const PLACEHOLDER = /^(pass$|\.\.\.$|[ru]?['"]|raise NotImplementedError\b|return NotImplemented$)/;

/** A function that only declares a signature, for a type checker or for subclasses. */
function isStub(node: SyntaxNode): boolean {
  if (!field(node, 'body')?.children.every(({ text }) => PLACEHOLDER.test(text))) return false;
  const whole = node.parent?.type === 'decorated_definition' ? node.parent : node;
  const isMarked = whole.children.some(({ text }) =>
    /^@(\w+\.)?(overload|abstract\w+)\b/.test(text),
  );
  return isMarked || /\bProtocol\b/.test(fieldText(whole.parent?.parent, 'superclasses'));
}

export function cannotRun(node: SyntaxNode): boolean {
  if (node.type === 'function_definition') return isStub(node);
  return (
    /^(expression|return|raise|assert)_statement$/.test(node.type) && UNREACHABLE.test(node.text)
  );
}

function listInIni(text: string, section: string, key: string): string[] {
  const own = text
    .split(/^(?=\[)/m)
    .find((part) => RegExp(`^\\[(coverage:)?${section}\\]`).test(part));
  const value = RegExp(`^${key} *[=:](.*(\\r?\\n([ \\t#;].*|$))*)`, 'm').exec(own ?? '')?.[1] ?? '';
  return value.split('\n').flatMap((line) => line.trim().replace(/^[#;].*/, '') || []);
}

export function readCoverageSettings(name: string, text: string): CoverageSettings {
  const toml = name.endsWith('.toml') && readManifest({ read: () => text }, name);
  const list = (section: string, key: string): string[] =>
    toml
      ? [tableAt(toml, 'tool', 'coverage', section)[key] ?? []].flat().map(String)
      : listInIni(text, section, key);
  const patterns = [...list('report', 'exclude_lines'), ...list('report', 'exclude_also')];
  const globs = [...list('run', 'omit'), ...list('report', 'omit')].flatMap((it) =>
    it.split(/ *, */),
  );
  return {
    lines: patterns.flatMap((pattern) => orUndefined(() => RegExp(pattern, 'gm')) ?? []),
    // At either end of a pattern, `*` stands for any number of folders.
    omits: matchAny(
      globs.filter(Boolean).map((glob) => glob.replace(/^\*(?=\/)|(?<=\/)\*$/g, '**')),
    ),
  };
}
