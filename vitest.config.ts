import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  define: { ROAM_VERSION: JSON.stringify(manifest.version) },
  test: {
    testTimeout: 120_000,
    // The default leaves one core free, which on two cores is half of the machine.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['{apps,packages}/*/src/**/*.test.ts', 'test/property/**/*.test.ts'] },
      },
      // Loading the server takes longer than most of these files do, so each worker loads it only once.
      { extends: true, test: { name: 'server', include: ['test/server/**/*.test.ts'], isolate: false } },
    ],
  },
});
