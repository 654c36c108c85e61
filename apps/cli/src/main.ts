// The entry point of `roam`. It is built as CommonJS, because starting Node's ES module loader would delay `roam attach`.

import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { Script } from 'node:vm';

/** Runs a bundle with the compiled code that the build saved beside it. V8 ignores that code if it is from another version. */
function runPrecompiled(name: string): void {
  const filename = `${__dirname}/${name}`;
  const cachedData = readFileSync(`${filename}.cache`);
  new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData }).runInThisContext()({}, require);
}

/** The bundle of `cli-main.ts`. */
const OTHER_COMMANDS = './cli.mjs';

if (process.argv[2] === 'attach') runPrecompiled('attach.cjs');
else void import(OTHER_COMMANDS);
