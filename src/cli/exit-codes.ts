export const EXIT_CODES = {
  verified: 0,
  error: 1,
  failed: 2,
  unverified: 3,
  edited: 4,
} as const;
