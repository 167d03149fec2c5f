import { beforeSpawn } from './intercept.cjs';

/** Yarn puts a `node` of its own first on a script's PATH, which would hide the stand-in. */
export function watchYarn(entry: string): void {
  const shims = process.env.COUNTERCHECK_SHIMS;
  if (!shims || !/\/yarn[^/]*$/.test(entry)) return;
  beforeSpawn((options) => {
    options.envPairs = options.envPairs.map((pair) => {
      if (!pair.startsWith('PATH=')) return pair;
      const folders = pair.slice('PATH='.length).split(':');
      return `PATH=${[shims, ...folders.filter((folder) => folder !== shims)].join(':')}`;
    });
  });
}
