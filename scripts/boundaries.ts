// Reads dependency-cruiser's JSON on stdin, prints its violations, and also looks for cycles between folders.
// Its own rule for those counts a folder as part of its parent, and so misses a cycle between the two.

import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { format, type ICruiseResult } from 'dependency-cruiser';

const result = (await json(process.stdin)) as ICruiseResult;
const isSource = (path: string) => /^(apps|packages)\//.test(path) && !/node_modules|\.test\.tsx?$/.test(path);

/** For each folder, the other folders that its files import from. */
const imports = new Map<string, Set<string>>();
for (const { source, dependencies } of result.modules.filter((module) => isSource(module.source))) {
  const folder = dirname(source);
  const targets = dependencies.filter(({ resolved }) => isSource(resolved)).map(({ resolved }) => dirname(resolved));
  imports.set(folder, new Set([...(imports.get(folder) ?? []), ...targets.filter((target) => target !== folder)]));
}

const cycles: string[] = [];
const visited = new Set<string>();
function visit(folder: string, path: string[]): void {
  if (path.includes(folder)) cycles.push([...path.slice(path.indexOf(folder)), folder].join(' → '));
  if (visited.has(folder)) return;
  visited.add(folder);
  for (const target of imports.get(folder) ?? []) visit(target, [...path, folder]);
}
for (const folder of imports.keys()) visit(folder, []);

console.log((await format(result, { outputType: 'err-long' })).output);
for (const cycle of cycles) console.log(`These folders import each other: ${cycle}`);
if (result.summary.error > 0 || cycles.length > 0) process.exitCode = 1;
