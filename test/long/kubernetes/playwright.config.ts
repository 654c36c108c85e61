import { defineConfig } from '@playwright/test';
import base from '../../../playwright.config.ts';

// The tests share one cluster. Start them with `npm run test:kubernetes`, which gives it a network namespace.
export default defineConfig({
  ...base,
  testDir: '.',
  workers: 1,
  testIgnore: [],
  outputDir: '../../../test-results',
  timeout: 600_000,
  expect: { timeout: 60_000 },
});
