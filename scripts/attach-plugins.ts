// The esbuild plugins that make `roam attach` start quickly.

import { readFileSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import type { Plugin } from 'esbuild';

/** Built-in modules that take milliseconds to load, and that an attach to a running local server never uses. */
const RARELY_USED = /^(node:)?(child_process|readline|fs\/promises|https|tls|zlib)$/;

/** Loads those modules when one of their exports is first used. */
export const deferBuiltIns: Plugin = {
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

/** Reads a script, and escapes its other characters. V8 takes ASCII without decoding, and stores it in half the space. */
function readAsAscii(path: string): string {
  const toEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return readFileSync(path, 'utf8').replace(/[\x80-\uffff]/g, toEscape);
}

/**
 * Bundles xterm as a string, which is compiled when an attach first needs an emulator. Otherwise it would make up a third
 * of the compiled code that every attach loads.
 */
export const compileXtermOnUse: Plugin = {
  name: 'compile-xterm-on-use',
  setup(build) {
    build.onLoad({ filter: /node_modules\/@xterm\// }, ({ path }) => ({
      contents: `new Function('module', 'exports', ${JSON.stringify(readAsAscii(path))})(module, exports)`,
    }));
  },
};

/** Saves V8's compiled code beside a bundle, for `main.ts` to run it with. */
export const precompile = (path: string): Plugin => ({
  name: 'precompile',
  setup(build) {
    build.onEnd(({ errors }) => {
      if (errors.length > 0) return;
      const source = readAsAscii(path);
      writeFileSync(path, source);
      // V8 would otherwise compile each function only when it is first called.
      setFlagsFromString('--no-lazy');
      const script = new Script(Module.wrap(source), { filename: path });
      setFlagsFromString('--lazy');
      writeFileSync(`${path}.cache`, script.createCachedData());
    });
  },
});
