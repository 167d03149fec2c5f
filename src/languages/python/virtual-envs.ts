// A virtual environment names the place where it was made, so a copy of it must be repointed.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { entriesOf } from '../../lib/files.js';
import { realPath } from '../../sandbox/paths.js';
import { type DependencyLayout, parseRecord } from '../../workspace/dependencies/layout.js';

const LONGEST_SHEBANG = 127;

/** Loads the observer even where a command replaces PYTHONPATH. */
const OBSERVER_PTH =
  'import os, sys; "COUNTERCHECK_OBSERVERS" in os.environ and sys.path.insert(0, os.environ["COUNTERCHECK_OBSERVERS"] + "/python")\n';

const origin = z.object({
  url: z.string().transform((url) => fileURLToPath(url)),
  dir_info: z.object({ editable: z.boolean().optional() }).optional(),
});

function subfolders(folder: string): string[] {
  const entries = entriesOf(folder).filter((entry) => entry.isDirectory());
  return entries.map(({ name }) => path.join(folder, name));
}

function originsOf(prefix: string): string[] {
  const sites = subfolders(path.join(prefix, 'lib')).map((lib) => path.join(lib, 'site-packages'));
  // `pip install --target` puts packages in the folder itself.
  return [prefix, ...sites]
    .flatMap(subfolders)
    .filter((folder) => folder.endsWith('.dist-info'))
    .flatMap((folder) => parseRecord(path.join(folder, 'direct_url.json'), origin) ?? [])
    .flatMap(({ url, dir_info }) => (dir_info?.editable ? [] : [url]));
}

/** Starts Python through sh if its new path has a space or is too long for a shebang line. */
function withUsableShebang(script: string, copyRoot: string): string {
  if (!script.startsWith(`#!${copyRoot}/`)) return script;
  const end = script.indexOf('\n');
  const [name = '', ...flags] = script.slice(copyRoot.length + 2, end).split(' ');
  const fits = Buffer.byteLength(script.slice(0, end)) <= LONGEST_SHEBANG && !/\s/.test(copyRoot);
  if (fits || !/\/(python|pypy)[^/]*$/.test(name)) return script;
  const program = `"${(copyRoot + name).replace(/["$`\\]/g, '\\$&')}"`;
  // sh runs the second line as a command, and Python reads it as a string.
  return `#!/bin/sh\n'''exec' ${[program, ...flags].join(' ')} "$0" "$@"\n' '''${script.slice(end)}`;
}

/** A venv's interpreter, and the packages that are installed as editable from elsewhere. */
function referencesIn(file: string, text: string): string[] {
  if (file.endsWith('.pth')) return text.split(/\r?\n/).filter((line) => line.startsWith('/'));
  if (file.endsWith('_finder.py')) {
    const mapping = /^MAPPING.*/m.exec(text)?.[0] ?? '';
    return [...mapping.matchAll(/'(\/[^']+)'/g)].flatMap(([, place = '']) => [
      place,
      `${place}.py`,
    ]);
  }
  const home = file.endsWith('/pyvenv.cfg') && /^home = (\/.*)\/bin$/m.exec(text)?.[1];
  return home ? [home] : [];
}

/** Python would still use a rewritten module's .pyc if the size and time match. */
function compiledFrom(module: string): string[] {
  const cache = path.join(path.dirname(module), '__pycache__');
  if (!module.endsWith('.py') || realPath(cache) !== cache) return [];
  return entriesOf(cache)
    .filter(({ name }) => name.startsWith(`${path.basename(module, '.py')}.`))
    .map(({ name }) => path.join(cache, name));
}

export const virtualEnvs: DependencyLayout = {
  cacheFolders: ['__pycache__', '.tox'],
  builds: { inCopy: /__pycache__|\.(tox|nox|venv)/ },
  originsOf,
  holdsPaths: /\.(pth|egg-link)$|^_+editable.*\.py$|^(direct_url\.json|pyvenv\.cfg)$/,
  visit(folder, { added }) {
    if (/\/lib\/(python|pypy)[^/]*\/site-packages$/.test(folder))
      added.set(`${folder}/_countercheck.pth`, OBSERVER_PTH);
    return folder.endsWith('/__pycache__');
  },
  repoint(file, text, means) {
    const isOwn =
      /(\.pth|_finder\.py|\/pyvenv\.cfg)$/.test(file) || /^#!.*\/(python|pypy)/.test(text);
    if (!isOwn) return undefined;
    const moved = withUsableShebang(means.inText(text), means.copyRoot);
    for (const place of referencesIn(file, moved)) means.refer(place);
    return moved;
  },
  derivedFrom: compiledFrom,
};
