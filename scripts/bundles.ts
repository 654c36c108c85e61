// Bundles the Node programs in dist/: the CLI, the server and its lazy parts, the holder, the runner, the launcher, the hook,
// and the plugins for agent CLIs.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { relative } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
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

/** Built-in modules that take milliseconds to load, and that an attach to a running local server never uses. */
const RARELY_USED = /^(node:)?(child_process|readline|fs\/promises|https|tls|zlib)$/;

/** Loads those modules when one of their exports is first used. */
const deferBuiltIns: Plugin = {
  name: 'defer-built-ins',
  setup(build) {
    build.onResolve({ filter: RARELY_USED }, ({ path, namespace }) =>
      namespace === 'deferred' ? { path, external: true } : { path, namespace: 'deferred' },
    );
    build.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => {
      const getter = (name: string) => `get ${name}() { return require(${JSON.stringify(path)}).${name} }`;
      return { contents: `module.exports = { ${Object.keys(process.getBuiltinModule(path) ?? {}).map(getter)} }` };
    });
  },
};

/** Saves V8's compiled code beside a bundle, for `main.ts` to run it with. */
const precompile = (path: string): Plugin => ({
  name: 'precompile',
  setup(build) {
    build.onEnd(({ errors }) => {
      if (errors.length > 0) return;
      // Pure ASCII is read without decoding. esbuild escapes other characters everywhere but in regular expressions.
      const toEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
      const source = readFileSync(path, 'utf8').replace(/[\x80-\uffff]/g, toEscape);
      writeFileSync(path, source);
      // V8 would otherwise compile each function only when it is first called.
      setFlagsFromString('--no-lazy');
      const script = new Script(Module.wrap(source), { filename: path });
      setFlagsFromString('--lazy');
      writeFileSync(`${path}.cache`, script.createCachedData());
    });
  },
});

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
    plugins: [requireBuiltIns, keepProgramWhole, withoutDevTools],
    define: { ...shared.define, 'process.env.NODE_ENV': '"production"' },
    chunkNames: 'cli-[name]-[hash]',
    banner: { js: `#!/usr/bin/env node\n${REQUIRE}` },
  },
  {
    ...shared,
    entryPoints: { attach: 'apps/cli/src/attach-main.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    minifyWhitespace: true,
    supported: { 'dynamic-import': false },
    plugins: [deferBuiltIns, precompile('dist/attach.cjs')],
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
