import { lstatSync } from 'node:fs';
import path from 'node:path';
import { entriesOf } from '../copy-files.js';

/** The files of a dependency folder that may contain the path where it was installed. */
export interface Sites {
  readonly links: string[];
  readonly texts: string[];
  /** Python's site-packages folders. */
  readonly pythonSites: string[];
}

const NAMES_A_PATH =
  /\.(pth|egg-link)$|^_+editable.*\.py$|^(direct_url\.json|pyvenv\.cfg|\.pnp\.(cjs|data\.json))$/;
const PNPM_STATE = /^\.(modules\.yaml|pnpm-workspace-state.*\.json|package-map\.json)$/;
/** In node_modules: a scope holds packages, and so do the stores of pnpm, Yarn and Bun. */
const HOLDS_PACKAGES = /^(@.*|\.pnpm|\.store|\.bun|node_modules)$/;

function walkModules(folder: string, sites: Sites): void {
  for (const entry of entriesOf(folder)) {
    const file = `${folder}/${entry.name}`;
    if (entry.isSymbolicLink()) sites.links.push(file);
    else if (!entry.isDirectory()) {
      if (PNPM_STATE.test(entry.name)) sites.texts.push(file);
    } else if (entry.name === '.bin') walkAll(file, sites, true);
    else if (HOLDS_PACKAGES.test(entry.name)) walkModules(file, sites);
    else {
      const nested = `${file}/node_modules`;
      const found = lstatSync(nested, { throwIfNoEntry: false });
      if (found?.isDirectory()) walkModules(nested, sites);
      else if (found?.isSymbolicLink()) sites.links.push(nested);
    }
  }
}

function walkAll(folder: string, sites: Sites, holdsScripts = false): void {
  if (/\/lib\/(python|pypy)[^/]*\/site-packages$/.test(folder)) sites.pythonSites.push(folder);
  for (const entry of entriesOf(folder)) {
    const file = `${folder}/${entry.name}`;
    if (entry.isSymbolicLink()) sites.links.push(file);
    else if (entry.isFile()) {
      if (holdsScripts || NAMES_A_PATH.test(entry.name)) sites.texts.push(file);
    } else if (entry.name === 'node_modules') walkModules(file, sites);
    else if (entry.name !== '__pycache__') walkAll(file, sites, entry.name === 'bin');
  }
}

/** Lists folders but opens no file, follows no link, and stays out of Node packages. */
export function findSites(top: string): Sites {
  const sites: Sites = { links: [], texts: [], pythonSites: [] };
  const name = path.basename(top);
  if (!lstatSync(top).isDirectory()) sites.texts.push(top);
  else if (name === 'node_modules') walkModules(top, sites);
  else walkAll(top, sites, name === 'bin');
  return sites;
}
