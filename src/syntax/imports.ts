import { posix } from 'node:path';
import {
  ancestors,
  argumentsOf,
  descendants,
  field,
  hasToken,
  stringValue,
  type SyntaxNode,
} from './nodes.js';
import type { Language, SourceFile } from './parse.js';
import { attributesOf, isTestItem } from '../languages/rust/statements.js';

const LOADER = /^(require(\.resolve)?|import|URL|createRequire\(.*\))$/;

/** A computed path may be that of any file in the folder which it starts with. */
function pathIn(argument: SyntaxNode | undefined): string | undefined {
  const folder = /^['"`]([^'"`$]*\w\/)/.exec(argument?.text ?? '')?.[1];
  return stringValue(argument) ?? (folder && `${folder}*`);
}

function javascriptImports(node: SyntaxNode): (string | null | undefined)[] {
  const source = field(node, 'source');
  if (source)
    return hasToken(node.type === 'import_require_clause' ? node.parent : node, 'type')
      ? []
      : [stringValue(source)];
  const callee = field(node, 'function') ?? field(node, 'constructor');
  return callee && LOADER.test(callee.text) ? [pathIn(argumentsOf(node)[0])] : [];
}

function pythonImports(node: SyntaxNode): (string | undefined)[] {
  const toPath = (name: string): string =>
    name.replace(/^\.+|\./g, (dots, at) => (at > 0 ? '/' : `./${'../'.repeat(dots.length - 1)}`));
  if (
    node.type === 'call' &&
    /(import_module|__import__)$/.test(field(node, 'function')?.text ?? '')
  ) {
    return [toPath(stringValue(argumentsOf(node)[0]) ?? '')];
  }
  if (!/^import(_from)?_statement$/.test(node.type)) return [];
  const from = toPath(field(node, 'module_name')?.text ?? '');
  const names = node.children
    .filter((child) => child.field === 'name')
    .map((child) => toPath((field(child, 'name') ?? child).text));
  return [from, ...names.map((name) => (from ? `${from.replace(/\/$/, '')}/${name}` : name))];
}

function rustImports(node: SyntaxNode, { path }: SourceFile): (string | undefined)[] {
  const isModule = node.type === 'mod_item' && !field(node, 'body');
  const isInclude = field(node, 'macro')?.text === 'include';
  if (!(isModule || isInclude) || [node, ...ancestors(node)].some(isTestItem)) return [];
  const texts = isModule ? attributesOf(node).map(({ text }) => text) : [node.text];
  const named = /(?:path\s*=|include!\s*\()\s*"([^"]+)"/.exec(texts.join())?.[1];
  const name = named ?? field(node, 'name')?.text;
  return name ? [`./${name}`, `./${posix.basename(path, '.rs')}/${name}`] : [];
}

const FINDERS: Record<
  Language,
  (node: SyntaxNode, file: SourceFile) => (string | null | undefined)[]
> = {
  javascript: javascriptImports,
  python: pythonImports,
  go: (node) => (node.type === 'import_spec' ? [stringValue(field(node, 'path'))] : []),
  rust: rustImports,
};

/** What a file loads when it runs, as paths with slashes. One that starts with a dot is relative. */
export function listImports(file: SourceFile): string[] {
  return descendants(file.root)
    .flatMap((node) => FINDERS[file.language](node, file))
    .flatMap((path) => path || []);
}
