import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/src/**/*.test.ts', 'test/{server,property}/**/*.test.ts'],
    testTimeout: 120_000,
  },
});
