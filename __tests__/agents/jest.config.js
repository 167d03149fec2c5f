import common from '../../jest.config.js';

export default {
  ...common,
  rootDir: '../..',
  testMatch: ['<rootDir>/__tests__/agents/*.test.ts'],
  testPathIgnorePatterns: [],
  globalSetup: '<rootDir>/__tests__/agents/install-clients.js',
  testTimeout: 600_000,
};
