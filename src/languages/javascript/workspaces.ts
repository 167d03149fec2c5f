import { isDeepStrictEqual } from 'node:util';
import { minimatch } from 'minimatch';
import * as z from 'zod';
import { tidyPattern } from '../../lib/globs.js';
import { loadParser } from '../../lib/parsers.js';
import type { LockedManifest } from '../project-rules.js';
import { jsonText, type Table } from '../shared/tables.js';

const DECLARES_VARIABLES = /^(env|passThroughEnv|globalEnv|globalPassThroughEnv)$/;

const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `config`, with the variables that `other` declares in place of its own. */
function withVariablesOf(other: unknown, config: unknown): unknown {
  if (!isTable(config)) return config;
  const declared = isTable(other) ? other : {};
  const isList = ([key, value]: [string, unknown]): boolean =>
    DECLARES_VARIABLES.test(key) && Array.isArray(value);
  return Object.fromEntries([
    ...Object.entries(config)
      .filter((entry) => !isList(entry))
      .map(([key, value]) => [key, withVariablesOf(declared[key], value)] as const),
    ...Object.entries(declared).filter(isList),
  ]);
}

/**
 * Code that reads a new variable must declare it in turbo.json, so those lists are the change's own.
 * All else there says which tasks run, and is the base's. Null if the change only declares variables.
 */
export function lockTurboConfig(texts: { before: string; after: string }): LockedManifest | null {
  const read = (text: string): unknown => loadParser('jsonc-parser').parse(text);
  const [before, after] = [read(texts.before), read(texts.after)];
  const [keysBefore, keysAfter] = [withVariablesOf({}, before), withVariablesOf({}, after)];
  if (isDeepStrictEqual(keysBefore, keysAfter)) return null;
  return {
    merged: jsonText(withVariablesOf(after, before)),
    keysBefore: jsonText(keysBefore),
    keysAfter: jsonText(keysAfter),
  };
}

/** The keys that choose which packages a script is run in, and how. */
export const WORKSPACE_KEYS = {
  'package.json': ['workspaces'],
  'pnpm-workspace.yaml': ['packages', 'scriptShell', 'nodeOptions'],
};

const globs = z.array(z.string().transform(tidyPattern));
const packageList = z.union([
  globs.default([]),
  z.object({ packages: globs }).transform(({ packages }) => packages),
]);

/** Whether this is a list of packages that still holds all that it held, and so hides no test. */
export function onlyAddsPackages(key: readonly string[], before: unknown, after: unknown): boolean {
  if (!/^(workspaces|packages)$/.test(key.join('.'))) return false;
  const [old, now] = [packageList.safeParse(before).data, packageList.safeParse(after).data];
  if (!old || !now) return false;
  const isExclusion = (glob: string): boolean => glob.startsWith('!');
  // `packages/*` holds `packages/a`, but not `packages/**`, though it matches that text.
  const holds = (glob: string, other: string): boolean =>
    glob === other || (!/[*?{[(]/.test(other) && !isExclusion(glob) && minimatch(other, glob));
  return (
    now.filter(isExclusion).every((glob) => old.includes(glob)) &&
    old.every((other) => isExclusion(other) || now.some((glob) => holds(glob, other)))
  );
}
