// Takes the types off a file for Jest. esbuild does that many times faster than TypeScript's compiler.
const { transformSync } = require('esbuild');

exports.process = (source, sourcefile) =>
  transformSync(source, { sourcefile, loader: 'ts', target: 'node20', sourcemap: 'inline' });
