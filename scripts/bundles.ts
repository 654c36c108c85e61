// Bundles the Node programs in dist/: the CLI, the server and its lazy parts, the holder, the runner, the launcher, the hook,
// and the plugins for agent CLIs.

import { existsSync, readdirSync } from 'node:fs';
import { relative } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { compileXtermOnUse, deferBuiltIns, precompile } from './attach-plugins.ts';

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  outdir: 'dist',
  // The native modules are installed beside the bundle.
  external: Object.keys(manifest.dependencies),
  define: { ROAM_VERSION: JSON.stringify(manifest.version) },
  logLevel: 'warning',
} satisfies BuildOptions;

/** Bundled CommonJS packages expect `require` to exist. */
const REQUIRE =
  "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);";

/** An `import` of a built-in Node module loads all of its lazy parts at once. A `require` does not, and so starts faster. */
const requireBuiltIns: Plugin = {
  name: 'require-built-ins',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'built-in' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)})`,
    }));
  },
};

/**
 * esbuild makes a chunk for each set of lazy modules that share some code, and Node opens all the chunks of a start at once.
 * So each of roam's lazy modules is made to import the whole program, which then stays in one chunk.
 */
const keepProgramWhole: Plugin = {
  name: 'keep-program-whole',
  setup(build) {
    build.onResolve({ filter: /^(\.|@roam\/)/ }, async ({ path, kind, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const resolved = await build.resolve(path, { kind: 'import-statement', resolveDir });
      return { errors: resolved.errors, path: relative('.', resolved.path), namespace: 'lazy' };
    });
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `import './apps/cli/src/program.ts'; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: '.',
    }));
  },
};

/** ink would look for React's developer tools whenever a user has DEV=true. */
const withoutDevTools: Plugin = {
  name: 'without-dev-tools',
  setup(build) {
    build.onLoad({ filter: /ink\/build\/devtools\.js$/ }, () => ({ contents: '' }));
  },
};

const ADAPTERS = 'packages/agents/src/adapters';

/** Each file in an adapter's `plugin` folder becomes `plugins/CLI/NAME.js`. These run inside the agent CLIs. */
const pluginEntries = readdirSync(ADAPTERS)
  .filter((cli) => existsSync(`${ADAPTERS}/${cli}/plugin`))
  .flatMap((cli) =>
    readdirSync(`${ADAPTERS}/${cli}/plugin`).map((file) => ({
      in: `${ADAPTERS}/${cli}/plugin/${file}`,
      out: `plugins/${cli}/${file.replace(/\.ts$/, '')}`,
    })),
  );

export const BUNDLES: BuildOptions[] = [
  {
    ...shared,
    entryPoints: { roam: 'apps/cli/src/main.ts' },
    format: 'cjs',
    banner: { js: '#!/usr/bin/env node' },
  },
  {
    ...shared,
    entryPoints: { cli: 'apps/cli/src/cli-main.ts' },
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    splitting: true,
    minifyWhitespace: true,
    plugins: [requireBuiltIns, keepProgramWhole, withoutDevTools],
    define: { ...shared.define, 'process.env.NODE_ENV': '"production"' },
    chunkNames: 'cli-[name]-[hash]',
    banner: { js: REQUIRE },
  },
  {
    ...shared,
    entryPoints: { attach: 'apps/cli/src/attach-main.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    minifyWhitespace: true,
    supported: { 'dynamic-import': false },
    plugins: [deferBuiltIns, compileXtermOnUse, precompile('dist/attach.cjs')],
  },
  {
    ...shared,
    entryPoints: { server: 'apps/server/src/main.ts', admin: 'apps/admin/src/main.ts' },
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    banner: { js: REQUIRE },
  },
  // A server loads these when it first needs them, which may be after an upgrade. So their names must not change.
  {
    ...shared,
    entryPoints: {
      history: 'apps/server/src/history/worker.ts',
      search: 'apps/server/src/history/search/worker.ts',
      'check-database': 'apps/server/src/ops/recovery/late-check-worker.ts',
      'summary-model': 'apps/server/src/agents/summaries/model.ts',
    },
    format: 'cjs',
    define: { ...shared.define, 'import.meta.url': '__filename' },
  },
  // Each of these is a single file, so that an upgrade cannot change the code of a holder that is already running.
  {
    ...shared,
    entryPoints: {
      holder: 'apps/holder/src/main.ts',
      runner: 'apps/holder/src/runner.ts',
      launcher: 'apps/holder/src/launcher.ts',
      hook: 'apps/holder/src/hook.ts',
    },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
  },
  { ...shared, entryPoints: pluginEntries, format: 'esm' },
];
