// What a release stored opens whole in the present build, from its home and from its backup.

import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bearer, refusal } from '../support/api.ts';
import { expect } from '../support/fixtures.ts';
import { test } from '../support/github.ts';
import { isAlive, parentOf } from '../support/processes.ts';
import { vapidOf } from '../support/push.ts';
import type { Roam } from '../support/roam.ts';
import { type FullHome, fillHome, LOG_LINES, METRICS_TOKEN } from './full-home.ts';
import { CURRENT_PROGRAM, forEachRelease } from './releases.ts';

/** The fields that change when programs end with the machine, or as time passes. */
const UNSTABLE_FIELDS = [
  ...['state', 'process', 'pid', 'run', 'dormant', 'endedAt', 'changedAt', 'summary', 'unseen', 'warnings'],
  ...['held', 'resetsAt', 'nextRunAt', 'lastSeenAt', 'failure'],
];

/** The API of the server that runs now, with a token that the release gave out. */
async function reconnect(roam: Roam, token?: string) {
  return bearer(roam, (await roam.json(['status'])).url, token);
}

/** Everything that the API says about the home, with the home's folder and address left out. */
async function readEverything(roam: Roam, token: string) {
  const api = await reconnect(roam, token);
  const ofServer = ['devices', 'shares', 'repos', 'processes', 'tickets', 'asks', 'profiles', 'notifications'];
  const ofEachSession = ['work', 'messages', 'proposals', 'audit'];
  const sessions = await api.json('GET', '/sessions');
  const paths = [
    ...sessions.flatMap(({ id }) => ofEachSession.map((part) => `/sessions/${id}/${part}`)),
    ...[...ofServer, 'worktrees'].map((list) => `/${list}`),
  ];
  const answers = {};
  for (const path of paths) {
    const text = (await api.text('GET', path)).replaceAll(roam.home, 'ROAM_HOME').replaceAll(api.url, 'URL');
    answers[path] = JSON.parse(text, (key, value) => {
      // An old message still has the path of the home in which it was sent.
      if (key === 'text' || key === 'detail') return value.replaceAll(join(roam.folder, 'state'), 'ROAM_HOME');
      return UNSTABLE_FIELDS.includes(key) ? undefined : value;
    });
  }
  return answers;
}

async function expectNothingLost(roam: Roam, home: FullHome, before: object) {
  const after = await readEverything(roam, home.phone.token);
  // The audit trail may have gained entries since.
  for (const path of Object.keys(before).filter((path) => path.endsWith('/audit')))
    after[path]?.splice(before[path].length);
  // A later build may have more built-in profiles.
  after['/profiles'] = after['/profiles'].filter(({ name }) => before['/profiles'].some((old) => old.name === name));
  expect(after).toMatchObject(before);
}

/** Ends the server and every program at once, as a power cut does. */
async function cutPower(roam: Roam) {
  const programs = (await roam.json(['ls'])).flatMap(({ pid }) => pid ?? []);
  const holders = programs.map(parentOf);
  await roam.killServer();
  for (const pid of holders) await roam.kill(pid);
  await expect.poll(() => programs.filter(isAlive)).toEqual([]);
}

async function startPresentServer(roam: Roam, { push }: FullHome) {
  push.answers.length = 0;
  roam.program = CURRENT_PROGRAM;
  await roam.ok(['up']);
}

async function expectHistoryWorks(roam: Roam, { log, viewer }: FullHome) {
  const lines = (await roam.logs('log')).match(/^line \d+/gm);
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([LOG_LINES, 'line 1', `line ${LOG_LINES}`]);
  expect(await roam.json(['search', 'line 17 of'])).toMatchObject([{ sessionName: 'log', row: 16 }]);
  expect(await roam.ok(['export', 'log'])).toContain('line 17 of');
  expect(await roam.show('broken')).toMatchObject({ state: 'failed', exitCode: 3, unseen: true });

  const seenByGuest = await (await reconnect(roam, viewer.token)).text('GET', `/sessions/${log.id}/logs`);
  expect(seenByGuest).toContain(`line ${LOG_LINES} of`);
  expect(seenByGuest, "the link's cutoff").not.toContain('line 17 of');

  await roam.ok(['respawn', 'log']);
  await expect.poll(async () => (await roam.logs('log')).match(/its own environment/g)).toHaveLength(2);
}

async function expectAgentsWork(roam: Roam, scripted, { lead, member, limited, held, ask, ticket }: FullHome) {
  await roam.ok(['asks', 'approve', ask.id]);
  await scripted.hears(lead, /APPROVED.*Deploy\?/s);
  const [first, last] = [scripted.launches(lead).at(0), scripted.launches(lead).at(-1)];
  expect(last.args).toEqual(first.args.map((word) => (word === '--new' ? '--resume' : word)));
  expect(scripted.prompts(lead).filter((prompt) => /An early secret$|\| built/.test(prompt))).toHaveLength(2);
  const uploaded = /\/\S+notes\.txt/.exec(await scripted.hears(lead, 'Read this'))[0];
  expect(readFileSync(uploaded.replace(first.env.ROAM_HOME, roam.home), 'utf8')).toBe('uploaded notes');
  expect(await roam.ok(['proc', 'logs', 'build'])).toBe('built\n');

  await member.ask('Are you there?');
  await roam.ok(['ticket', 'report', ticket.id, 'The cart works'], scripted.as(member));
  await scripted.hears(lead, 'The cart works');

  expect((await roam.show('leap-day')).schedule.nextRunAt).toContain('-02-');
  await limited.becomes({ inbox: { waiting: 1, held: { reason: 'usage-limit' } } });
  await roam.ok(['mail', 'release', held.id]);
  await expect.poll(() => scripted.input(limited)).toContain('Held by the limit');
}

async function expectAccessWorks(roam: Roam, scripted, home: FullHome) {
  const { lead, pairing, lostPhone, adviser, latecomer, proposal } = home;
  const stranger = await reconnect(roam);
  await stranger.json('POST', '/devices', { code: pairing.code, name: 'tablet' });
  expect((await (await reconnect(roam, lostPhone.token)).request('GET', '/sessions')).status).toBe(401);
  await stranger.json('POST', '/guests', { secret: new URL(adviser.share.url).hash.slice(1), name: 'Another' });
  await roam.ok(['proposals', 'accept', proposal.id]);
  await scripted.hears(lead, /guest "Adviser".*Add a test/s);

  const conversationOf = async ({ token }) =>
    (await reconnect(roam, token)).text('GET', `/sessions/${lead.id}/conversation`);
  expect(await conversationOf(adviser)).toContain('An early secret');
  await expect.poll(() => conversationOf(latecomer)).toContain('Add a test');
  expect(await conversationOf(latecomer)).not.toContain('An early secret');
  // The agent prints its earlier turns again when it resumes, so a link without history no longer gives its terminal.
  const recording = await (await reconnect(roam, latecomer.token)).request('GET', `/sessions/${lead.id}/export`);
  expect(recording.status).toBe(403);
}

async function expectWorktreesWork(roam: Roam, project, { proposed, unfinished }: FullHome) {
  expect(await roam.ok(['diff', unfinished.id])).toMatch(/\+committed.*\+untracked/s);
  expect(await refusal(unfinished.remove())).toContain('untracked.txt');
  await unfinished.commit();
  await unfinished.merge();
  expect(project.main.read('untracked.txt')).toBe('untracked\n');

  await proposed.merge();
  expect(project.remote.git('show', 'main:greeting.txt')).toBe('hello');
  expect(await proposed.remove()).toMatchObject({ cleanUp: { removed: true } });
}

async function expectNotificationsWork({ push, publicKey }: FullHome) {
  await expect.poll(() => push.notices().map(({ title }) => title)).toContain('broken failed');
  expect(vapidOf(push.requests.at(-1)), 'the key that the phone subscribed with').toMatchObject({ publicKey });
}

async function expectSettingsWork(roam: Roam, project, { webhook }: FullHome) {
  await (await reconnect(roam, METRICS_TOKEN)).text('GET', '/metrics');
  webhook.requests.length = 0;
  await roam.ok(['notifications', 'test']);
  const posted = webhook.requests.find(({ body }) => JSON.parse(body).event === 'test');
  expect(posted).toMatchObject({ url: '/hook', headers: { authorization: 'Bearer dummy' } });
  const { tree } = await project.run({ repo: 'cloned' });
  expect(tree.read('set-up.local')).toBe('ready\n');
}

async function expectEverythingWorks({ roam, scripted, project }, home: FullHome) {
  await expectNotificationsWork(home);
  await expectHistoryWorks(roam, home);
  await expectAgentsWork(roam, scripted, home);
  await expectAccessWorks(roam, scripted, home);
  await expectWorktreesWork(roam, project, home);
  await expectSettingsWork(roam, project, home);
}

forEachRelease((release) => {
  test.beforeEach(({ roam, github: _started }) => {
    test.slow();
    roam.program = release.program;
  });

  test('a home with a row in every table opens whole', async ({ roam, scripted, project }) => {
    const home = await fillHome({ roam, scripted, project });
    const before = await readEverything(roam, home.phone.token);
    await cutPower(roam);

    await startPresentServer(roam, home);
    await expectNothingLost(roam, home, before);
    await home.member.becomes({ process: 'alive', run: 2 });
    await expectEverythingWorks({ roam, scripted, project }, home);
  });

  test('a backup with a row in every table restores whole, into another folder', async ({
    roam,
    scripted,
    project,
  }) => {
    const home = await fillHome({ roam, scripted, project });
    const before = await readEverything(roam, home.phone.token);
    const backup = await roam.json(['backup', 'backup.tar.gz']);
    await cutPower(roam);
    rmSync(roam.home, { recursive: true });

    roam.env.ROAM_HOME = join(roam.folder, 'restored');
    roam.program = CURRENT_PROGRAM;
    expect(await roam.json(['restore', backup.path])).toMatchObject({ sessions: backup.sessions });
    await startPresentServer(roam, home);
    await expectNothingLost(roam, home, before);
    // A restored copy need not resume its agents by itself.
    for (const id of ['lead', 'member', 'leap-day', home.limited.id]) await roam.ok(['respawn', id, '--force']);
    await expectEverythingWorks({ roam, scripted, project }, home);
  });
});
