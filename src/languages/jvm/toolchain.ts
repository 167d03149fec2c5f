import type { Toolchain } from '../toolchain.js';

export const jvmToolchain: Toolchain = {};
