import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { isWithin } from '../../lib/paths.js';
import { realPath } from '../../sandbox/paths.js';
import { entriesOf } from '../copy-files.js';
import { parseRecord, readRecord } from './search.js';

/** Where npm, pnpm, Yarn Berry and Yarn 1 note a package that they copied from a local path. */
const PACKED = {
  '.package-lock.json': /"resolved": "file:([^"\n]+)/g,
  '.pnpm/lock.yaml': /(?:tarball: file:|directory: )([^,}\n]+)/g,
  // This path is relative to an unknown workspace package, so it is assumed to be in the project.
  '.yarn-state.yml': /@file:(?:\.\.\/)*([^#:"\n]+)/g,
  '.yarn-integrity': /@file:([^"\n]+)/g,
};

const origin = z.object({
  url: z.string().transform((url) => fileURLToPath(url)),
  dir_info: z.object({ editable: z.boolean().optional() }).optional(),
});

function subfolders(folder: string): string[] {
  const entries = entriesOf(folder).filter((entry) => entry.isDirectory());
  return entries.map(({ name }) => path.join(folder, name));
}

function pythonOrigins(prefix: string): string[] {
  const sites = subfolders(path.join(prefix, 'lib')).map((lib) => path.join(lib, 'site-packages'));
  // `pip install --target` puts packages in the folder itself.
  return [prefix, ...sites]
    .flatMap(subfolders)
    .filter((folder) => folder.endsWith('.dist-info'))
    .flatMap((folder) => parseRecord(path.join(folder, 'direct_url.json'), origin) ?? [])
    .flatMap(({ url, dir_info }) => (dir_info?.editable ? [] : [url]));
}

function nodeOrigins(modules: string): string[] {
  return Object.entries(PACKED).flatMap(([name, pattern]) =>
    [...readRecord(path.join(modules, name)).matchAll(pattern)].map(([, source = '']) => source),
  );
}

/** Whether an installer's own records say that it copied a package from inside `root`. */
export function holdsBuiltCopy(root: string, folder: string): boolean {
  const real = realPath(path.join(root, folder));
  if (!real) return false;
  const project = path.join(root, path.dirname(folder));
  const origins =
    path.basename(folder) === 'node_modules' ? nodeOrigins(real) : pythonOrigins(real);
  return origins
    .map((source) => path.resolve(project, source))
    .some((source) => isWithin(realPath(source) ?? source, root));
}
