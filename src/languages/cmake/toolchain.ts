import type { Toolchain } from '../toolchain.js';

export const cmakeToolchain: Toolchain = {
  settings: 'CC CXX CPATH LIBRARY_PATH PKG_CONFIG_PATH',
  errors: { missingCode: [/\bundefined reference/] },
};
