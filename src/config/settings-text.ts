import type { ParseError } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { loadParser } from '../lib/parsers.js';
import type { KeyPath } from './hook-settings.js';

// Reads and edits other programs' settings files in place, so that comments and layout survive.

const isYaml = (file: string): boolean => /\.ya?ml$/.test(file);

function parseJson(text: string, allowsComments: boolean): unknown {
  const { parse, printParseErrorCode } = loadParser('jsonc-parser');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { disallowComments: !allowsComments });
  if (!errors[0]) return value;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  throw new SyntaxError(`${problem.toLowerCase()} on line ${line}`);
}

/** Parses a settings file. Throws if the agent that owns the file could not parse it either. */
export function parseSettings(file: string, text: string): unknown {
  if (text.trim() === '') return {};
  if (file.endsWith('.toml')) return parseToml(text);
  if (!isYaml(file)) return parseJson(text, /(^|\/)\.gemini\//.test(file));
  const document = loadParser('yaml').parseDocument(text);
  if (document.errors[0]) throw new SyntaxError(document.errors[0].message.split(':\n')[0]);
  return document.toJS() ?? {};
}

function editYaml(text: string, at: KeyPath, value: unknown): string {
  const { isCollection, parseDocument } = loadParser('yaml');
  const document = parseDocument(text);
  const parent = document.getIn(at.slice(0, -1), true);
  if (isCollection(parent) && parent.items.length === 0) parent.flow = false;
  if (value === undefined) document.deleteIn(at);
  else document.setIn(at, document.createNode(value));
  return document.toString({ lineWidth: 0 });
}

/** Sets a value, or removes it if `value` is undefined. Its parent must exist. */
export function editSettings(file: string, text: string, at: KeyPath, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  if (isYaml(file)) return editYaml(text, at, value).replace(/\r?\n/g, eol);
  const json = text.trim() === '' ? '{}\n' : text;
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  const { applyEdits, modify } = loadParser('jsonc-parser');
  return applyEdits(json, modify(json, [...at], value, { formattingOptions }));
}
