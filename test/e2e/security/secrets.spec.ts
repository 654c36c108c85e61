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

  for (const id of ['plain', agent.id]) await roam.ok(['rm', '--force', id]);
  await roam.killServer();
  expect(filesWithSecret(roam.home)).toEqual([]);
});

test('an upload goes with its session, and one that was cut off goes at the next start', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const device = await roam.device();
  const response = await fetch(`${device.url}/api/v1/uploads?name=key.txt`, {
    method: 'POST',
    headers: { authorization: `Bearer ${device.token}`, 'content-type': 'application/octet-stream' },
    body: SECRET,
  });
  const { id } = await response.json();
  await device.json('POST', `/sessions/${agent.id}/messages`, { text: 'Read this', files: [id] });
  await roam.ok(['rm', '--force', agent.id]);
  expect(filesWithSecret(roam.home)).toEqual([]);

  await roam.killServer();
  roam.write('state/uploads/abcdefghjk.partial/key.txt', SECRET);
  roam.write('state/sessions/abcdefghjk/uploads/key.txt', SECRET);
  await roam.up();
  expect(filesWithSecret(roam.home)).toEqual([]);
});
