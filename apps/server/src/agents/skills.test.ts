import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listSkills } from './skills.ts';

const FILE = '---\nname: critic\ndescription: Prüft alles\n---\n\nFind fault.\n';

async function offered(text) {
  const home = mkdtempSync(join(tmpdir(), 'roam-offers-'));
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
  expect(await offered(text)).toMatchObject([{ name: 'critic', description: 'Prüft alles' }]);
});

test('a file whose head is no YAML is offered by its own name', async () => {
  expect(await offered('---\ndescription: [one: two\n---\n')).toMatchObject([{ name: 'review', description: '' }]);
});
