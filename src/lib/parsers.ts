import { createRequire } from 'node:module';
import type * as JsonStream from '@streamparser/json';
import type * as Jsonc from 'jsonc-parser';
import type * as Markdown from 'marked';
import type * as Csv from 'papaparse';
import type * as Re2 from 're2js';
import type * as Xml from 'saxes';
import type * as TomlPositions from 'toml-eslint-parser';
import type * as Yaml from 'yaml';
import { builtFile } from './built-files.js';

/** Libraries that few runs need. They would be a third of the CLI, which Node parses at every start. */
interface Parsers {
  '@streamparser/json': typeof JsonStream;
  'jsonc-parser': typeof Jsonc;
  marked: typeof Markdown;
  papaparse: typeof Csv;
  re2js: typeof Re2;
  saxes: typeof Xml;
  'toml-eslint-parser': typeof TomlPositions;
  yaml: typeof Yaml;
}

type Loaders = { [Name in keyof Parsers]: () => Parsers[Name] };

let loaders: Loaders | undefined;

/** Loads a library from `dist/parsers`, whose entry is `parsers-bundle.cjs`. */
export function loadParser<Name extends keyof Parsers>(name: Name): Parsers[Name] {
  loaders ??= createRequire(import.meta.url)(builtFile('parsers', 'index.cjs')) as Loaders;
  return loaders[name]();
}
