import { availableParallelism } from 'node:os';

export default {
  testEnvironment: 'node',
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  // These need real clients from npm: see `npm run test:agents`.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/__tests__/agents/'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/examples'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '^.+\\.ts$': '<rootDir>/__tests__/support/transform.cjs' },
  setupFilesAfterEnv: ['<rootDir>/__tests__/support/clean-up.ts'],
  // The tests often wait for other programs, so there are more workers than cores.
  maxWorkers: availableParallelism() + 1,
  testTimeout: 180_000,
};
