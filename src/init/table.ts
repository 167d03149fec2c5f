import { cargo } from './cargo.js';
import { go } from './go.js';
import { gradle, maven } from './java.js';
import { make } from './make.js';
import { node } from './node.js';
import type { Ecosystem } from './project.js';
import { python } from './python.js';

export const ECOSYSTEMS: readonly Ecosystem[] = [node, python, go, cargo, maven, gradle];

/**
 * Make is used only if no other ecosystem finds tests. A Makefile usually wraps one of the others,
 * and does not show which dependencies that needs.
 */
export const LAST_RESORT: Ecosystem = make;
