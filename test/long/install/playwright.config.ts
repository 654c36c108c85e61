import { defineConfig } from '@playwright/test';
import base from '../../../playwright.config.ts';

// Each of these tests may have to compile SQLite.
export default defineConfig({
  ...base,
  testDir: '.',
  workers: 2,
  testIgnore: [],
  outputDir: '../../../test-results',
  timeout: 1_200_000,
});
