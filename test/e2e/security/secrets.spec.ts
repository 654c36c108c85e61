import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

const SECRET = 'hunter2-a8f3c1';

function filesWithSecret(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const path = join(folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(SECRET);
  });
}

test("after rm, a session's environment is in none of roam's files", async ({ roam, project }) => {
  await roam.start('bystander', ['cat']);
  roam.env.API_KEY = SECRET;
  await roam.start('plain', ['cat']);
  await roam.proc('sleep 600', { session: 'plain' });
  const agent = await project.run({ prompt: 'A task' });
  delete roam.env.API_KEY;
  await roam.session('plain').respawn({ force: true });
  expect(filesWithSecret(roam.home)).not.toEqual([]);
  await roam.session('plain').stop();
  const { path } = await roam.json(['backup']);
  await roam.down();
  await roam.ok(['restore', path, '--force']);

  for (const id of ['plain', agent.id]) await roam.session(id).remove({ force: true });
  await roam.killServer();
  expect(filesWithSecret(roam.home)).toEqual([]);
});

test('an upload goes with its session', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  await agent.send('Read this', { files: [await roam.upload('key.txt', SECRET)] });
  await agent.remove({ force: true });
  expect(filesWithSecret(roam.home)).toEqual([]);
});

test('an upload or a dispatch that a kill cut off leaves no file after the next start', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.up();
  await roam.killServer();
  roam.write('state/uploads/abcdefghjk.partial/key.txt', SECRET);
  roam.write('state/sessions/abcdefghjk/uploads/key.txt', SECRET);
  await roam.up();
  expect(filesWithSecret(roam.home)).toEqual([]);
});
