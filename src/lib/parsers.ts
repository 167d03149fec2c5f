import { createRequire } from 'node:module';
import { builtFile } from './built-files.js';

/** Libraries that few runs need. They would be a third of the CLI, which Node parses at every start. */
interface Parsers {
  '@streamparser/json': typeof import('@streamparser/json');
  'jsonc-parser': typeof import('jsonc-parser');
  marked: typeof import('marked');
  papaparse: typeof import('papaparse');
  re2js: typeof import('re2js');
  saxes: typeof import('saxes');
  'toml-eslint-parser': typeof import('toml-eslint-parser');
  yaml: typeof import('yaml');
}

type Loaders = { [Name in keyof Parsers]: () => Parsers[Name] };

let loaders: Loaders | undefined;

/** Loads a library from `dist/parsers`, whose entry is `parsers-bundle.cjs`. */
export function loadParser<Name extends keyof Parsers>(name: Name): Parsers[Name] {
  loaders ??= createRequire(import.meta.url)(builtFile('parsers', 'index.cjs')) as Loaders;
  return loaders[name]();
}
