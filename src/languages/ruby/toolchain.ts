import type { Toolchain } from '../toolchain.js';

export const rubyToolchain: Toolchain = {};
