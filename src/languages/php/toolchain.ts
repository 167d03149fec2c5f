import type { Toolchain } from '../toolchain.js';

export const phpToolchain: Toolchain = {};
