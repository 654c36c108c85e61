import { expect, test } from 'vitest';
import { isRebuildable } from './rebuildable.ts';

test.each<[string, string[], boolean]>([
  ['node_modules', ['react'], true],
  ['__pycache__', ['main.pyc'], true],
  ['env', ['bin', 'lib', 'pyvenv.cfg'], true],
  ['debug', ['.cargo-lock', '.fingerprint', 'deps'], true],
  ['node_modules', ['.git', 'react'], false],
  ['.venv', ['notes.txt'], false],
  ['scratch', ['bin', 'lib', 'pyvenv.cfg', 'experiment.py'], false],
  ['target', ['CACHEDIR.TAG', 'debug', 'results.csv'], false],
  ['vendor', ['library'], false],
  ['build', ['signing.key'], false],
  ['.cache', ['token'], false],
])('a folder named %s that holds %j is rebuildable: %s', (name, entries, expected) => {
  expect(isRebuildable(name, entries)).toBe(expected);
});
