import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** A file that `npm run bundle` puts in a folder beside the bundles. The source uses that too. */
export function builtFile(...names: string[]): string {
  const here = path.dirname(fileURLToPath(import.meta.url));
  const above = path.dirname(here);
  const isSource = path.basename(here) === 'lib';
  return path.join(isSource ? path.join(path.dirname(above), 'dist') : above, ...names);
}

export function importBuilt<Module>(...names: string[]): Promise<Module> {
  return import(
    /* webpackIgnore: true */ pathToFileURL(builtFile(...names)).href
  ) as Promise<Module>;
}
