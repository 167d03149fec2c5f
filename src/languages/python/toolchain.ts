import type { Toolchain } from '../toolchain.js';

export const pythonToolchain: Toolchain = {};
