import { cargo } from './cargo.js';
import { cmake } from './cmake.js';
import { go } from './go.js';
import { gradle, maven } from './java.js';
import { lastResort } from './last-resort.js';
import { node } from './node.js';
import { php } from './php.js';
import type { Ecosystem } from './project.js';
import { python } from './python.js';
import { ruby } from './ruby.js';

export const ECOSYSTEMS: readonly Ecosystem[] = [
  node,
  python,
  go,
  cargo,
  maven,
  gradle,
  ruby,
  php,
  cmake,
];

/**
 * This is used only if no other ecosystem finds tests. A Makefile or a CI step usually wraps one of
 * the others, and does not show which dependencies that needs.
 */
export const LAST_RESORT: Ecosystem = lastResort;
