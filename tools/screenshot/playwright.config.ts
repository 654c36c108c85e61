import { defineConfig } from '@playwright/test';
import base from '../../test/long/real-agents/playwright.config.ts';

// Run through `npm run screenshot`.
export default defineConfig({
  ...base,
  outputDir: '../../test-results',
  timeout: 600_000,
  use: { ...base.use, actionTimeout: 60_000, viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 },
});
