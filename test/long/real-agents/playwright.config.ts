import { defineConfig } from '@playwright/test';
import base from '../../../playwright.config.ts';

// Run these through `npm run test:agents`, which makes the network namespace that they require.
export default defineConfig({
  ...base,
  testDir: '.',
  workers: 2,
  testIgnore: 'clis/**',
  outputDir: '../../../test-results',
  timeout: 300_000,
  expect: { timeout: 60_000 },
});
