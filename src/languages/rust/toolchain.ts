import type { Toolchain } from '../toolchain.js';

export const rustToolchain: Toolchain = {};
