import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

// CommonJS, because V8's code cache takes no ES module in Node 20: see src/cli/index.ts.

const PRICES = '@pydantic/genai-prices';

/** The price list is half of the bundle, and few runs need it. */
const pricesApart = {
  name: 'prices-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^${PRICES}$`) }, ({ kind }) =>
      kind === 'entry-point' ? undefined : { path: './prices.js', external: true },
    ),
};

const folder = process.argv[2] ?? 'dist/cli';
const { metafile } = await build({
  entryPoints: { index: 'src/cli/index.ts', main: 'src/cli/main.ts', prices: PRICES },
  outdir: folder,
  plugins: [pricesApart],
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename);' },
  // A raw template would change its meaning when escaped below.
  supported: { 'template-literal': false },
  metafile: true,
});

// esbuild escapes strings, but not patterns and comments.
const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const main = `${folder}/main.js`;
writeFileSync(main, readFileSync(main, 'utf8').replace(/[\u0080-\uffff]/g, escape));
chmodSync(`${folder}/index.js`, 0o755);
writeFileSync(`${folder}/package.json`, '{ "type": "commonjs" }\n');

const packages = Object.keys(metafile.inputs).flatMap(
  (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
);
const notices = [...new Set(packages)].sort().map((root) => {
  const { name, license } = JSON.parse(readFileSync(`${root}/package.json`, 'utf8'));
  const files = readdirSync(root).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [name, license, ...files.map((file) => readFileSync(`${root}/${file}`, 'utf8'))].join(
    '\n',
  );
});
writeFileSync(`${folder}/licenses.txt`, notices.join('\n\n').replaceAll('\r\n', '\n'));
