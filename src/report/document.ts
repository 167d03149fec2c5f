import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtFile } from '../lib/built-files.js';
import type { PageIndex } from './model.js';

/** `npm run bundle` builds browser/ into a folder beside the bundles. */
function readBuilt(name: string): string {
  const text = readFileSync(builtFile('page', name), 'utf8');
  // A browser normalises line endings before it hashes an inline block, so the hash must too.
  return text.replace(/\r\n?/g, '\n');
}

function allow(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

/** JSON that is safe inside a script element, because it cannot contain `</script>` or `<!--`. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

/** No text of a receipt is ever markup: the script puts it on the page as text nodes. */
export function writeDocument(index: PageIndex, packs: readonly string[]): string {
  const [script, style] = [readBuilt('main.js'), readBuilt('style.css')];
  const policy = [
    "default-src 'none'",
    `script-src ${allow(script)}`,
    `style-src ${allow(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Countercheck report</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript, though no network. Without it, read a receipt with <code>countercheck show</code>.</noscript>
<script type="application/json" id="index">${inertJson(index)}</script>
${packs.join('\n')}
<script>${script}</script>
</body>
</html>
`;
}
