// Reads and writes the tables of keys in manifests and settings files.
import { parse, TomlError } from 'smol-toml';
import { errorMessage } from '../../lib/errors.js';
import { parseObject } from '../../lib/json.js';
import { loadParser } from '../../lib/parsers.js';

export type Table = Record<string, unknown>;

interface Texts {
  read(path: string): string;
}

function parseManifest(project: Texts, path: string): unknown {
  if (/\.ya?ml$/.test(path))
    return loadParser('yaml').parse(project.read(path), { logLevel: 'error', merge: true });
  return path.endsWith('.json') ? JSON.parse(project.read(path)) : parse(project.read(path));
}

/** Parses a JSON, TOML or YAML file. A broken one is ignored, since it may be a template or a fixture. */
export function readManifest(project: Texts, path: string): unknown {
  try {
    return parseManifest(project, path);
  } catch {
    return undefined;
  }
}

/** Why a JSON or TOML manifest cannot be read. Null if it can, or is of another kind. */
export function manifestFault(project: Texts, path: string): string | null {
  try {
    if (/\.(json|toml)$/.test(path)) parseManifest(project, path);
    return null;
  } catch (error) {
    const [cause = ''] = errorMessage(error).split('\n');
    return error instanceof TomlError ? `${cause}, on line ${error.line}` : cause;
  }
}

/** The steps of each script in the text of a JSON manifest. A broken manifest has none. */
export function scriptsIn(manifest: string): Map<string, string[]> {
  const scripts = Object.entries(tableAt(parseObject(manifest), 'scripts'));
  return new Map(scripts.map(([name, body]) => [name, [body].flat().map(String)]));
}

export function tableAt(value: unknown, ...keys: string[]): Table {
  const table = typeof value === 'object' && value ? (value as Table) : {};
  const [key, ...rest] = keys;
  return key === undefined ? table : tableAt(table[key], ...rest);
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value ?? {}, null, 2)}\n`;
}
