import { defineConfig } from '@playwright/test';
import base from '../../../playwright.config.ts';

// Run through `npm run test:agents`, which makes the namespace that these tests insist on.
export default defineConfig({
  ...base,
  testDir: '.',
  workers: 2,
  testIgnore: 'clis/**',
  outputDir: '../../../test-results',
  timeout: 300_000,
  expect: { timeout: 60_000 },
});
