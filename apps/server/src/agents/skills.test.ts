import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listSkills } from './skills.ts';

const FILE = '---\nname: critic\ndescription: Prüft alles\n---\n\nFind fault.\n';

async function listSkillsWithFile(text) {
  const home = mkdtempSync(join(tmpdir(), 'roam-skills-'));
  vi.stubEnv('HOME', home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  mkdirSync(join(home, 'helpers'));
  writeFileSync(join(home, 'helpers/review.md'), text);
  return listSkills([{ name: 'other', subagent_files: ['helpers/*.md'] }], []);
}

test.each([
  ['plain', FILE],
  ['with CRLF', FILE.replaceAll('\n', '\r\n')],
  ['with a byte-order mark', `\uFEFF${FILE}`],
  ['with spaces at the ends of its lines', FILE.replaceAll('\n', '  \n')],
])("a subagent's file gives its name and description, saved %s", async (_, text) => {
  expect(await listSkillsWithFile(text)).toMatchObject([{ name: 'critic', description: 'Prüft alles' }]);
});

test('a file with invalid front matter is listed under its file name', async () => {
  expect(await listSkillsWithFile('---\ndescription: [one: two\n---\n')).toMatchObject([
    { name: 'review', description: '' },
  ]);
});
