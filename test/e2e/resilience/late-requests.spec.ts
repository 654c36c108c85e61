// What the server and the CLI do with a request that comes late, or comes again.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { keyed } from '../../support/api.ts';
import { badLink } from '../../support/bad-link.ts';
import { pairingThroughCuts } from '../../support/cutting-link.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';
import { waitFor } from '../../support/roam.ts';

async function restartByKill(roam) {
  await roam.killServer();
  await roam.up();
}

test('a late "yes" approves nothing, and a repeated one is not taken for the next dialog', async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: 'Ask [permission]' });
  const { prompt } = await agent.reaches('needs-input');
  const [late, device] = [await roam.device('late'), await roam.device()];
  const path = `/sessions/${agent.id}/answer`;
  const yes = { dialog: prompt.id, choice: 'approve' };
  expect(await keyed(late, path, yes, Date.now() - 16_000)).toMatchObject({ error: { code: 'expired' } });
  expect(await agent.show()).toMatchObject({ prompt: { id: prompt.id } });

  const firstTry = Date.now() + 60_000;
  expect(await keyed(device, path, yes, firstTry)).toMatchObject({ id: agent.id });
  await agent.send('Ask again [permission]');
  await scripted.hears(agent, 'Ask again');
  const { prompt: next } = await agent.reaches('needs-input');
  await restartByKill(roam);
  expect(await keyed(device, path, yes, Date.now() - 16_000), 'it learns that the answer was given').toMatchObject({
    prompt: { id: next.id },
  });
  expect((await agent.audit()).filter(({ action }) => action === 'approved')).toHaveLength(1);
});

test('on a terminal, `answer` does not approve a dialog in place of the one that was shown', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ name: 'work', prompt: 'First [permission List the files?]' });
  await agent.reaches('needs-input');
  const shown = roam.inTerminal(['show', 'work'], { cols: 200, rows: 60 });
  await shown.shows('List the files?');
  // What a script answers or lists must not make the next dialog count as read.
  await roam.ok(['answer', 'work', '--approve']);
  await agent.send('Second [permission Delete the files?]');
  const dialog = async () => (await agent.show()).prompt?.text;
  await expect.poll(dialog).toContain('Delete the files?');
  await roam.ok(['ls', '--json']);

  const answer = () => roam.inTerminal(['answer', 'work', '--approve'], { cols: 200 });
  await answer().shows(/nothing was answered[\s\S]*Delete the files\?/);
  expect(await dialog()).toContain('Delete the files?');
  await answer().shows('Approved');
});

test('a commit is made once, though the server is killed in its hook or before its answer', {
  tag: '@nightly',
}, async ({ roam, other, project }) => {
  const agent = await project.stopped('work');
  const { link, url } = await pairingThroughCuts(roam);
  await other.ok(['login', url]);
  const subjects = () => agent.tree.git('log', '--format=%s', 'main..HEAD').split('\n');

  agent.tree.write({ 'one.txt': '1' });
  const whenBroken = async () => {
    agent.tree.write({ 'two.txt': '2' });
    await restartByKill(roam);
  };
  link.breakNext(/^POST \S+\/commit /, 'before the answer', { whenBroken });
  expect(await other.ok(['commit', 'work', '-m', 'One'])).toContain('Committed 1 file');
  expect([subjects(), agent.tree.status]).toEqual([['One'], '?? two.txt']);

  const [hooked, go] = [join(roam.folder, 'hooked'), join(roam.folder, 'go')];
  project.main.write({ '.git/hooks/post-commit': `#!/bin/sh\ntouch ${hooked}\n${waitFor(go)}\n` }, 0o755);
  const committing = other.ok(['commit', 'work', '-m', 'Two']);
  await expect.poll(() => existsSync(hooked)).toBe(true);
  agent.tree.write({ 'three.txt': '3' });
  await roam.killServer();
  roam.write('go', '');
  await roam.up();
  expect(await committing).toMatch(/Committed: \w+ Two/);
  expect([subjects(), agent.tree.status]).toEqual([['Two', 'One'], '?? three.txt']);
});

for (const step of [['push'], ['merge', '--local', '--push', '--squash']]) {
  test(`${step.join(' ')} succeeds once, though the git of a killed server gets there first`, {
    tag: '@nightly',
  }, async ({ roam, project }) => {
    const agent = await project.stopped('work');
    agent.tree.commit({ 'one.txt': '1' });
    const [first, second, landed] = ['first', 'second', 'landed'].map((name) => join(roam.folder, name));
    // The first push waits until the second has begun, and the second until the first has landed.
    const hold = `if mkdir ${first}; then ${waitFor(second)}; else touch ${second}; ${waitFor(landed)}; fi >/dev/null 2>&1`;
    project.remote.write(
      { 'hooks/pre-receive': `#!/bin/sh\n${hold}\n`, 'hooks/post-receive': `#!/bin/sh\ntouch ${landed}\n` },
      0o755,
    );
    const landing = roam.ok([step[0], 'work', ...step.slice(1)]);
    await expect.poll(() => existsSync(first)).toBe(true);
    await roam.killServer();

    expect(await landing).toMatch(/^(Pushed|Merged)/);
    expect(project.remote.git('log', '--all', '--format=%s').split('\n')).toEqual(['Change one.txt', 'Begin']);
  });
}

test("a guest's `attach` keeps a line until the link is back, and names one that it leaves unsent", {
  tag: '@nightly',
}, async ({ roam, other, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Earlier work' });
  await agent.reaches('completed');
  const url = new URL((await roam.session(agent.id).share({ role: 'drive' })).url);
  const link = await badLink(roam, Number(url.port));
  url.port = link.port;
  const guest = other.inTerminal(['attach', url.href, '--name', 'Sam']);
  await guest.shows('you>');
  link.fail();
  guest.type('Kept\r');
  await guest.shows('not sent yet: Kept');
  link.recover();
  await guest.shows('roam: sent: Kept');
  await scripted.hears(agent, 'Kept');
  link.fail();
  guest.type('Left behind\r\x03');
  await guest.shows('this was not sent: Left behind');
});

test('a local `run` whose server is killed starts another server, and one agent', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const [hooked, go] = [join(roam.folder, 'hooked'), join(roam.folder, 'go')];
  project.main.write({ '.git/hooks/post-checkout': `#!/bin/sh\ntouch ${hooked}\n${waitFor(go)}\n` }, 0o755);
  const running = roam.runAgent(['--branch', 'notes', 'Write the notes'], { cwd: project.main.path });
  await expect.poll(() => existsSync(hooked)).toBe(true);
  await roam.killServer();
  roam.write('go', '');

  const agent = await running;
  await agent.reaches('completed');
  expect(await roam.sessions()).toMatchObject([{ id: agent.id, worktree: { branch: 'notes' } }]);
  expect(await roam.api.get('/worktrees')).toHaveLength(1);
  expect(scripted.prompts(agent)).toEqual(['Write the notes']);
});

test('after a kill, a repeated request finds its session, and one that cannot be traced is not done again', async ({
  roam,
}) => {
  const device = await roam.device();
  const command = { command: ['sh', '-c', 'stty -echo; echo ran; cat'], env: roam.env };
  const firstTry = Date.now();
  const { id } = await keyed(device, '/sessions', command, firstTry);
  await roam.shows(id, 'ran');
  const keys = { keys: ['typed', 'Enter'] };
  await keyed(device, `/sessions/${id}/keys`, keys, firstTry);
  await restartByKill(roam);

  expect(await keyed(device, '/sessions', command, firstTry)).toMatchObject({ id });
  expect(await keyed(device, `/sessions/${id}/keys`, keys, firstTry)).toMatchObject({ error: { code: 'maybe-done' } });
  await roam.session(id).keys('last', 'Enter');
  await roam.shows(id, /^ran\ntyped\nlast\s*$/);

  await roam.session(id).remove({ force: true });
  await restartByKill(roam);
  expect(await keyed(device, '/sessions', command, firstTry)).toMatchObject({ error: { code: 'already-done' } });
  expect(await roam.sessions()).toEqual([]);
});

test('a command that fails on a suspended server never runs later', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.ready({ name: 'work' });
  const { pid } = await roam.status();
  roam.signal(pid, 'SIGSTOP');
  roam.cleanUps.push(() => roam.signal(pid, 'SIGCONT'));
  for (const command of [
    ['send', 'work', 'Deploy'],
    ['new', '-d', '--', 'true'],
    ['stop', 'work'],
  ])
    expect(await roam.refused(command)).toMatch(`(pid ${pid}) does not answer`);
  expect(await roam.refused(['wait', 'work', '--for', 'completed', '--timeout', '2s'])).toContain(`pid ${pid}`);

  roam.signal(pid, 'SIGCONT');
  await agent.ask('the last');
  expect(scripted.prompts(agent)).toEqual(['the last']);
  expect(await roam.sessions()).toMatchObject([{ name: 'work', run: 1 }]);
});
