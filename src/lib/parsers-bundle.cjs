// The entry of `dist/parsers`. It is CommonJS, so that `loadParser` need not return a promise, and it
// is JavaScript, because ncc cannot read `.cts`.
module.exports = {
  '@streamparser/json': () => require('@streamparser/json'),
  'jsonc-parser': () => require('jsonc-parser'),
  marked: () => require('marked'),
  papaparse: () => require('papaparse'),
  re2js: () => require('re2js'),
  saxes: () => require('saxes'),
  'toml-eslint-parser': () => require('toml-eslint-parser'),
  yaml: () => require('yaml'),
};
