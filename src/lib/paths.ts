import { foldName } from './globs.js';

/** Whether `file` is inside `folder`, or is the folder itself. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export function isBelow(file: string, folder: string): boolean {
  return file !== folder && isWithin(file, folder);
}

/** Joins a root and a `latin1` name, which need not be UTF-8, into a path that `fs` takes. */
export function rawPath(root: string, name: string): Buffer | string {
  if (name === '.') return root;
  if (!/[\x80-\xff]/.test(name)) return `${root}/${name}`;
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
}

// As many links as Linux follows before it gives up.
const MOST_HOPS = 40;

type Destination = { readonly path: string } | 'outside' | 'loop';

/** Where a path in a tree leads. `targetOf` gives the target of each link. */
export function followLinks(
  path: string,
  targetOf: (path: string) => string | undefined,
): Destination {
  const reached: string[] = [];
  const pending = path.split('/');
  let hops = 0;
  for (let part = pending.shift(); part !== undefined; part = pending.shift()) {
    if (part === '' || part === '.') continue;
    if (part === '..') {
      if (reached.pop() === undefined) return 'outside';
      continue;
    }
    const target = targetOf([...reached, part].join('/'));
    if (target === undefined) reached.push(part);
    else if (target.startsWith('/')) return 'outside';
    else if (++hops > MOST_HOPS) return 'loop';
    else pending.unshift(...target.split('/'));
  }
  return { path: reached.join('/') };
}

/**
 * Whether following the link at `path` ever leaves the tree. `targets` holds every link of the
 * tree by its folded path, since a chain of links that each look harmless can lead out.
 */
export function leadsOut(path: string, targets: ReadonlyMap<string, string>): boolean {
  return followLinks(path, (at) => targets.get(foldName(at))) === 'outside';
}
