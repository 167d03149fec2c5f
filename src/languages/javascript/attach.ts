import path from 'node:path';
import type { Observer } from '../runner.js';

export const COVERAGE_CONFIG = '**/{.nycrc,.nycrc.*,nyc.config.*,.c8rc,.c8rc.*}';

/** One preload serves every runner that runs on Node. */
export const nodeObserver: Observer = {
  shims: ['node'],
  variables(observers, env) {
    const preload = path.join(observers, 'node/preload.cjs').replace(/["\\]/g, '\\$&');
    const option = `--require "${preload}"`;
    const own = env.NODE_OPTIONS ?? '';
    return {
      NODE_OPTIONS: own.includes(option) ? own : `${option} ${own}`.trim(),
      // Nx and Lerna would replay a result that came along in a linked folder.
      NX_SKIP_NX_CACHE: 'true',
    };
  },
};
