// Bundles the Node programs in dist/: the CLI, the server and its lazy parts, the holder, the runner, the launcher, the hook,
// and the plugins for agent CLIs.

import { existsSync, readdirSync } from 'node:fs';
import type { BuildOptions, Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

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
    format: 'esm',
    splitting: true,
    minifyWhitespace: true,
    plugins: [requireBuiltIns, withoutDevTools],
    define: { ...shared.define, 'process.env.NODE_ENV': '"production"' },
    chunkNames: 'cli-[name]-[hash]',
    banner: { js: `#!/usr/bin/env node\n${REQUIRE}` },
  },
  {
    ...shared,
    entryPoints: {
      server: 'apps/server/src/main.ts',
      admin: 'apps/admin/src/main.ts',
      history: 'apps/server/src/history/worker.ts',
      'summary-model': 'apps/server/src/agents/summaries/model.ts',
    },
    format: 'esm',
    banner: { js: REQUIRE },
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
