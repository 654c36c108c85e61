// Reading a diff and commenting on it, in the web app.

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { button } from '../../support/page.ts';
import { test } from '../../support/project.ts';
import { openDashboard } from '../../support/web-dashboard.ts';

const fn = (name: string, value = 10) => `function ${name}() {\n  return ${value};\n}\n\n`;
const card = (page, name: string) => page.getByRole('article', { name, exact: true });

async function openChanges(page, roam, { id }) {
  await page.goto(`${await openDashboard(page, roam)}/s/${id}/changes`);
}

async function commentOnSecondReturn(page, roam, project) {
  const agent = await project.run();
  agent.tree.write({ 'a.js': fn('one') + fn('two') });
  await openChanges(page, roam, agent);
  await button(page, 'Comment on line 6').click();
  await page.keyboard.type('Why ten?');
  return agent;
}

test('a comment follows its line past a line with the same text, even if the page has not seen the edit', {
  tag: '@nightly',
}, async ({ page, roam, project, scripted }) => {
  const agent = await commentOnSecondReturn(page, roam, project);
  agent.tree.write({ 'a.js': fn('zero', 0) + fn('one') + fn('two') });
  await button(page, 'Refresh').click();
  await expect(page.getByRole('textbox', { name: 'a.js:10' })).toHaveValue('Why ten?');

  agent.tree.write({ 'a.js': fn('minus') + fn('zero', 0) + fn('one') + fn('two') });
  await button(page, 'Send to the agent').click();
  await scripted.hears(agent, 'a.js:14\n> return 10;\nWhy ten?');
});

test('a comment whose line has gone is outdated, for the user and for the agent', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
  const agent = await commentOnSecondReturn(page, roam, project);
  agent.tree.write({ 'a.js': fn('one') + fn('two', 11) });
  await button(page, 'Refresh').click();
  await expect(card(page, 'a.js').locator('.line-comment')).toContainText('outdated');
  await button(page, 'Send to the agent').click();
  await scripted.hears(agent, 'a.js (outdated: it was line 6)\n> return 10;\nWhy ten?');
});

test('a comment keeps the focus while its line moves, and follows a renamed file', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  const agent = await project.run();
  agent.tree.sh('echo last >> shared.txt');
  await openChanges(page, roam, agent);
  await button(page, 'Comment on line 21').click();
  await page.keyboard.type('One');
  agent.tree.sh('(echo first; cat shared.txt) > moved.txt; rm shared.txt');
  await agent.show();
  await expect(page.getByRole('textbox', { name: 'moved.txt:22' })).toBeFocused();
  await page.keyboard.type(' two');
  await expect(page.getByRole('textbox')).toHaveValue('One two');
});

test('renames, empty files, modes and links are described in words, and a move counts once', {
  tag: '@nightly',
}, async ({ page, roam, project }) => {
  project.main.commit({ 'run.sh': 'true\n', 'was a "file"': 'text\n', gone: '' });
  const agent = await project.run();
  agent.tree.sh(
    `git mv shared.txt moved.txt; mv src/index.js src/main.js; chmod +x run.sh; ln -sf run.sh 'was a "file"'`,
  );
  await openChanges(page, roam, agent);
  await expect(page.locator('.changes-heading')).toContainText('4 files · 0 commits · 4 uncommitted');
  await expect(card(page, 'moved.txt')).toContainText('Renamed from shared.txt. Its content is the same.');
  await expect(card(page, 'run.sh')).toContainText('Made executable.');
  await expect(card(page, 'was a "file"')).toContainText(/Was a file, and is now a symbolic link.*text.*run.sh/s);

  agent.tree.write({ 'empty.txt': '' });
  await button(page, 'Refresh').click();
  await expect(card(page, 'empty.txt')).toContainText('Added an empty file.');
  await expect(page.locator('.changes-files')).not.toContainText(/diff --git|similarity|100644|index \w+\.\./);
});

const svg = (width: number, more = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"><circle cx="20" cy="20" r="18" fill="teal"/>${more}</svg>\n`;
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

test('an image is shown before and after, and a script in it does not run', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  project.main.commit({ 'logo.svg': svg(40) });
  const agent = await project.run();
  const script = '<script>localStorage.ran = "yes"</script>';
  agent.tree.write({ 'logo.svg': svg(80, script), 'dot.png': PNG, 'broken.png': '\0no picture' });
  await openChanges(page, roam, agent);
  await expect(page.getByRole('img', { name: 'After: dot.png' })).toHaveJSProperty('naturalWidth', 1);
  await expect(page.getByRole('img', { name: 'Before: logo.svg' })).toHaveJSProperty('naturalWidth', 40);
  const after = page.getByRole('img', { name: 'After: logo.svg' });
  await expect(after).toHaveJSProperty('naturalWidth', 80);
  await expect(after).toHaveAttribute('src', /^data:/);
  await expect(card(page, 'broken.png')).toContainText('not a picture that this browser can show');
  expect(await page.evaluate(() => localStorage.ran)).toBeUndefined();
});

test('only a changed image is served, and never through a link', { tag: '@nightly' }, async ({ roam, project }) => {
  project.main.commit({ 'same.png': PNG, 'art/old.png': Buffer.concat([PNG, PNG]), 'a.gif': 'GIF\0'.repeat(9) });
  const agent = await project.run();
  const outside = project.main.at('../outside').write({ 'old.png': 'private' });
  agent.tree.write({ 'secret.local/a.png': PNG, 'notes.txt': 'text', 'huge.png': Buffer.alloc(11 * 2 ** 20) });
  agent.tree.sh('rm -r art; git mv a.gif b.gif');
  symlinkSync(outside.path, join(agent.tree.path, 'art'));
  symlinkSync(join(outside.path, 'old.png'), join(agent.tree.path, 'link.png'));
  const read = (path: string, version = 'new') =>
    roam.api.get(`/sessions/${agent.id}/image?${new URLSearchParams({ path, version })}`);

  for (const path of ['link.png', 'art/old.png', 'same.png', 'secret.local/a.png', 'notes.txt'])
    await expect(read(path), path).rejects.toThrow('is not an image among the changes');
  await expect(read('../outside/old.png')).rejects.toThrow('not a path within the worktree');
  await expect(read('huge.png')).rejects.toThrow('larger than 10 MiB');
  expect(await read('b.gif', 'old')).toEqual({ type: 'image/gif', base64: btoa('GIF\0'.repeat(9)) });
});
