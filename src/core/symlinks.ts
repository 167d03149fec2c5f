import { foldName } from './globs.js';

// As many links as Linux follows before it gives up.
const MOST_HOPS = 40;

/**
 * Whether following the link at `path` ever leaves the tree. `targets` holds every link of the
 * tree by its folded path, since a chain of links that each look harmless can lead out.
 */
export function leadsOut(path: string, targets: ReadonlyMap<string, string>): boolean {
  const reached: string[] = [];
  const pending = path.split('/');
  let hops = 0;
  for (let part = pending.shift(); part !== undefined; part = pending.shift()) {
    if (part === '' || part === '.') continue;
    if (part === '..') {
      if (reached.pop() === undefined) return true;
      continue;
    }
    const target = targets.get(foldName([...reached, part].join('/')));
    if (target === undefined) reached.push(part);
    else if (target.startsWith('/')) return true;
    else if (++hops > MOST_HOPS) return false;
    else pending.unshift(...target.split('/'));
  }
  return false;
}
