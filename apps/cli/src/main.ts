// The entry point of `roam`. It imports nothing at the top, because each import would delay `roam attach`.

/** Runs a bundle with the compiled code that the build saved beside it. V8 ignores that code if it is from another version. */
function runPrecompiled(name: string): void {
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const { createRequire, wrap } = process.getBuiltinModule('node:module');
  const { Script } = process.getBuiltinModule('node:vm');
  const filename = `${import.meta.dirname}/${name}`;
  const cachedData = readFileSync(`${filename}.cache`);
  new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData }).runInThisContext()(
    {},
    createRequire(filename),
  );
}

if (process.argv[2] === 'attach') {
  runPrecompiled('attach.cjs');
} else {
  const [{ program }, { runProgram }] = await Promise.all([import('./program.ts'), import('./run-program.ts')]);
  await runProgram(program);
}
