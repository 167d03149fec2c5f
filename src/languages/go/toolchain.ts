import type { Toolchain } from '../toolchain.js';

export const goToolchain: Toolchain = {};
