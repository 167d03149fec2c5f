import { existsSync } from 'node:fs';
import { defineConfig } from '@playwright/test';

const url = 'http://127.0.0.1:4173';
// Without a chromium on PATH, Playwright uses the one that it has downloaded.
const executablePath = process.env.PATH.split(':')
  .map((folder) => `${folder}/chromium`)
  .find(existsSync);

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  use: { baseURL: url, launchOptions: { executablePath } },
  webServer: { command: 'node server.js', url },
});
