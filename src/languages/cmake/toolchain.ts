import type { Toolchain } from '../toolchain.js';

export const cmakeToolchain: Toolchain = {};
