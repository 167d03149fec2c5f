import type { Toolchain } from '../toolchain.js';

export const javascriptToolchain: Toolchain = {};
