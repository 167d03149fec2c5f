import { minimatch } from 'minimatch';
import * as z from 'zod';
import { tidyPattern } from '../../lib/globs.js';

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
