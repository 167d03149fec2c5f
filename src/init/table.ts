import { cargo } from './cargo.js';
import { go } from './go.js';
import { gradle, maven } from './java.js';
import { make } from './make.js';
import { node } from './node.js';
import type { Ecosystem } from './project.js';
import { python } from './python.js';

export const ECOSYSTEMS: readonly Ecosystem[] = [node, python, go, cargo, maven, gradle];

/** Asked only if no other finds tests: a Makefile mostly wraps one of them, and hides its needs. */
export const LAST_RESORT: Ecosystem = make;
