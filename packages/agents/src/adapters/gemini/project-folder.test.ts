import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findProjectFolder } from './project-folder.ts';

const registry = JSON.stringify({ projects: { '/app': 'app' } });

test.for([
  ['its marker', { 'tmp/a/.project_root': '/other', 'tmp/b/.project_root': '/app\n' }, 'b'],
  ['the registry, after tmp was cleared', { 'projects.json': registry }, 'app'],
  ['the registry, before a second marker', { 'projects.json': registry, 'tmp/0/.project_root': '/app' }, 'app'],
  [
    'its marker, if the registry is out of date',
    { 'projects.json': registry, 'tmp/app/.project_root': '/other', 'tmp/b/.project_root': '/app' },
    'b',
  ],
  [
    'its marker, past files that cannot be read',
    { 'projects.json': '{', 'tmp/a/.project_root/x': '', 'tmp/b/.project_root': '/app' },
    'b',
  ],
])("a project's folder is found by %s", ([, files, expected]) => {
  const home = mkdtempSync(join(tmpdir(), 'roam-gemini-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  expect(findProjectFolder(join(home, 'tmp'), '/app')).toBe(join(home, 'tmp', expected));
});
