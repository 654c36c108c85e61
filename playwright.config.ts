import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/programs.ts';

const DISABLED_CHROMIUM_FEATURES = [
  // Chromium would start these for every new window, at a cost of about a CPU-second for each test.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  // This list replaces Playwright's own, so it repeats the entries that affect these tests.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
];

export default defineConfig({
  testDir: 'test',
  testMatch: '*.spec.ts',
  testIgnore: ['engines/**', 'install/**', 'kubernetes/**', 'real-agents/**'],
  fullyParallel: true,
  // A test spends part of its time waiting, so three keep two cores busy.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // These only bound a failure. No test passes or fails on speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  snapshotPathTemplate: 'docs/{arg}{ext}',
  use: {
    launchOptions: {
      executablePath: findChromium(),
      // Names under .test stand for hosts on a private network. No other name resolves.
      args: [
        '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
        '--disable-gpu',
        `--disable-features=${DISABLED_CHROMIUM_FEATURES.join()}`,
      ],
    },
  },
});
