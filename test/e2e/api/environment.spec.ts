import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../../support/fixtures.ts';

async function variablesOf(roam, { id }) {
  await roam.ended(id);
  return Object.fromEntries((await roam.logs(id)).split('\n').map((line) => line.split(/=(.*)/)));
}

async function startRemotely(roam, body) {
  return (await roam.device()).post('/sessions', body);
}

test("a local session gets its creator's environment, without the variables of the creator's terminal", async ({
  roam,
}) => {
  const misleading = {
    TMUX: 'x',
    TMUX_PANE: '%1',
    COLUMNS: '7',
    SSH_TTY: '/dev/pts/99',
    CLAUDECODE: '1',
    KITTY_WINDOW_ID: '3',
  };
  const kept = { API_KEY: 'a b=c', NODE_ENV: 'test', LANG: 'de_DE.UTF-8', CLAUDE_CODE_USE_BEDROCK: '1' };
  await roam.ok(['up'], { env: { ONLY_THE_SERVERS: '1' } });
  const session = await roam.start('env', ['env'], { env: { ...misleading, ...kept, TERM: 'dumb' } });
  const variables = await variablesOf(roam, session);
  expect(variables).toMatchObject({ ...kept, TERM: 'xterm-256color', ROAM_SESSION: session.id, ROAM_HOME: roam.home });
  for (const name of [...Object.keys(misleading), 'ONLY_THE_SERVERS']) expect(variables).not.toHaveProperty(name);
});

for (const command of ['up', 'serve']) {
  test(`the variables that \`roam ${command}\` was started with do not reach a session started from another device`, {
    tag: '@nightly',
  }, async ({ roam }) => {
    await roam
      .inTerminal([command], { env: { NODE_ENV: 'production', TMUX: 'x', CI: '1' }, rows: 60 })
      .shows(/roam is (running|serving)/);
    const variables = await variablesOf(roam, await startRemotely(roam, { command: ['env'] }));
    expect(variables).toMatchObject({ HOME: roam.folder, PWD: roam.folder });
    for (const name of ['NODE_ENV', 'TMUX', 'CI']) expect(variables).not.toHaveProperty(name);
  });
}

test("under a bare environment, sessions get the login shell's PATH and UTF-8", { tag: '@nightly' }, async ({
  roam,
}) => {
  roam.write('.bash_profile', 'echo Welcome; . ~/.bashrc');
  roam.write('.bashrc', 'case $- in *i*) PATH=$HOME/tools:$PATH;; esac');
  roam.write('tools/my-agent', '#!/bin/sh\nlocale charmap', 0o755);
  await roam.ok(['up'], { env: { PATH: undefined } });
  const { id } = await startRemotely(roam, { command: ['my-agent'] });
  await roam.shows(id, 'UTF-8');
});

test('start-up files that never return do not keep a session from starting', { tag: '@nightly' }, async ({ roam }) => {
  roam.write('.bash_profile', 'export EDITOR=ed; case $- in *i*) exec sleep 999;; esac');
  expect(await variablesOf(roam, await startRemotely(roam, { command: ['env'] }))).toMatchObject({ EDITOR: 'ed' });
});

test("the API never returns a session's environment", async ({ roam }) => {
  const device = await roam.device();
  const events = await device.socket('/events');
  const session = await roam.start('secretive', ['cat'], { env: { API_KEY: 'sesame' } });
  const client = await device.attach(session.id);
  await client.frame('snapshot');

  const responses = await Promise.all(
    ['/sessions', `/sessions/${session.id}`].map(async (path) => (await device.request('GET', path)).text()),
  );
  const said = JSON.stringify([session, responses, events.frames, client.frames]);
  expect(said).toContain('secretive');
  expect(said).not.toContain('sesame');
});

test('only the owner can read the home, the database and the owner key', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('secretive', ['cat']);
  expect(statSync(roam.home).mode & 0o777).toBe(0o700);
  const secrets = readdirSync(roam.home).filter((name) => /^(roam\.db|owner\.key)/.test(name));
  expect(secrets.map((name) => statSync(join(roam.home, name)).mode & 0o777)).toEqual([0o600, 0o600, 0o600, 0o600]);
});

test('a program inherits no descriptor but its terminal, and ignores no signal', async ({ roam }) => {
  test.skip(process.platform !== 'linux', 'reads /proc');
  await roam.start('first', ['cat']);
  await roam.start('clean', 'ls /proc/$$/fd; grep SigIgn /proc/$$/status');
  await roam.ended('clean');
  expect(await roam.logs('clean')).toMatch(/^0\s+1\s+2\nSigIgn:\s+0+\n$/);
});
